"""glTF and GLB files."""

import os
import struct
import unittest

from models import ModelTest, column, triangles
from scene_files import Gltf

TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
FIVE = [[i, i % 2, 0] for i in range(5)]


def one_triangle(**node):
    gltf = Gltf()
    gltf.add("scenes", nodes=[gltf.add("nodes", mesh=gltf.mesh(TRIANGLE), **node)])
    return gltf


def everything():
    """A skinned quad with each attribute in another encoding. The fuzzer's seeds were written from it."""
    gltf = Gltf()
    interleaved = b"".join(struct.pack("<3f3bx", x, y, 0, 0, -128, 127) for x, y in [(0, 0), (1, 0), (0, 1), (9, 9)])
    view = gltf.view(interleaved, byteStride=16)
    sparse = {
        "count": 1,
        "indices": {"bufferView": gltf.view(b"\3"), "componentType": 5121},
        "values": {"bufferView": gltf.view(struct.pack("<3f", 1, 1, 0))},
    }
    common = {"bufferView": view, "count": 4, "type": "VEC3"}
    attributes = {
        "POSITION": gltf.add("accessors", componentType=5126, sparse=sparse, **common),
        "NORMAL": gltf.add("accessors", componentType=5120, normalized=True, byteOffset=12, **common),
        "TEXCOORD_0": gltf.accessor("H", [[0, 65535], [13107, 0]] * 2, normalized=True),
        "TEXCOORD_1": gltf.accessor("h", [[-3, 4]] * 4),
        "COLOR_0": gltf.accessor("B", [[1, 2, 3, 4]] * 4, normalized=True),
        "JOINTS_0": gltf.accessor("B", [[0, 1, 200, 200]] * 4),
        "WEIGHTS_0": gltf.accessor("B", [[51, 204, 0, 0]] * 4, normalized=True),
    }
    paint = gltf.add("materials", name="paint", pbrMetallicRoughness={"baseColorFactor": [0.25, 0.5, 1, 0.75]})
    strip = {"attributes": attributes, "indices": gltf.accessor("H", [0, 1, 2, 3]), "mode": 5, "material": paint}
    binds = gltf.accessor("f", [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1] for y in (0, -1)])
    skin = gltf.add("skins", joints=[gltf.add("nodes", name="hip"), gltf.add("nodes")], inverseBindMatrices=binds)
    gltf.add("nodes", mesh=gltf.add("meshes", primitives=[strip]), skin=skin, translation=[10, 0, 0], children=[0, 1])
    gltf.add("scenes", nodes=[2])
    return gltf


class Contents(ModelTest):
    name = "m.glb"

    def model(self, gltf, warnings=()):
        return self.read(gltf.glb(), warnings=warnings)

    def test_every_attribute_reaches_the_vertices(self):
        mesh = self.model(everything())
        self.assertEqual(column(mesh, "position"), [[10, 0, 0], [11, 0, 0], [10, 1, 0], [11, 1, 0]])
        self.assertEqual(mesh["indices"], [0, 1, 2, 1, 3, 2])
        vertex = mesh["vertices"][1]
        self.assert_near([vertex[key] for key in ("normal", "texcoord0", "texcoord1")], [[0, -1, 1], [0.2, 0], [-3, 4]])
        self.assertEqual(vertex["diffuse"], "0x04010203")
        self.assert_near([vertex["blend_weights"], vertex["blend_indices"]], [[0.8, 0.2, 0, 0], [1, 0, 0, 0]])
        bones = [(bone["name"], bone["offset"][3]) for bone in mesh["bones"]]
        self.assertEqual(bones, [("hip", [-10, 0, 0, 1]), ("node1", [-10, -1, 0, 1])])
        (subset,) = mesh["subsets"]
        self.assertEqual([subset["material"][key] for key in ("diffuse", "ambient")], [[0.25, 0.5, 1, 0.75]] * 2)

    def test_every_form_and_spelling_gives_the_same_mesh(self):
        gltf = everything()
        self.write("Data/mein Würfel.bin", gltf.data + b"spare")
        gltf.json["images"] = [{"uri": "missing.png"}, {"uri": "data:image/webp;base64,!"}]
        gltf.json["extensionsRequired"] = ["KHR_mesh_quantization", "KHR_texture_basisu"]
        forms = {
            "base64": gltf.text(),
            "escapes": gltf.text().replace("/", "\\/"),
            "file": gltf.text("Data/mein%20W%C3%BCrfel.bin"),
            "Windows name": gltf.text("data\\MEIN Würfel.bin"),
            "BOM and CRLF": "\ufeff" + gltf.text().replace("\n", "\r\n"),
            "UTF-16": gltf.text().encode("utf-16"),
            "whole numbers with points": gltf.text().replace('"mode": 5', '"mode": 5.0'),
            "GLB by another name": gltf.glb(),
        }
        expected = self.model(gltf)
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.read(content, name="m.GLTF"), expected)

    def test_each_primitive_mode(self):
        for mode, indices, warnings in [
            (0, [], []),
            *[(lines, [], ["mesh-ignored-data"]) for lines in (1, 2, 3)],
            (4, [0, 1, 2], ["mesh-ignored-data"]),
            (5, [0, 1, 2, 1, 3, 2, 2, 3, 4], []),
            (6, [1, 2, 0, 2, 3, 0, 3, 4, 0], []),
        ]:
            with self.subTest(mode):
                gltf = Gltf()
                gltf.mesh(FIVE, mode=mode)
                mesh = self.model(gltf, warnings)
                self.assertEqual([column(mesh, "position"), mesh.get("indices", [])], [FIVE, indices])

    def test_a_node_scales_then_turns_then_moves_and_its_parent_follows(self):
        gltf = one_triangle(scale=[2, 3, 1], rotation=[0, 0, 0.5**0.5, 0.5**0.5], translation=[5, 0, 0])
        parent = gltf.add("nodes", children=[0], matrix=[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 7, 1])
        gltf.json["scene"] = gltf.add("scenes", nodes=[parent])
        self.assert_near(column(self.model(gltf), "position"), [[5, 0, 7], [5, 2, 7], [2, 0, 7]])

    def test_a_mirrored_instance_is_turned_round(self):
        gltf = one_triangle()
        gltf.json["scenes"][0]["nodes"].append(gltf.add("nodes", mesh=0, scale=[-1, 1, 1]))
        gltf.add("nodes", mesh=0, name="in no scene")
        self.assertEqual(self.model(gltf)["indices"], [0, 1, 2, 3, 5, 4])

    def test_instances_are_right_across_the_chunks_that_they_are_read_in(self):
        points = [[i, i % 2, 0] for i in range(1001)]
        gltf = Gltf()
        mesh = gltf.mesh(points, mode=6)
        for z in range(40):
            gltf.add("nodes", mesh=mesh, translation=[0, 0, z])
        expected = [[[*points[k][:2], z] for k in (i, i + 1, 0)] for z in range(40) for i in range(1, 1000)]
        self.assertTrue(triangles(self.model(gltf)) == expected)

    def test_primitives_share_vertices_but_not_across_materials(self):
        gltf = Gltf()
        attributes = {"POSITION": gltf.accessor("f", FIVE)}
        glossy = {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 0.5, 0, 1]}}
        gltf.add("materials", emissiveFactor=[1, 0, 0])
        gltf.add("materials", emissiveFactor=[1, 1, 1], emissiveTexture={"index": 0}, extensions=glossy)
        gltf.add("meshes", primitives=[
            {"attributes": attributes, "indices": gltf.accessor("B", [0, 1, 2]), "material": 0},
            {"attributes": attributes, "indices": gltf.accessor("I", [2, 3, 4]), "material": 1},
        ])
        mesh = self.model(gltf)
        self.assertEqual([column(mesh, "position"), mesh["indices"]], [FIVE + [FIVE[2]], [0, 1, 2, 5, 3, 4]])
        colors = [(s["material"]["diffuse"], s["material"]["emissive"][0]) for s in mesh["subsets"]]
        self.assertEqual(colors, [([1, 1, 1, 1], 1), ([0, 0.5, 0, 1], 0)])

    def test_an_accessor_with_no_view_is_zeros_under_its_sparse_values(self):
        gltf = Gltf()
        places = {"bufferView": gltf.view(b"\0\2"), "componentType": 5121}
        sparse = {"count": 2, "indices": places, "values": {"bufferView": gltf.view(b"\2\1")}}
        indices = gltf.add("accessors", componentType=5121, count=3, type="SCALAR", sparse=sparse)
        colors = gltf.add("accessors", componentType=5126, count=3, type="VEC3")
        gltf.mesh(TRIANGLE, {"COLOR_0": colors}, indices=indices)
        mesh = self.model(gltf)
        self.assertEqual([mesh["indices"], column(mesh, "diffuse")], [[2, 0, 1], ["0xff000000"] * 3])

    def test_geometry_that_is_not_read_is_reported(self):
        instanced = one_triangle(extensions={"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}})
        compressed, no_positions = one_triangle(), one_triangle()
        del compressed.json["accessors"][0]["bufferView"]
        no_positions.json["meshes"][0]["primitives"].append({"attributes": {"NORMAL": 0}})
        for gltf in (instanced, compressed, no_positions):
            self.assertEqual(self.model(gltf, ["mesh-ignored-data"])["indices"], [0, 1, 2])

    def test_the_four_largest_of_eight_weights_are_kept(self):
        gltf = Gltf()
        sets = {}
        for number, weights in enumerate([[0.1, 0.05, 0.05, 0], [0.4, 0.2, 0.1, 0.1]]):
            sets[f"JOINTS_{number}"] = gltf.accessor("H", [[4 * number + i for i in range(4)]] * 3)
            sets[f"WEIGHTS_{number}"] = gltf.accessor("f", [weights] * 3)
        skin = gltf.add("skins", joints=[gltf.add("nodes") for _ in range(8)])
        gltf.add("nodes", mesh=gltf.mesh(TRIANGLE, sets), skin=skin)
        vertex = self.model(gltf, ["skin-weights-dropped"])["vertices"][0]
        self.assert_near([vertex["blend_weights"], vertex["blend_indices"]], [[0.5, 0.25, 0.125, 0.125], [4, 5, 0, 6]])


class Faults(ModelTest):
    name = "m.gltf"

    def test_each_fault_is_named(self):
        for path, value, phrase in [
            ("extensionsRequired", ["KHR_draco_mesh_compression"], "KHR_draco_mesh_compression"),
            ("extensionsRequired", ["EXT_meshopt_compression"], "EXT_meshopt_compression"),
            ("asset.version", "1.0", "version '1.0'"),
            ("nodes.2.mesh", 7, "meshes[7] does not exist"),
            ("nodes.2.mesh", "0", "expected a whole number"),
            ("nodes.2.translation", [1, 2], "must have 3 numbers, but has 2"),
            ("nodes.0.children", [2], "cycle"),
            ("meshes.0.primitives.0.attributes", None, "'attributes' is missing"),
            ("meshes.0.primitives.0.mode", 7, "mode 7"),
            ("meshes.0.primitives.0.indices", 0, "wrong type for indices"),
            ("meshes.0.primitives.0.attributes.TEXCOORD_8", 2, "limit is 8"),
            ("accessors.0.count", 4_000_000_000, "for a count of 4000000000"),
            ("accessors.0.count", 3, "index 3, which is out of range"),
            ("accessors.1.count", 3, "3 items for NORMAL, but POSITION has 4"),
            ("accessors.1.componentType", 5124, "componentType 5124"),
            ("bufferViews.0.byteOffset", 4_294_967_295, "runs past its buffer"),
            ("bufferViews.0.byteStride", 4, "byteStride of 4"),
            ("skins.0.joints", [0], "has 1 joint, but meshes[0] names joint 1"),
            ("skins.0.joints", [0] * 257, "bones than the limit of 256"),
            ("scenes.0.nodes", [], "no vertices"),
        ]:
            with self.subTest(phrase):
                gltf = everything()
                *steps, last = path.split(".")
                place = gltf.json
                for step in steps:
                    place = place[int(step) if step.isdigit() else step]
                place[last] = value
                self.assert_refused(gltf.text(), phrase)

    def test_broken_containers_are_named(self):
        gltf = one_triangle()
        self.assert_refused(gltf.glb()[:-1], "cut off", name="m.glb")
        self.assert_refused(b"\x89PNG\r\n", "not a GLB", name="m.glb")
        self.assert_refused('{"vertices": []}', "not glTF")
        self.assert_refused('{"asset": {"version": "2.0"},\n"nodes": [{},]}', "m.gltf:2:", "comma")
        self.assert_refused('{"extras": ' + "[" * 20_000 + "]" * 20_000 + "}", "256")
        self.assert_refused(gltf.text("data:application/octet-stream;base64,AA!A"), "not base64")
        self.assert_refused(gltf.text("data:application/octet-stream;base64,AAA="), "holds 2 bytes")
        self.assert_refused(gltf.text("lost.bin"), "'lost.bin', which was not found")

    @unittest.skipUnless(os.name == "posix", "makes a link and a pipe")
    def test_a_buffer_must_be_a_regular_file_under_the_models_folder(self):
        gltf = one_triangle()
        outside = self.dir / self.write("outside.bin", gltf.data)
        (self.dir / "model").mkdir()
        (self.dir / "model/link.bin").symlink_to(outside)
        os.mkfifo(self.dir / "model/pipe.bin")
        for uri in ["../outside.bin", "%2e%2e/outside.bin", "..\\outside.bin", str(outside), "link.bin"]:
            self.assert_refused(gltf.text(uri), "outside the model's folder", name="model/m.gltf")
        self.assert_refused(gltf.text("outside.bin"), "not found", name="model/m.gltf")
        self.assert_refused(gltf.text("pipe.bin"), "not a regular file", name="model/m.gltf")

    def test_expansion_and_nesting_are_limited(self):
        for children, levels, phrase in [(2, 100, "limit of 512 MiB"), (1, 256, "limit of 256")]:
            gltf = one_triangle()
            for below in range(levels):
                gltf.json["scenes"][0]["nodes"] = [gltf.add("nodes", children=[below] * children)]
            self.assert_refused(gltf.glb(), phrase, name="m.glb")

        for count, instances in [(4_000_000_000, 1), (300_000, 1000)]:
            gltf = Gltf()
            zeros = gltf.add("accessors", componentType=5126, count=count, type="VEC3")
            gltf.add("meshes", primitives=[{"attributes": {"POSITION": zeros}}])
            gltf.json["nodes"] = [{"mesh": 0}] * instances
            self.assert_refused(gltf.glb(), "limit of 512 MiB", name="m.glb")
