"""Reading render states, seen through `vbproc state`."""

import json
import re

from harness import SAMPLES, ProgramTest

IDENTITY = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]

DEFAULT_RENDER_STATES = {
    **dict.fromkeys(["LIGHTING", "COLORVERTEX", "LOCALVIEWER", "CLIPPING"], True),
    **dict.fromkeys(["SPECULARENABLE", "NORMALIZENORMALS", "FOGENABLE", "RANGEFOGENABLE",
                     "INDEXEDVERTEXBLENDENABLE", "POINTSCALEENABLE"], False),
    **dict.fromkeys(["CLIPPLANEENABLE", "FOGSTART", "TWEENFACTOR", "POINTSCALE_B", "POINTSCALE_C"], 0),
    **dict.fromkeys(["FOGEND", "FOGDENSITY", "POINTSIZE", "POINTSIZE_MIN", "POINTSCALE_A"], 1),
    "POINTSIZE_MAX": 64, "AMBIENT": "0x00000000", "FOGCOLOR": "0x00000000",
    "FOGVERTEXMODE": "NONE", "FOGTABLEMODE": "NONE", "VERTEXBLEND": "DISABLE",
    "DIFFUSEMATERIALSOURCE": "COLOR1", "SPECULARMATERIALSOURCE": "COLOR2",
    "AMBIENTMATERIALSOURCE": "MATERIAL", "EMISSIVEMATERIALSOURCE": "MATERIAL",
}

# Every section, in the spelling that is printed.
SCENE = {
    "transforms": {"world3": [[2, 0, 0, 0], [0, 2, 0, 0], [0, 0, 2, 0], [0.1, 0, 0, 1]],
                   "texture7": [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, "inf", 0], [0, 0, "nan", 1]]},
    "viewport": {"x": 8, "width": 100, "max_z": 0.5},
    "render_states": {"LIGHTING": False, "AMBIENT": "0xff102030", "CLIPPLANEENABLE": "CLIPPLANE0|CLIPPLANE2",
                      "VERTEXBLEND": "0WEIGHTS", "FOGVERTEXMODE": "EXP2", "FOGEND": 1e-7},
    "material": {"diffuse": [1, 0.5, 0, 1], "power": 16},
    "lights": [{"type": "SPOT", "enabled": False, "position": [0, 5, 0], "phi": 1}, {"type": 9}],
    "texture_stages": [{}, {"TEXCOORDINDEX": "2|TCI_SPHEREMAP", "TEXTURETRANSFORMFLAGS": "COUNT3|PROJECTED"},
                       {"TEXCOORDINDEX": 0, "texture": False}, {"COLOROP": "DISABLE"}],
    "clip_planes": [[0, 0, 0, 0], [0, 1, 0, -2]],
    "process": {"dest_fvf": "XYZRHW|DIFFUSE|TEX1", "flags": "DONOTCOPYDATA|LOCK_DISCARD", "count": 0},
}


class StateTest(ProgramTest):
    def arguments(self, layers):
        """A string is an override, and anything else is a file."""
        words = []
        for number, layer in enumerate(layers):
            words += ["--set", layer] if isinstance(layer, str) else ["-s", self.write(f"s{number}.json", layer)]
        return words

    def changes(self, *layers):
        return json.loads(self.vbproc("state", "--only-changes", *self.arguments(layers)).stdout)

    def refusal(self, *layers):
        done = self.vbproc("state", *self.arguments(layers), status=2)
        self.assertEqual(done.stdout, "")
        return done.stderr


class ReadingTest(StateTest):
    def test_defaults_are_the_devices(self):
        self.assertEqual(json.loads(self.vbproc("state", *self.arguments([{}])).stdout), {
            "transforms": {"world": IDENTITY, "view": IDENTITY, "projection": IDENTITY},
            "viewport": {"x": 0, "y": 0, "width": 640, "height": 480, "min_z": 0, "max_z": 1},
            "render_states": DEFAULT_RENDER_STATES,
            "process": {"flags": 0, "src_start": 0, "dest_index": 0}})

    def test_every_section_is_kept_and_loads_again(self):
        self.assertEqual(self.changes(SCENE), SCENE)
        effective = self.vbproc("state", *self.arguments([SCENE])).stdout
        for options in [], ["--origins"], ["--only-changes"], ["--report", "json"]:
            printed = self.vbproc("state", *self.arguments([SCENE]), *options).stdout
            self.assertEqual(self.vbproc("state", "-s", self.write("again.json", printed)).stdout, effective)

    def test_the_effective_state_gives_the_same_dump_and_no_new_warning(self):
        for mesh in "lit/knot.obj", "chrome/ball.obj", "fog/road.json", "skinned/arm.json":
            written = (SAMPLES / mesh).with_name("state.json")
            effective = self.write("effective.json", self.vbproc("state", "-s", written).stdout)
            dumps = [self.vbproc("process", SAMPLES / mesh, "-s", state, "--strict", "-o", "-", text=False).stdout
                     for state in (written, effective)]
            self.assertEqual(dumps[0], dumps[1], mesh)

    def test_case_underscores_prefixes_and_numbers_are_free(self):
        shifted = [*IDENTITY[:3], [1, 2, 3, 1]]
        move = {"Translation": [1, 2, 3]}
        self.assertEqual(self.changes({
            "Transforms": {"D3DTS_WORLD0": move, "D3DTS_WORLDMATRIX(2)": move, "TEXTURE_1": sum(shifted, [])},
            "VIEWPORT": {"MinZ": 0.25, "Width": 320.0},
            "renderStates": {"D3DRS_LIGHTING": "FALSE", "specular_enable": 1, "fogVertexMode": "d3dfog_linear",
                             "35": 2, "rs_vertexblend": "D3DVBF_2WEIGHTS", "PointSizeMin": 2,
                             "DiffuseMaterialSource": "MCS_MATERIAL", "CLIPPLANEENABLE": "D3DCLIPPLANE1 | 0x8"},
            "Lights": [{"Type": "D3DLIGHT_POINT", "Attenuation0": 1}],
            "TextureStages": [{"D3DTSS_TEXCOORDINDEX": "D3DTSS_TCI_CAMERASPACENORMAL | 1"},
                              {"texCoordIndex": "cameraSpacePosition", "colorop": 1},
                              {"TEXCOORDINDEX": 0x30000, "TextureTransformFlags": "D3DTTFF_COUNT2+PROJECTED"}],
            "Process": {"DestFVF": 0x44, "Flags": "D3DPV_DONOTCOPYDATA|D3DLOCK_NOOVERWRITE"},
        }), {
            "transforms": {"world": shifted, "world2": shifted, "texture1": shifted},
            "viewport": {"min_z": 0.25, "width": 320},
            "render_states": {"LIGHTING": False, "SPECULARENABLE": True, "FOGVERTEXMODE": "LINEAR",
                              "FOGTABLEMODE": "EXP2", "VERTEXBLEND": "2WEIGHTS", "POINTSIZE_MIN": 2,
                              "DIFFUSEMATERIALSOURCE": "MATERIAL", "CLIPPLANEENABLE": "CLIPPLANE1|CLIPPLANE3"},
            "lights": [{"type": "POINT", "attenuation0": 1}],
            "texture_stages": [{"TEXCOORDINDEX": "1|TCI_CAMERASPACENORMAL"},
                               {"TEXCOORDINDEX": "TCI_CAMERASPACEPOSITION", "COLOROP": "DISABLE"},
                               {"TEXCOORDINDEX": "TCI_CAMERASPACEREFLECTIONVECTOR",
                                "TEXTURETRANSFORMFLAGS": "COUNT2|PROJECTED"}],
            "process": {"dest_fvf": "XYZRHW|DIFFUSE", "flags": "DONOTCOPYDATA|LOCK_NOOVERWRITE"},
        })

    def test_states_that_touch_no_vertex_are_accepted(self):
        self.assertEqual(self.changes({
            "render_states": {"ZENABLE": True, "D3DRS_CULLMODE": "D3DCULL_CCW", "WRAP15": 0, "DEPTHBIAS": -0.5,
                              "TEXTUREFACTOR": [1, 1, 1], "SOFTWAREVERTEXPROCESSING": 1},
            "texture_stages": [{"COLOROP": "MODULATE2X", "ALPHAOP": "DISABLE", "COLORARG1": "D3DTA_TEXTURE"}],
        }), {"texture_stages": [{}]})

    def test_colours(self):
        changes = self.changes({
            "render_states": {"AMBIENT": [0.5, 0, 1], "FOGCOLOR": 0x80010203},
            "material": {"diffuse": "0x33ff0066", "ambient": [-1, 2, 0], "specular": 0xff000000}})
        self.assertEqual(changes["render_states"], {"AMBIENT": "0xff8000ff", "FOGCOLOR": "0x80010203"})
        self.assertEqual(changes["material"],
                         {"diffuse": [1, 0, 0.4, 0.2], "ambient": [-1, 2, 0, 1], "specular": [0, 0, 0, 1]})

    def test_builders_multiply_from_left_to_right(self):
        scale, move = {"scaling": [2, 2, 2]}, {"translation": [1, 0, 0]}
        matrices = self.changes({"transforms": {
            "world": [scale, move], "world1": [move, IDENTITY, [scale]], "view": {"rotation_z": 90},
            "projection": {"ortho_rh": {"width": 4, "height": 8, "near": 1, "far": 3}},
            "texture0": {"translation_2d": [5, 6]}}})["transforms"]
        self.assertEqual(matrices["world"][3], [1, 0, 0, 1])
        self.assertEqual(matrices["world1"][3], [2, 0, 0, 1])
        self.assertEqual(matrices["view"][:2], [[0, 1, 0, 0], [-1, 0, 0, 0]])
        self.assertEqual(matrices["projection"], [[0.5, 0, 0, 0], [0, 0.25, 0, 0], [0, 0, -0.5, 0], [0, 0, -0.5, 1]])
        self.assertEqual(matrices["texture0"][2], [5, 6, 1, 0])

    def test_an_infinite_far_plane_gives_the_limit_of_the_matrix(self):
        lens = {"perspective_fov_lh": {"fov_y_degrees": 90, "aspect": 1, "near": 2, "far": "inf"}}
        rows = self.changes({"transforms": {"projection": lens}})["transforms"]["projection"]
        self.assertEqual(rows[2:], [[0, 0, 1, 1], [0, 0, -2, 0]])

    def test_files_as_editors_save_them(self):
        text = '// caf\u00e9\n{ /* off */\n\t"render_states": {"LIGHTING": false} // end\n}'
        for content in (text.encode("utf-8-sig"), text.encode("utf-16"), b"\xfe\xff" + text.encode("utf-16-be"),
                        text.encode("latin-1"), *(text.replace("\n", end).encode() for end in ("\r\n", "\r"))):
            self.assertEqual(self.changes(content), {"render_states": {"LIGHTING": False}})

    def test_origins_give_file_line_and_column(self):
        first = b'{"lights": [\n  {"range": 1, "phi": 2}]}'
        printed = self.vbproc("state", "--origins", "--only-changes", *self.arguments([first, "lights.0.range=5"]))
        self.assertEqual(printed.stdout, """\
{
  "lights": [
    {  // s0.json:2:3
      "range": 5,  // --set
      "phi": 2  // s0.json:2:16
    }
  ]
}
""")


class MergingTest(StateTest):
    def test_later_files_win_key_by_key(self):
        self.assertEqual(
            self.changes({"render_states": {"FOGSTART": 2, "FOGEND": 3}, "material": {"diffuse": [1, 1, 1, 0.5]}},
                         {"Render_States": {"D3DRS_FOGEND": 4}, "material": {"diffuse": [0, 1, 0], "power": 2}}),
            {"render_states": {"FOGSTART": 2, "FOGEND": 4}, "material": {"diffuse": [0, 1, 0, 1], "power": 2}})

    def test_list_items_merge_by_position(self):
        self.assertEqual(
            self.changes({"lights": [{"range": 1}, {"range": 2, "phi": 3}, {"range": 4}]},
                         {"lights": [{}, {"range": 5}]}, {"lights": []}),
            {"lights": [{"range": 1}, {"range": 5, "phi": 3}, {"range": 4}]})

    def test_a_matrix_is_replaced_whole(self):
        self.assertEqual(
            self.changes({"transforms": {"world": [{"scaling": [2, 2, 2]}, {"scaling": [3, 3, 3]}]}},
                         {"transforms": {"world0": [{"translation": [1, 0, 0]}]}}),
            {"transforms": {"world": [*IDENTITY[:3], [1, 0, 0, 1]]}})

    def test_null_restores_the_default_at_any_depth(self):
        self.assertEqual(self.changes(SCENE, dict.fromkeys(SCENE)), {})
        self.assertEqual(self.changes(SCENE, "material.power=null")["material"], {"diffuse": [1, 0.5, 0, 1]})
        self.assertEqual(self.changes("material.power=null"), {})
        lights = {"lights": [{"range": number + 1} for number in range(11)]}
        merged = self.changes(lights, {"lights": [None, None]}, "lights.1.phi=1")["lights"]
        self.assertEqual(merged, [{"enabled": False}, {"phi": 1}, *lights["lights"][2:]])
        self.assertEqual(self.changes(lights, "lights.10=null")["lights"], lights["lights"][:10])

    def test_overrides_come_last_and_need_no_quotes(self):
        self.assertEqual(
            self.changes("render_states.fogend=.5", {"render_states": {"FOGEND": 9}}, "render_states.LIGHTING=False",
                         "render_states.AMBIENT=0xff202020", "lights[1].direction=[0, 1, 0]", "viewport.x = +3",
                         'lights.1={"type": "SPOT"}', "texture_stages.1.TEXCOORDINDEX=3|TCI_SPHEREMAP"),
            {"viewport": {"x": 3}, "render_states": {"FOGEND": 0.5, "LIGHTING": False, "AMBIENT": "0xff202020"},
             "lights": [{"enabled": False}, {"type": "SPOT", "direction": [0, 1, 0]}],
             "texture_stages": [{"texture": False}, {"TEXCOORDINDEX": "3|TCI_SPHEREMAP"}]})

    def test_an_override_reaches_into_a_matrix_or_a_vector(self):
        base = {"transforms": {"projection": {"ortho_lh": {"width": 2, "height": 2, "near": 0, "far": 1}},
                               "world": [{"scaling": [2, 2, 2]}, {"translation": [1, 0, 0]}],
                               "view": {"scaling": [5, 5, 5]}},
                "material": {"diffuse": "0xffff0000"}}
        changes = self.changes(base, "transforms.projection.ortho_lh.far=4", "transforms.world.1.translation.2=7",
                               "transforms.view.translation=[0,0,9]", "transforms.world1.3.0=6",
                               "material.diffuse.3=0.5", "lights.0.position.1=8", "clip_planes.0.3=2")
        self.assertEqual(changes["transforms"], {
            "projection": [*IDENTITY[:2], [0, 0, 0.25, 0], IDENTITY[3]],
            "world": [[2, 0, 0, 0], [0, 2, 0, 0], [0, 0, 2, 0], [1, 0, 7, 1]],
            "view": [*IDENTITY[:3], [0, 0, 9, 1]],
            "world1": [*IDENTITY[:3], [6, 0, 0, 1]]})
        self.assertEqual(changes["material"], {"diffuse": [1, 0, 0, 0.5]})
        self.assertEqual(changes["lights"], [{"position": [0, 8, 0]}])
        self.assertEqual(changes["clip_planes"], [[0, 0, 0, 2]])


class RefusalTest(StateTest):
    def test_a_typo_is_placed_and_the_nearest_name_is_given(self):
        self.assertEqual(self.refusal(b'{\n  "render_states": {"D3DRS_LIGHTNING": true}\n}'), """\
s0.json:2:21: error: unknown render state 'D3DRS_LIGHTNING'
    2 |   "render_states": {"D3DRS_LIGHTNING": true}
      |                     ^^^^^^^^^^^^^^^^^
help: did you mean LIGHTING?
""")
        self.assertEqual(self.refusal("lights.0.rnage=5"), """\
--set: error: unknown light field 'rnage'
      | lights.0.rnage=5
      |          ^^^^^
help: did you mean range?
""")

    def test_a_name_given_twice(self):
        self.assertEqual(self.refusal(b'{"render_states": {\n"LIGHTING": 1,\n"d3drs_lighting": 1}}'), """\
s0.json:3:1: error: 'd3drs_lighting' is given twice
    3 | "d3drs_lighting": 1}}
      | ^^^^^^^^^^^^^^^^
help: keep one; the first is at line 2, column 1, as 'LIGHTING'
""")
        for text in (b'{"lights": [], "lights": []}', b'{"transforms": {"world": null, "world0": null}}',
                     b'{"transforms": {"view": {"ortho_lh": {"far": 1, "FAR": 1}}}}',
                     b'{"transforms": {"view": {"rotation_x": 1, "rotation_x": 2}}}'):
            self.assertIn("is given twice", self.refusal(text))

    def test_each_cause_is_named(self):
        camera = '{"perspective_fov_lh": {"fov_y_degrees": 60, "aspect": 1, "near": 1, "far": 1}}'
        for layer, *words in [
            ([], "a render state is a JSON object"),
            ({"vertices": []}, "unknown section 'vertices'", "looks like a mesh"),
            ({"render_state": {}}, "did you mean render_states?"),
            ({"LIGHTING": False}, "it belongs elsewhere: render_states.LIGHTING"),
            ({"viewport": {"lights": []}}, "lights is a section of its own"),
            ({"lights": {"type": 1}}, "'lights' must be a list, but is an object"),
            ({"lights": [3]}, "an item of 'lights' must be an object, but is 3"),
            ({"render_states": {"LIGHTING": 2}}, "'LIGHTING' must be true or false, but is 2"),
            ({"render_states": {"FOGEND": "50"}}, "must be a number, but is the string '50'", "help: write 50"),
            ({"render_states": {"FOGEND": "0x3f800000"}}, "never its bit pattern: write 1"),
            ({"render_states": {"FOGEND": 1e39}}, "within a float's range"),
            ({"render_states": {"FOGVERTEXMODE": "D3DFOG_LINAER"}}, "did you mean LINEAR?"),
            ({"render_states": {"FOGVERTEXMODE": 4}}, "NONE (0), EXP (1), EXP2 (2) or LINEAR (3)"),
            ({"render_states": {"AMBIENT": "#102030"}}, "must be a colour", 'write "0xff102030"'),
            ({"render_states": {"AMBIENT": [1, 1]}}, "must be a colour, but is a list of 2 items"),
            ({"viewport": {"width": -1}}, "a whole number from 0 to 4294967295, but is -1"),
            ({"viewport": {"width": 1.5}}, "a whole number"),
            ({"lights": [{"position": [0, None, 0]}]}, "an item of 'position' must be a number, but is null"),
            ({"texture_stages": [{"TEXCOORDINDEX": 0x50000}]}, "TCI_SPHEREMAP (0x40000)"),
            ({"texture_stages": [{"TEXTURETRANSFORMFLAGS": "COUNT1|COUNT2"}]}, "values of one bit field"),
            ({"process": {"dest_fvf": "XYZRHW|DIFUSE"}}, "did you mean DIFFUSE?"),
            ({"transforms": {"world": [1] * 12}}, "4 rows of 4 numbers, or of 16 numbers, but is a list of 12 items"),
            ({"transforms": {"world": {"scale": [1, 1, 1]}}}, "write scaling, translation, "),
            ({"transforms": {"world": {"rotation_x": 1, "rotation_y": 1}}}, "an object holds one matrix builder"),
            ({"transforms": {"view": {"look_at_lh": {"eye": [0, 0, 1], "at": [0, 0, 0]}}}}, "has no 'up'"),
            (f"transforms.projection={camera}", "perspective_fov_lh: near and far are both 1"),
            ("render_states.LIGHTING", "is not PATH=VALUE"),
            ("render_states.LIGHTING.x=1", "'LIGHTING' is one value, with no part 'x'"),
            ("lights.first.range=1", "'first' is no position in a list"),
            ("lights.0.position.3=1", "there is no item 3 in this list of 3"),
            ("lights.0.position=[1,2,]", "trailing comma"),
        ]:
            with self.subTest(layer):
                text = self.refusal(layer)
                self.assertRegex(text, r"^(s0\.json:1:\d+|--set): error: ")
                for word in words:
                    self.assertIn(word, text)

    def test_a_mesh_in_place_of_the_state(self):
        text = self.vbproc("state", "-s", self.write("a.OBJ", "# a mesh\nv 0 0 0\n"), status=2).stderr
        self.assertIn("a.OBJ: error: this is a mesh, not a render state", text)

    def test_a_fault_counts_even_if_a_later_file_hides_it(self):
        self.assertIn("s0.json:1:", self.refusal({"viewport": {"x": "left"}}, {"viewport": None}))

    def test_limits(self):
        for section, item, limit, noun in [("lights", {}, 256, "lights"), ("texture_stages", {}, 8, "texture stages"),
                                           ("clip_planes", [0, 0, 0, 1], 6, "clip planes")]:
            self.assertEqual(len(self.changes({section: [item] * limit})[section]), limit)
            self.assertIn(f"past the limit of {limit} {noun}", self.refusal({section: [item] * (limit + 1)}))
        self.assertIn("world255", self.changes("transforms.world255.rotation_x=9")["transforms"])
        self.assertIn("limit of 256 world matrices", self.refusal({"transforms": {"world256": IDENTITY}}))
        self.assertIn("limit of 8 texture matrices", self.refusal({"transforms": {"texture8": IDENTITY}}))
        self.assertIn("limit of 256 lights", self.refusal("lights.4000000000.range=1"))
        self.assertIn("limited to 256 parts", self.refusal("transforms.world" + ".a" * 10000 + "=1"))
        self.assertIn("at most 256 lights", self.refusal({"lights": [0] * 200001}))


class WarningTest(StateTest):
    def warnings(self, *layers):
        return [finding["rule"] for finding in self.report("state", *self.arguments(layers))["findings"]]

    def test_the_whole_text_goes_to_stderr(self):
        done = self.vbproc("state", *self.arguments([b"""{
"material": {"diffuse": "0xff0000",
             "ambient": [255, 51, 0]},
"render_states": {"FOGEND": 1065353216}}"""]))
        self.assertEqual(json.loads(done.stdout)["render_states"]["FOGEND"], 1065353216)
        self.assertEqual(done.stderr, """\
s0.json:2:14: warning: diffuse has six digits, so its alpha is 0 [color-suspicious]
    2 | "material": {"diffuse": "0xff0000",
      |              ^^^^^^^^^^^^^^^^^^^^^ a colour is 0xAARRGGBB
help: write "0xffff0000" for an opaque colour, or "0x00ff0000" if that alpha is meant

s0.json:3:14: warning: ambient looks like bytes from 0 to 255, but 1 is full [color-suspicious]
    3 |              "ambient": [255, 51, 0]},
      |              ^^^^^^^^^^^^^^^^^^^^^^^ this is 255 times full
help: write [1, 0.2, 0]

s0.json:4:19: warning: FOGEND is 1065353216, which is the bit pattern of the float 1 [float-looks-like-bits]
    4 | "render_states": {"FOGEND": 1065353216}}
      |                   ^^^^^^^^^^^^^^^^^^^^ read as a number, not as bits
help: write 1
""")

    def test_suspicious_colours_and_their_near_misses(self):
        for layer in ("lights.0.diffuse=[128,128,128]", "material.diffuse=[1,0,0,255]",
                      "render_states.AMBIENT=[2,2,2]", "render_states.FOGCOLOR=0xfff0000"):
            self.assertEqual(self.warnings(layer), ["color-suspicious"], layer)
        for layer in ("lights.0.diffuse=[2,2,2]", "lights.0.diffuse=[20.5,20,20]", "material.diffuse=0x00ff0000",
                      "render_states.AMBIENT=0x0", "render_states.AMBIENT=[1,1,1]", "lights.0.position=[255,0,0]"):
            self.assertEqual(self.warnings(layer), [], layer)

    def test_bit_patterns_and_their_near_misses(self):
        for value in 0x3f000000, 0x42c80000, 0x3a83126f, 0xbf800000, 0xbf800000 - 2**32:
            self.assertEqual(self.warnings(f"render_states.FOGSTART={value}"), ["float-looks-like-bits"], value)
        for value in 100000, 1e9, 999999999, 2147483647, 3.4e38, "inf":
            self.assertEqual(self.warnings(f"lights.0.range={value}"), [], value)

    def test_a_value_that_is_overridden_gives_no_warning(self):
        self.assertEqual(self.warnings({"material": {"diffuse": [255, 0, 0]}}, "material.diffuse=[1,0,0]"), [])

    def test_an_fvf_that_the_command_line_replaces_gives_no_warning(self):
        layers = self.arguments([{"render_states": {"LIGHTING": False}, "process": {"dest_fvf": 144}}])
        self.vbproc("check", "--src-fvf", "0x142", *layers, "--dest-fvf", "0x144", "--strict")

    def test_strict_and_ignore(self):
        slip = ["state", "--set", "material.diffuse=0xff0000", "--strict"]
        self.assertEqual(self.vbproc(*slip, status=1).stdout, "")
        self.assertEqual(self.vbproc(*slip, "--ignore", "color-suspicious").stderr, "")


class StarterAndSchemaTest(StateTest):
    def test_the_starter_loads_as_it_is_and_with_every_comment_switched_on(self):
        starter = self.vbproc("state").stdout
        plain = self.changes(starter.encode())
        self.assertEqual(sorted(plain), ["lights", "transforms"])
        everything = re.sub(r'^( +)// +(?=["{])', r"\1", starter, flags=re.MULTILINE)
        self.assertEqual(sorted(self.changes(everything.encode())),
                         ["clip_planes", "lights", "material", "process", "texture_stages", "transforms"])
        for name in DEFAULT_RENDER_STATES:
            self.assertIn(f'"{name}"', starter)

    def test_the_starter_gives_no_warning(self):
        starter = self.write("starter.json", self.vbproc("state").stdout)
        self.vbproc("process", SAMPLES / "chrome" / "ball.obj", "-s", starter, "--strict", "-o", "ball.vbd")

    def test_the_schema_offers_every_name_and_lets_other_spellings_pass(self):
        text = self.vbproc("state", "--schema").stdout
        schema = json.loads(text)
        self.assertEqual(list(schema["properties"]), list(SCENE))
        self.assertEqual(set(re.findall(r'"#/definitions/(\w+)"', text)), set(schema["definitions"]))
        states = schema["properties"]["render_states"]["anyOf"][0]
        self.assertLessEqual({*DEFAULT_RENDER_STATES, "ZENABLE"}, set(states["properties"]))
        for name in *states["properties"], "d3drs_fog_enable", "PointSizeMin", "137":
            self.assertRegex(name, states["propertyNames"]["pattern"])
        self.assertNotRegex("LIGHTNING", states["propertyNames"]["pattern"])
        self.assertEqual(schema["properties"]["lights"]["anyOf"][0]["maxItems"], 256)
