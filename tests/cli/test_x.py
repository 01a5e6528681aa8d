"""DirectX .x files."""

import struct

from harness import ROOT
from models import ModelTest, column, triangles
from scene_files import X_HEADER, mszip_block, x_binary, x_compressed, x_mesh

EVERYTHING = (ROOT / "tests/fuzz/seeds/x/everything.x").read_text()
TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
IDENTITY = "1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,0.0,0.0,1.0;;"


def triangle(inside="", name=""):
    return x_mesh(TRIANGLE, [[0, 1, 2]], inside, name)


def frame(inside, name="", x=0, x_scale=1):
    return f"Frame {name} {{ FrameTransformMatrix {{ {x_scale},0,0,0, 0,1,0,0, 0,0,1,0, {x},0,0,1;; }} {inside} }}\n"


def skin(bone, weights):
    vertices, amounts = ",".join(map(str, weights)), ",".join(map(str, weights.values()))
    return f'SkinWeights {{ "{bone}"; {len(weights)}; {vertices}; {amounts}; {IDENTITY} }}'


def material(red, name=""):
    return f"Material {name} {{ {red};0;0;1;; 0; 0;0;0;; 0;0;0;; }}"


def dwords(*floats):
    return f"{len(floats)}; " + ",".join(str(struct.unpack("<i", struct.pack("<f", x))[0]) for x in floats) + ";"


class Contents(ModelTest):
    name = "m.x"

    def model(self, body, warnings=()):
        return self.read(X_HEADER + body, warnings=warnings)

    def test_every_template_reaches_the_vertices(self):
        mesh = self.read(EVERYTHING)
        # The roof has its own normal and material, so it gets copies of vertices 3 and 2.
        self.assertEqual(mesh["indices"], [0, 1, 2, 0, 2, 3, 5, 6, 4])
        self.assertEqual(
            column(mesh, "position"),
            [[10, 0, 0], [12, 0, 0], [12, 2, 0], [10, 2, 0], [11, 4, 0], [10, 2, 0], [12, 2, 0]],
        )
        self.assertEqual(column(mesh, "normal"), [[0, 0, 1]] * 4 + [[0, 1, 0]] * 3)
        self.assertEqual(column(mesh, "texcoord0"), [[0, 0], [1, 0], [1, 1], [0, 1], [0.5, 2], [0, 1], [1, 1]])
        self.assertEqual(column(mesh, "texcoord1"), [[0], [1], [2], [3], [4], [3], [2]])
        self.assertEqual(column(mesh, "diffuse")[1:3], ["0xffffffff", "0xffff0033"])
        self.assertEqual(column(mesh, "specular")[4], "0x00000005")
        self.assertEqual(column(mesh, "blend_weights")[1:4], [[1, 0, 0, 0], [0.75, 0.25, 0, 0], [0.5, 0.5, 0, 0]])
        self.assertEqual([bones[:2] for bones in column(mesh, "blend_indices")[2:4]], [[1, 0], [0, 1]])

        red, blue = mesh["subsets"]
        self.assertEqual([red["name"], red["index_count"], blue["name"], blue["first_index"]], ["Red", 6, "Blue", 6])
        self.assertEqual([red["material"][key] for key in ("diffuse", "ambient")], [[1, 0, 0, 0.5]] * 2)
        self.assertEqual(red["material"]["specular"][:3], [0.25, 0.5, 0.75])
        self.assertEqual([red["material"]["emissive"][1], red["material"]["power"]], [0.125, 8])

        # Undo the frame (less 10, halve), and then the file's offset (1 down).
        self.assertEqual([bone["name"] for bone in mesh["bones"]], ["Hip", "Top"])
        self.assertEqual(mesh["bones"][1]["offset"], [[0.5, 0, 0, 0], [0, 0.5, 0, 0], [0, 0, 0.5, 0], [-5, -1, 0, 1]])

    def test_every_form_and_spelling_gives_the_same_mesh(self):
        body = EVERYTHING[16:]
        forms = {
            "binary": x_binary(EVERYTHING),
            "doubles": x_binary(EVERYTHING, 64),
            "short lists": x_binary(EVERYTHING, longest_list=2),
            "tzip": x_compressed(EVERYTHING.encode()),
            "bzip in blocks": x_compressed(x_binary(EVERYTHING, 64), 200),
            "64-bit text": EVERYTHING.replace("0032", "0064"),
            "BOM": "\ufeff" + EVERYTHING,
            "UTF-16": EVERYTHING.encode("utf-16"),
            "CR": EVERYTHING.replace("\n", "\r").rstrip(),
            "blank lines": "\r\n" + EVERYTHING.replace("\n", "\r\n\t\r\n"),
            "only commas": X_HEADER + body.replace(";", ","),
            "no separators": X_HEADER + body.replace(";", " ").replace(",", " "),
            "more separators": X_HEADER + body.replace(";", ";;,").replace("}\n", "};\n"),
            "comments": X_HEADER + body.replace(";,", "; # {\n,"),
            "letter case": EVERYTHING.replace("MeshNormals", "meshnormals").replace("Frame ", "FRAME "),
            "numbers": EVERYTHING.replace("1.0;", "+1.;").replace("0.5;", ".5;").replace("2.0,", "2000e-003,"),
            "names": EVERYTHING.replace("Root", "01 - Würfel.001"),
        }
        expected = self.read(EVERYTHING)
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.read(content, name="ein Haus é.X"), expected)

    def test_msvc_spellings_are_numbers_and_no_comments(self):
        mesh = self.model(triangle("MeshNormals { 3; 1.#QNAN0;-1.#IND00;-1.#INF;, 0;0;1;, 0;0;1;; }"))
        self.assertEqual(column(mesh, "normal")[0], ["nan", "nan", "-inf"])

    def test_a_comment_may_touch_a_number(self):
        self.assertEqual(self.model(triangle().replace("1.0;", "1.0# one\n;")), self.model(triangle()))

    def test_an_inner_frame_acts_first_and_normals_stay_upright(self):
        normals = "MeshNormals { 1; 0.6;0.8;0;; 1; 3;0,0,0;; }"
        mesh = self.model(frame(frame(triangle(normals), x=1), x_scale=0.75))
        self.assertEqual(column(mesh, "position"), [[0.75, 0, 0], [1.5, 0, 0], [0.75, 1, 0]])
        self.assert_near(column(mesh, "normal"), [[0.5**0.5, 0.5**0.5, 0]] * 3)

    def test_a_mirroring_frame_keeps_the_order_of_corners(self):
        self.assertEqual(self.model(frame(triangle(), x_scale=-1))["indices"], [0, 1, 2])

    def test_a_mesh_appears_where_frames_refer_to_it(self):
        mesh = self.model(frame("{ Tri }", "Tri", x=5) + triangle(name="Tri") + frame("{Tri}", x=7))
        self.assertEqual([corners[0] for corners in triangles(mesh)], [[5, 0, 0], [7, 0, 0]])

    def test_meshes_with_different_elements_share_one_layout(self):
        rich = triangle("MeshTextureCoords { 3; 1;2;, 3;4;, 5;6;; } MeshVertexColors { 1; 0;0;0;0;1;; }")
        mesh = self.model(triangle() + rich, ["mesh-partial-element"] * 2)
        self.assertEqual(mesh["indices"], [0, 1, 2, 3, 4, 5])
        self.assertEqual(column(mesh, "texcoord0")[2:4], [[0, 0], [1, 2]])
        self.assertEqual(column(mesh, "diffuse")[2:4], ["0xffffffff", "0xff000000"])

    def test_a_concave_face_keeps_each_corner_with_its_normal(self):
        dart = [[0, 0, 0], [2, 1, 0], [4, 0, 0], [2, 4, 0]]
        normals = "MeshNormals { 4; 3;0;0;, 2;0;0;, 1;0;0;, 0;0;0;; 1; 4;3,2,1,0;; }"
        mesh = self.model(x_mesh(dart, [[0, 1, 2, 3]], normals))
        self.assertEqual(sorted(sorted(mesh["indices"][i:i + 3]) for i in (0, 3)), [[0, 1, 3], [1, 2, 3]])
        self.assertEqual([normal[0] for normal in column(mesh, "normal")], [0, 1, 2, 3])

    def test_faces_are_grouped_by_material_and_the_last_index_holds_on(self):
        positions = [[i, i % 2, 0] for i in range(12)]
        faces = [[i, i + 1, i + 2] for i in (0, 3, 6, 9)]
        materials = "MeshMaterialList { 2; 3; 1,0,1;; {Late} " + material(1) + " }"
        mesh = self.model(x_mesh(positions, faces, materials) + material(0.5, "Late"))
        self.assertEqual(mesh["indices"][::3], [3, 0, 6, 9])
        self.assertEqual([(s["index_count"], s["material"]["diffuse"][0]) for s in mesh["subsets"]], [(3, 0.5), (9, 1)])

    def test_packed_data_may_name_the_position_or_hold_normals(self):
        mesh = self.model(triangle(f"FVFData {{ 258; {dwords(1, -2, 3, 4, 5, 6)} }}"))
        self.assertEqual(column(mesh, "texcoord0"), [[1, -2], [3, 4], [5, 6]])
        packed = dwords(*[0, 0, -1, 7, 8] * 3)
        mesh = self.model(frame(triangle(f"DeclData {{ 2; 2;0;3;0;, 1;0;5;0;; {packed} }}"), x_scale=2))
        self.assertEqual(mesh["vertices"][1], {"position": [2, 0, 0], "normal": [0, 0, -1], "texcoord0": [7, 8]})

    def test_the_four_largest_weights_are_kept(self):
        bones = "".join(skin(f"b{i}", {0: weight, 1: 1 if i == 2 else 0}) for i, weight in enumerate([2, 1, 8, 4, 2]))
        mesh = self.model(triangle(bones), ["skin-weights-dropped", "skin-unweighted-vertices"])
        self.assertEqual(column(mesh, "blend_weights"), [[0.5, 0.25, 0.125, 0.125], [1, 0, 0, 0], [1, 0, 0, 0]])
        self.assertEqual(column(mesh, "blend_indices"), [[2, 3, 0, 4], [2, 0, 0, 0], [0, 0, 0, 0]])

    def test_meshes_share_bones_unless_their_frames_differ(self):
        whole = {0: 1, 1: 1, 2: 1}
        mesh = self.model(
            triangle(skin("a", whole)) + triangle(skin("b", {0: 1}) + skin("a", {1: 1, 2: 1}))
            + frame(triangle(skin("a", whole)), x=3)
        )
        self.assertEqual([(b["name"], b["offset"][3][0]) for b in mesh["bones"]], [("a", 0), ("b", 0), ("a", -3)])
        self.assertEqual([bones[0] for bones in column(mesh, "blend_indices")], [0, 0, 0, 1, 0, 0, 2, 2, 2])

    def test_nothing_is_left_out_in_silence(self):
        self.assertEqual(self.model(x_mesh(TRIANGLE, [[0, 1], [2, 1, 0]]), ["mesh-ignored-data"])["indices"], [2, 1, 0])
        self.model(triangle("MeshMaterialList { 1; 1; 0;; { Lost } }"), ["x-unknown-material"])
        self.model("PatchMesh9 { } MeshNormals N { }" + frame("{N}" + triangle("{N}")), ["mesh-ignored-data"] * 3)


class Faults(ModelTest):
    name = "m.x"

    def test_each_fault_is_named(self):
        nine_sets = "MeshTextureCoords { 3; 0;0;0;0;0;0; }" * 9
        cases = [
            (x_mesh(TRIANGLE, [[0, 1, 3]]), "m.x:8:7", "vertex index 3 is out of range: the mesh has 3 vertices"),
            (x_mesh(TRIANGLE, [[0, 1, -1]]), "vertex index -1 is out of range"),
            (triangle().replace("1.0;", "1.0f;", 1), "m.x:5:1", "expected a number, but found '1.0f'"),
            (triangle().replace("1.0;", "1e39;", 1), "fits a 32-bit float, but found '1e39'"),
            (triangle().replace(".", ","), "decimal commas"),
            ("Mesh { 4000000000; 0;0;0; }", "too short for 4000000000 vertices"),
            (triangle().rstrip("}\n"), "m.x:2:1", "ends before the '}' that closes this Mesh"),
            (frame(triangle()).replace(";;", ",1;;", 1), "no more values in FrameTransformMatrix"),
            (triangle("MeshTextureCoords { 1; 0;0;; }"), "is for 1 vertices, but the mesh has 3"),
            (triangle("MeshNormals { 1; 0;0;1;; 1; 4;0,0,0,0;; }"), "4 normals, but 3 corners"),
            (triangle(f"MeshMaterialList {{ 2; 1; 1;; {material(1)} }}"), "material index 1, but the list holds 1"),
            (triangle("FVFData { 256; 2; 0,0; }"), "holds 2 DWORDs, but needs 2 for each of 3 vertices"),
            (triangle("DeclData { 1; 99;0;5;0;; 0; }"), "no vertex element of type 99"),
            (triangle(nine_sets), "texcoord sets than the limit of 8"),
            (triangle(skin("b", {0: 1}) * 257), "bones than the limit of 256"),
            ("".join(triangle(skin(i, {0: 1})) for i in range(257)), "bones than the limit of 256"),
            (frame("{ Lost }", "A"), "Frame 'A' refers to 'Lost'"),
            (frame("{ B }" + triangle(), "A") + frame("{ A }", "B"), "cycle"),
            (triangle() + "/* old */ " + triangle(), "a template's name", "found '/*'"),
            (triangle().replace("1.0;", "1.#J;", 1), "found '1.#J'"),
            (frame(""), "no vertices"),
        ]
        for body, *phrases in cases:
            with self.subTest(phrases[-1]):
                self.assert_refused(X_HEADER + body, *phrases)
        self.assert_refused("v 0 0 0\nv 1 0 0\nv 0 1 0\n", "not a DirectX .x file")
        self.assert_refused(x_binary(X_HEADER + triangle().replace("1.0", f"{10**39}.0"), 64), "1e+39 is too large")

    def test_frames_nest_256_deep(self):
        self.read(X_HEADER + "Frame {" * 256 + triangle() + "}" * 256)
        self.assert_refused(X_HEADER + "Frame {" * 257 + triangle() + "}" * 257, "limit of 256")
        self.read(X_HEADER + "Unknown {" * 100_000 + "}" * 100_000 + triangle())

    def test_references_that_double_at_each_level_are_refused(self):
        levels = "".join(f"Frame f{i + 1} {{ {{f{i}}} {{f{i}}} }}" for i in range(100))
        self.assert_refused(X_HEADER + triangle(name="f0") + levels, "limit of 512 MiB")

    def test_damaged_and_oversized_compression_is_refused(self):
        packed = x_compressed(x_binary(EVERYTHING), 200)
        self.assert_refused(packed[:-3], "cut off")
        self.assert_refused(packed[:26] + b"\xff" * 8 + packed[34:], "block at byte 20 is damaged")
        bomb = b"xof 0303tzip0032" + bytes(4) + mszip_block(b" " * 32768) * 20_000
        self.assert_refused(bomb, "limit of 512 MiB")
        self.assert_refused(bomb[:20] + mszip_block(b"Frame{} " * 4096) * 200, "limit of 512 MiB")
