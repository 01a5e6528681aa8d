"""The explain command. Expected values are worked out by hand from the pipeline's formulas."""

import json

from harness import SAMPLES, ProgramTest

WHITE = [1, 1, 1]
MESH = {"vertices": [{"position": [0, 0, 0.5], "normal": [0, 0, -1], "texcoord0": [0.25, 0.5]}]}


def lamp(**fields):
    return {"type": "POINT", "diffuse": WHITE, "position": [0, 0, -1.5], "range": 10, "attenuation0": 1, **fields}


class Explaining(ProgramTest):
    def arguments(self, state, mesh=MESH):
        return ["explain", self.write("mesh.json", mesh), "-s", self.write("state.json", state)]

    def test_the_whole_text(self):
        state = {
            "transforms": {"world": {"translation": [0.5, 0, 0]}, "texture0": {"translation_2d": [0.5, 0]}},
            "render_states": {"FOGENABLE": True, "FOGVERTEXMODE": "LINEAR", "FOGEND": 2, "AMBIENT": "0xff330000"},
            "material": {"diffuse": [1, 0.5, 0], "ambient": WHITE},
            "lights": [lamp(position=[0.5, 0, -1.5], attenuation1=0.5), lamp(position=[0.5, 0, -1.5], range=1)],
            "texture_stages": [{"TEXTURETRANSFORMFLAGS": "COUNT2"}, {"TEXCOORDINDEX": "TCI_CAMERASPACENORMAL"}],
        }
        self.assertEqual(
            self.vbproc(*self.arguments(state), "--vertex", 0).stdout,
            """\
mesh.json: vertex 0 of 1

source
  position   (0, 0, 0.5)
  normal     (0, 0, -1)
  texcoord0  (0.25, 0.5)

position
  world      (0.5, 0, 0.5)
  camera     (0.5, 0, 0.5)
  clip       (0.5, 0, 0.5, 1)
  clip code  0: inside the view
  screen     (480, 240, 0.5), rhw 1

directions in camera space
  normal N   (0, 0, -1), of length 1

lighting
  material   from the state
             diffuse  (1, 0.5, 0, 1)
             ambient  (1, 1, 1)
  AMBIENT    (0.2, 0, 0)
  light 0    point: distance 2, attenuation 0.5, L (0, 0, -1), N.L 1
             gives diffuse (0.5, 0.5, 0.5)
  light 1    point: distance 2, attenuation 0, L (0, 0, -1), N.L 1
             gives nothing: the vertex is 2 away, past its range of 1
  diffuse    (0.7, 0.25, 0, 1) = emissive + material * light, for ambient and diffuse

fog
  distance   0.5, along the camera's z
  factor     0.75 by LINEAR from 0 to 2; 1 is clear, and it is stored as SPECULAR's alpha

texture stages
  stage 0    reads the source's set 0, (0.25, 0.5)
             multiplies (0.25, 0.5, 1, 0) by texture0, whose rows are
               (1, 0, 0, 0)
               (0, 1, 0, 0)
               (0.5, 0, 1, 0)
               (0, 0, 0, 1)
             writes (0.75, 0.5) to set 0
  stage 1    generates the camera-space normal, (0, 0, -1)
             writes (0, 0, -1) to set 1

written as XYZRHW|DIFFUSE|SPECULAR|TEX2|TEXCOORDSIZE3(1)
  position   (480, 240, 0.5, 1), computed
  diffuse    0xffb34000, computed
  specular   0xbf000000, computed
  texcoord0  (0.75, 0.5), computed
  texcoord1  (0, 0, -1), computed
  bytes      0000f043 00007043 0000003f 0000803f 0040b3ff 000000bf 0000403f 0000003f
             00000000 00000000 000080bf
""",
        )

    def test_each_light_says_why_it_gives_nothing(self):
        reasons = [
            (lamp(), None),
            (lamp(enabled=False), "it is not enabled"),
            (lamp(type=7), "its type, 7, is unknown"),
            (lamp(position=[0, 0, 3]), "the surface faces away from it"),
            (lamp(position=[3, 0, 0.5]), "it only grazes the surface"),
            (lamp(position=[0, 0, 0.5]), "it lies exactly on the vertex"),
            (lamp(diffuse=[0, 0, 0]), "its diffuse colour is black"),
            (lamp(type="DIRECTIONAL"), "its direction is (0, 0, 0)"),
            (
                lamp(type="SPOT", direction=[1, 0, 1], phi=1.0472),
                "the vertex is 45 degrees off its axis, and the cone ends at 30 (half of phi)",
            ),
        ]
        lights = self.report(*self.arguments({"lights": [light for light, _ in reasons]}))["lighting"]["lights"]
        self.assertEqual([light["why_no_diffuse"] for light in lights], [reason for _, reason in reasons])

    def test_a_missing_normal_and_a_singular_matrix_are_told_apart(self):
        def reason(state, mesh):
            return self.report(*self.arguments(state, mesh))["lighting"]["lights"][0]["why_no_diffuse"]

        bare = {"vertices": [{"position": [0, 0, 0]}]}
        self.assertEqual(reason({"lights": [lamp()]}, bare), "the source has no normals")
        self.assertIn("singular", reason({"lights": [lamp()], "transforms": {"world": {"scaling": [1, 0, 1]}}}, MESH))

    def test_a_clip_code_is_put_in_words(self):
        state = {
            "transforms": {"world": {"translation": [-2, 0, 1]}},
            "render_states": {"LIGHTING": False, "CLIPPLANEENABLE": 2},
            "clip_planes": [[0, 0, 0, 0], [1, 0, 0, 0]],
        }
        text = self.vbproc(*self.arguments(state)).stdout
        self.assertIn("0xa1: left of the view, past the far plane and behind clip plane 1\n", text)
        self.assertIn("none: a vertex outside the frustum is stored in clip space\n", text)

    def test_blending_and_point_size_show_their_terms(self):
        mesh = {"vertices": [{"position": [0, 0, 0], "blend_weights": [0.25], "blend_indices": [2, 0, 0, 0]}]}
        states = {"VERTEXBLEND": 1, "INDEXEDVERTEXBLENDENABLE": 1, "POINTSCALEENABLE": 1, "POINTSIZE": 0.1}
        state = {"render_states": states, "transforms": {"world2": {"translation": [0, 0, 2]}}}
        text = self.vbproc(*self.arguments(state, mesh), "--dest-fvf", "0x64").stdout
        self.assertRegex(text, r"blend +0.25 \* world2 \+ 0.75 \* world\n +world +\(0, 0, 0.5\)\n")
        self.assertRegex(text, r"scaled +48 pixels at distance 0.5, within 1 to 64\n")

    def test_the_last_values_are_the_dumps_bit_for_bit(self):
        for mesh, vertices in {"lit/knot.obj": [0, 700, 1394], "skinned/arm.json": [5], "fog/road.json": [7]}.items():
            inputs = [SAMPLES / mesh, "-s", (SAMPLES / mesh).with_name("state.json")]
            raw = self.vbproc("process", *inputs, "-o", "-", "-f", "raw", text=False).stdout
            dump = json.loads(self.vbproc("process", *inputs, "-o", "-", "-f", "json").stdout)
            for vertex in vertices:
                report = self.report("explain", *inputs, "--vertex", vertex)
                self.assertEqual(report["bytes"], raw[vertex * dump["stride"] :][: dump["stride"]].hex())
                self.assertEqual(report["written"], dump["vertices"][vertex])

    def test_kept_elements_come_from_the_earlier_contents(self):
        earlier = {"vertices": [{"position": [0, 0, 0, 1], "texcoord0": [u, 9]} for u in (7, 8)]}
        arguments = self.arguments({"render_states": {"LIGHTING": False}})
        done = self.vbproc(*arguments, "--no-copy-data", "--dest", self.write("d.json", earlier), "--dest-index", 1)
        self.assertIn("texcoord0  (8, 9), kept\n", done.stdout)

    def test_a_bad_vertex_number_says_what_is_valid(self):
        mesh = {"vertices": MESH["vertices"] * 4}
        self.assertEqual(
            self.vbproc(*self.arguments({}, mesh), "--vertex", 4, status=2).stderr,
            "vbproc: error: there is no vertex 4: the mesh has 4 vertices\nhelp: choose a vertex from 0 to 3\n",
        )
        outside = self.vbproc(*self.arguments({}, mesh), "--vertex", 0, "--src-start", 1, "--count", 2, status=2)
        self.assertIn("choose a vertex from 1 to 2", outside.stderr)

    def test_explain_and_preview_give_the_matrices_that_fit_chose(self):
        inputs = [*self.arguments({})[1:], "--fit"]
        (processed,) = self.report("process", *inputs, "-o", "m.vbd")["results"]
        for command in ("explain", "preview"):
            report = self.report(command, *inputs)
            self.assertEqual((report["view"], report["projection"]), (processed["view"], processed["projection"]))
            self.assertIn(f"  view         {processed['view']}\n", self.vbproc(command, *inputs).stdout)

    def test_an_incompatible_destination_is_a_finding(self):
        report = self.report(*self.arguments({}), "--dest-fvf", "XYZRHW+TEX1", status=1)
        self.assertEqual((report["compatible"], report["findings"][0]["rule"]), (False, "fvf-missing-diffuse"))
