"""Each diagnostic's whole text, from a case that raises it; and a near case that must stay quiet.

tests/cli/diagnostics.txt holds the cases. Each starts with "== " and what it shows. Then come lines of
  state    a line of the state file
  options  further options, if the source is not XYZ|NORMAL|TEX1 or more is needed
  mend     options that make the state sound, and so silence every finding; a case may have several
and, after an empty line, the findings as `check` prints them.
"""

import math
import re
import shlex
import struct
from pathlib import Path

from harness import SAMPLES, ProgramTest

CASES = Path(__file__).with_name("diagnostics.txt")


def findings_in(report):
    """The paragraphs of a text report that are findings."""
    paragraphs = report.strip("\n").split("\n\n")
    return "\n\n".join(text for text in paragraphs if re.match(r".*(error|warning|note): .* \[[a-z-]+\]$", text, re.M))


def read_cases():
    for case in CASES.read_text(encoding="utf-8").split("== ")[1:]:
        head, _, text = case.partition("\n\n")
        title, *lines = head.split("\n")
        fields = {"state": [], "options": [], "mend": []}
        for line in lines:
            fields[line[:8].strip()].append(line[8:])
        yield title, fields, text.strip("\n")


class Cases(ProgramTest):
    def check(self, *option_lines, status=0):
        """Later lines win, option by option."""
        options = {"--src-fvf": "--src-fvf=XYZ|NORMAL|TEX1"}
        for word in shlex.split(" ".join(option_lines)):
            options[word if word.startswith("--set") else word.split("=")[0]] = word
        return findings_in(self.vbproc("check", "-s", "s.json", *options.values(), status=status).stdout)

    def test_each_case_gives_its_text_and_each_mend_silences_it(self):
        for title, fields, text in read_cases():
            with self.subTest(title):
                self.write("s.json", "\n".join(fields["state"]) or "{}")
                self.assertEqual(self.check(*fields["options"], status=int("error: " in text)), text)
                self.assertTrue(text and fields["mend"])
                for mend in fields["mend"]:
                    self.assertEqual(self.check(*fields["options"], mend, "--strict"), "", mend)


class Layouts(ProgramTest):
    def table(self, *options):
        text = self.vbproc("check", "--src-fvf", "XYZ+NORMAL+TEX1", *options, status=1).stdout
        return text.split("\n\n")[1]

    def test_only_what_breaks_a_rule_is_marked(self):
        self.assertEqual(
            self.table("--dest-fvf", "XYZB1+NORMAL+PSIZE+SPECULAR+TEX2"),
            """\
            code   stride  position  blend_weights  normal     psize      diffuse  specular  texcoord0  texcoord1
  given     0x2b6  52      float3@0  float1@12      float3@16  float1@28  -        argb@32   float2@36  float2@44
  required  0x144  28      float4@0  -              -          -          argb@16  -         float2@20  -
                           ^^^^^^    ^^^^^^^^^      ^^^^^^^^^             ^^^^^^^                       ^^^^^^^^^""",
        )

    def test_bits_that_are_no_element_mark_the_code(self):
        self.assertEqual(self.table("--dest-fvf", "0x145").splitlines()[-1], "            ^^^^^")


class Advice(ProgramTest):
    def test_check_says_why_each_element_is_required_and_how_to_draw(self):
        self.write(
            "s.json",
            """{"render_states": {"LIGHTING": false, "FOGENABLE": true,
"FOGVERTEXMODE": "EXP"}, "texture_stages": [
{"TEXCOORDINDEX": "TCI_CAMERASPACEPOSITION", "TEXTURETRANSFORMFLAGS": "COUNT4|PROJECTED"},
{"TEXCOORDINDEX": 0},
{"TEXCOORDINDEX": 2, "TEXTURETRANSFORMFLAGS": "COUNT1"}]}""",
        )
        text = self.vbproc("check", "--src-fvf", "XYZ+DIFFUSE+TEX3", "-s", "s.json").stdout
        self.assertEqual(
            text[text.index("  position ") :].replace("\n\n", "\n"),
            """\
  position   float4@0   always: screen x, y, z and rhw
  diffuse    argb@16    with LIGHTING off, the source's diffuse colour is copied (s.json:1:20)
  specular   argb@20    vertex fog stores its factor in the alpha of SPECULAR (s.json:2:1)
  texcoord0  float4@24  stage 0: the texture transform writes 4 floats (s.json:3:46)
  texcoord1  float2@40  stage 1: the source's set 0 is copied, with its 2 floats (s.json:4:2)
  texcoord2  float1@48  stage 2: the texture transform writes 1 float (s.json:5:22)
note: before drawing it, set stage 0's D3DTSS_TEXCOORDINDEX to 0 (now 0x20000) and stage 1's to 1 (now 0); \
stage 2 stays 2
note: stage 0's matrix is applied, but not the divide: keep its D3DTSS_TEXTURETRANSFORMFLAGS at COUNT4|PROJECTED
note: stage 2's matrix is applied: draw with its D3DTSS_TEXTURETRANSFORMFLAGS at DISABLE (now COUNT1)
""",
        )


class Meshes(ProgramTest):
    def process(self, positions, *options):
        self.write("m.json", {"vertices": [{"position": position} for position in positions]})
        text = self.vbproc("process", "m.json", "-o", "m.vbd", "--set", "render_states.LIGHTING=false", *options).stdout
        return findings_in(text)

    def test_some_vertices_outside_are_only_a_note(self):
        self.assertEqual(
            self.process([[0, 0, 0], [2, 0, 0], [0, 0, 2]], "--strict"),
            "note: 2 of 3 vertices lie outside the frustum, and are stored in clip space [vertices-clipped]\n"
            "note: they are right of the view or past the far plane",
        )
        self.assertEqual(self.process([[-1, -1, 0], [1, 1, 1]]), "")

    def test_all_vertices_outside_are_a_warning_that_fit_mends(self):
        self.assertEqual(
            self.process([[0, 5, 0], [1, 6, 0]]),
            "warning: all 2 vertices lie outside the frustum, and are stored in clip space [all-vertices-clipped]\n"
            "note: the whole mesh is above the view\n"
            "note: the projection is the identity, which sees only x and y in -1..1 and z in 0..1\n"
            "help: add --fit for a camera that frames the mesh",
        )
        self.assertEqual(self.process([[0, 5, 0], [1, 6, 0]], "--fit"), "")
        self.assertEqual(self.process([[0, 5, 0]], "--set", "render_states.CLIPPING=false"), "")

    def test_a_mesh_behind_the_camera_points_at_handedness(self):
        lens = '{"perspective_fov_rh": {"fov_y_degrees": 60, "aspect": 1, "near": 1, "far": 9}}'
        self.assertIn(
            "note: the mesh is behind the camera, or nearer than the near plane\n"
            "note: the projection is right-handed and looks along -z, so the view must be right-handed too\n",
            self.process([[0, 0, 5]], "--set", f"transforms.projection={lens}"),
        )

    def test_a_user_plane_or_a_pretransformed_source_stores_nothing_in_clip_space(self):
        plane = ["--set", "clip_planes=[[1, 0, 0, 0]]", "--set", "render_states.CLIPPLANEENABLE=1"]
        self.assertEqual(self.process([[-0.5, 0, 0]], *plane), "")
        self.assertEqual(self.process([[-5, 0, 0, 1]]), "")

    def test_a_meshs_materials_are_black_only_if_all_are(self):
        self.write("m.obj", "mtllib m.mtl\nv 0 0 0\nvn 0 0 1\nusemtl a\nf 1//1 1//1 1//1\nusemtl b\nf 1//1 1//1 1//1\n")
        self.write("s.json", {"lights": [{"type": "DIRECTIONAL", "diffuse": [1, 1, 1], "direction": [0, 0, 1]}]})
        self.write("m.mtl", "newmtl a\nKd 0 0 0\nnewmtl b\nKd 0 0 0\n")
        self.assertEqual(
            findings_in(self.vbproc("check", "m.obj", "-s", "s.json").stdout),
            "warning: the material from the mesh reflects none of the lights' light [material-black]\n"
            "note: its diffuse colour is black\n"
            'help: set "material": {"diffuse": [1, 1, 1]} in the state',
        )
        self.write("m.mtl", "newmtl a\nKd 0 0 0\nnewmtl b\nKd 0 0.1 0\n")
        self.vbproc("check", "m.obj", "-s", "s.json", "--strict")

    def test_vertices_that_no_light_reaches_get_a_note_unless_a_warning_says_why(self):
        def lit(normals, **light):
            self.write("m.json", {"vertices": [{"position": [0, 0, 0], "normal": [0, 0, z]} for z in normals]})
            lamp = {"type": "POINT", "diffuse": [1, 1, 1], "position": [0, 0, -5], "range": 9, "attenuation0": 1}
            self.write("s.json", {"lights": [lamp | light]})
            return findings_in(self.vbproc("process", "m.json", "-s", "s.json", "-o", "m.vbd").stdout)

        note = (
            "note: lighting leaves every vertex black [all-vertices-black]\n"
            "help: `vbproc explain` with the same mesh and state says why each light gives nothing"
        )
        self.assertEqual(lit([-1], range=4), note)
        self.assertEqual(lit([1, 1]), note)
        self.assertEqual(lit([1] * 20_000 + [-1]), "")
        self.assertEqual(re.findall(r"\[([a-z-]+)\]", lit([-1], range=0)), ["light-zero-range"])

    def test_gen_normals_is_not_advised_for_a_point_cloud(self):
        self.write("s.json", {"lights": [{"type": "DIRECTIONAL", "diffuse": [1, 1, 1], "direction": [0, 0, 1]}]})
        for faces, advice in [("", "give the source normals (--gen-normals needs"), ("f 1 1 1", "add --gen-normals")]:
            self.write("m.obj", "v 0 0 0\n" + faces)
            self.assertIn("help: " + advice, self.vbproc("check", "m.obj", "-s", "s.json").stdout)

    def test_a_wrong_stride_that_divides_the_size_gets_a_note(self):
        def read_as(fvf, normal_length=1):
            rows = [
                (900 + n, -70 - n / 7, 3e4 + n, normal_length * math.cos(n / 99), normal_length * math.sin(n / 99), 0)
                + (n / 120, 1 - n / 120)
                for n in range(120)
            ]
            self.write("m.raw", b"".join(struct.pack("<8f", *row) for row in rows))
            unlit = "--set=render_states.LIGHTING=false"
            return findings_in(self.vbproc("check", "m.raw", "--src-fvf", fvf, unlit, "--strict").stdout)

        self.assertEqual(
            read_as("XYZ+NORMAL"),
            "m.raw: note: the bytes look like vertices of 32 bytes, not 24 [raw-unlikely-stride]\n"
            "note: read as XYZ|NORMAL, normal at 12: 25% have length 1\n"
            "help: try --src-fvf 0x112 (XYZ|NORMAL|TEX1); `vbproc inspect --guess` gives the reasons",
        )
        self.assertEqual(read_as("XYZ+NORMAL+TEX1"), "")
        self.assertEqual(read_as("XYZ+NORMAL+TEX1", normal_length=5), "")

    def test_scaled_normals_spoil_texgen_as_well_as_light(self):
        light = {"type": "DIRECTIONAL", "diffuse": [1, 1, 1], "direction": [0, 0, 1]}
        self.write("s.json", {"lights": [light], "transforms": {"world": {"scaling": [2, 2, 2]}}})
        check = ["check", "--src-fvf", "XYZ+NORMAL", "-s", "s.json"]
        note = "note: stage 0's generated coordinates are wrong too"
        self.assertIn(note, self.vbproc(*check, "--set=texture_stages.0.TEXCOORDINDEX=TCI_SPHEREMAP").stdout)
        self.assertNotIn(note, self.vbproc(*check).stdout)

    def test_earlier_contents_silence_no_copy_without_dest(self):
        self.process([[0, 0, 0]], "--dest-fvf", "XYZRHW+DIFFUSE")
        self.assertEqual(self.process([[0, 0, 0]], "--no-copy-data", "--dest", "m.vbd"), "")

    def test_the_sound_samples_pass_strict_also_with_every_default_spelled_out(self):
        for mesh in ("lit/knot.obj", "chrome/ball.obj", "fog/road.json", "skinned/arm.json"):
            state = (SAMPLES / mesh).with_name("state.json")
            for file in (state, self.write("full.json", self.vbproc("state", "-s", state).stdout)):
                (result,) = self.report("process", SAMPLES / mesh, "-s", file, "--strict")["results"]
                self.assertEqual(result["findings"], [])
