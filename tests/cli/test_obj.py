"""OBJ and MTL, as people write them."""

import cmath
import math
import os
import unittest

from models import TRIANGLE, ModelTest, column, resaved

QUAD = """mtllib paint.mtl
v 0 0 0
v 2 0 0
v 2 1 0
v 0 1 0.5
vt 0.25 0.75
vn 0 0 1
usemtl red
f 1/1/1 2/1/1 3/1/1 4/1/1
"""
PAINT = "newmtl red\nKd 1 0.5 0.25\nKa 0.125 0 0\nKs 0 0.5 0\nKe 0 0 0.75\nNs 32\nd 0.5\n"


class Geometry(ModelTest):
    def test_vertices_are_distinct_corners_in_order_of_first_use(self):
        mesh = self.read(TRIANGLE + "v 9 9 9\nvt 0 0\nvt 1 0.5 7\nf 3/1 1/1 2/1\nf 3/1 2/2 -4/-2\n")
        self.assertEqual(mesh["fvf"], "XYZ|TEX1")
        self.assertEqual(column(mesh), [[0, 1, 0], [0, 0, 0], [1, 0, 0], [1, 0, 0]])
        self.assertEqual(column(mesh, "texcoord0"), [[0, 0], [0, 0], [0, 0], [1, 0.5]])
        self.assertEqual(mesh["indices"], [0, 1, 2, 0, 3, 1])

    def test_with_no_faces_the_positions_are_the_vertices(self):
        mesh = self.read("v 1 2 3\nvn 0 0 1\nv 4 5 6 0.5\n")
        self.assertEqual(mesh["vertices"], [{"position": [1, 2, 3]}, {"position": [4, 5, 6]}])

    def test_a_face_may_come_before_its_positions(self):
        self.assertEqual(self.read("f 1 2 3\n" + TRIANGLE), self.read(TRIANGLE + "f 1 2 3\n"))

    def test_a_concave_quad_is_cut_along_its_inner_diagonal(self):
        mesh = self.read("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 4 0\nf 1 2 4\nf 1 2 3 4\nf 1 2 4\n")
        self.assertEqual(mesh["indices"], [0, 1, 2, 1, 3, 2, 1, 2, 0, 0, 1, 2])

    def test_colours(self):
        mesh = self.read("v 0 0 0 1 0 0.2\nv 1 0 0 0 1 0 0.4\n")
        self.assertEqual(column(mesh, "diffuse"), ["0xffff0033", "0x6600ff00"])
        mesh = self.read("v 0 0 0 255 128 1\n", warnings=["mesh-color-range"])
        self.assertEqual(column(mesh, "diffuse"), ["0xffff8001"])

    def test_what_only_some_corners_have_is_filled_in(self):
        text = "v 0 0 0\nv 1 0 0 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1 2//1 3\n"
        mesh = self.read(text, warnings=["mesh-partial-element"] * 2)
        self.assertEqual(column(mesh, "diffuse"), ["0xffffffff", "0xffff0000", "0xffffffff"])
        self.assertEqual(column(mesh, "normal"), [[0, 0, 0], [0, 0, 1], [0, 0, 0]])

    def test_spellings_of_numbers(self):
        mesh = self.read("v +1 1. .5\nv 1e-003 -2E2 -.25\nv 1.#QNAN -1.#IND00 -1.#INF\n")
        self.assertEqual(column(mesh), [[1, 1, 0.5], [0.001, -200, -0.25], ["nan", "nan", "-inf"]])

    def test_spellings_of_lines(self):
        clean = self.read(TRIANGLE + "f 1 2 3\n")
        for text in (
            "v 0 0 0 # origin\nv 1 0 0#x\nv 0 1 0\nf 1 2 3 # f 3 2 1",
            "v 0 0 \\\n0\nv 1\\\r\n0 0\nv 0 1 0\nf \\ \n 1 2 \\\n3",
            "# from C:\\models\\\n" + TRIANGLE + "g C:\\parts\\\nf 1 2 3",
            TRIANGLE + "g one \\\n two\no thing\ns off\nf 1// +2/ 03\n\x1a",
            TRIANGLE.upper() + "\ufeffF 1 2 3",
        ):
            with self.subTest(text):
                self.assertEqual(self.read(text), clean)

    def test_skipped_lines_are_reported(self):
        self.read("My model\n" + TRIANGLE + "f 1 2 3\nl 1 2\np 1\n", warnings=["mesh-ignored-data"] * 2)
        self.assertEqual([finding["line"] for finding in self.findings], [6, 1])


class BadGeometry(ModelTest):
    def test_each_fault_is_named_with_its_place(self):
        for line, place, cause in (
            ("v 1,5 2,5 3,5", "4:3", "decimal comma"),
            ("v 1 2 3.0f", "4:7", "'3.0f' is not a number"),
            ("v 1 2 1.#R", "4:7", "'1.#R' is not a number"),
            ("v 1 2 1e39", "4:7", "too large"),
            ("v 1 2", "4:6", "the line ends where a number should be"),
            ("v 1 2 3 4 5", "4:9", "r g b"),
            ("vn 1 2 3 4", "4:10", "only three numbers"),
            ("v1 2 3", "4:1", "not an OBJ keyword"),
            ("\u00a0v 1 2 3", "4:1", "no-break space"),
            ("1 2 3", "4:1", "not an OBJ keyword"),
            ("f 1 2", "4:3", "at least 3 corners"),
            ("f 0 1 2", "4:3", "counts from 1"),
            ("f 1 2 4", "4:3", "position 4, but the file has 3 positions"),
            ("f 1 2 4000000000", "4:3", "position 4000000000"),
            ("f 1 2 18446744073709551617", "4:7", "past the limit"),
            ("f 1//1 2//1 3//1", "4:3", "normal 1, but the file has 0 normals"),
            ("f 1 2 -4", "4:7", "past the first position"),
            ("f 1 2 3.5", "4:7", "not a face's corner"),
            ("f 1 2 3/1/1/1", "4:7", "not a face's corner"),
        ):
            with self.subTest(line):
                self.assert_refused(TRIANGLE + line + "\n", f"model.obj:{place}", cause)

    def test_the_first_fault_of_a_large_file_is_the_one_reported(self):
        faces = "f 1 2 3 1\r\n" * 60_000
        self.assert_refused(TRIANGLE + faces + "f 1 2 7\n" + faces + "f 1 2 8\n", "model.obj:60004:", "position 7")
        self.assert_refused(TRIANGLE + faces + "v x\n" + faces + "v y\n", "model.obj:60004:3", "'x'")

    def test_files_that_hold_no_model(self):
        self.assert_refused("", "no vertices")
        self.assert_refused("# nothing\n", "no vertices")
        self.assert_refused(TRIANGLE.encode("utf-16-le"), "UTF-16")
        self.assert_refused(TRIANGLE + "\0" * 2_000_000, "unfinished download")

    def test_a_concave_polygon_past_the_limit(self):
        count = 100_002
        points = (cmath.rect(1 + i % 2, math.tau * i / count) for i in range(count))
        star = "".join(f"v {point.real:.6f} {point.imag:.6f} 0\n" for point in points)
        face = "f " + " ".join(str(i + 1) for i in range(count))
        self.assert_refused(star + face, f"model.obj:{count + 1}:", "100002 corners", "limit is 100000")


class Materials(ModelTest):
    def material(self, text, **options):
        self.write("paint.mtl", text)
        return self.read(QUAD, **options)["subsets"][0]["material"]

    def test_the_fields_of_a_material(self):
        expected = {
            "diffuse": [1, 0.5, 0.25, 0.5],
            "ambient": [0.125, 0, 0, 1],
            "specular": [0, 0.5, 0, 1],
            "emissive": [0, 0, 0.75, 1],
            "power": 32,
        }
        self.assertEqual(self.material(PAINT), expected)

    def test_spellings_of_the_diffuse_colour(self):
        for lines, diffuse in (
            ("Kd 0.5", [0.5, 0.5, 0.5, 1]),
            ("\tkd +1 \\\n .5 0. # orange\nTr 0.25", [1, 0.5, 0, 0.75]),
            ("d -halo 0.5\nTr 0.25\nKd 1 0 0\nmap_Kd red.png", [1, 0, 0, 0.5]),
            ("map_Kd red.png", [1, 1, 1, 1]),
            ("Kd 1 0 0\nnewmtl red\nKd 0 1 0", [1, 0, 0, 1]),
        ):
            with self.subTest(lines):
                self.assertEqual(self.material("newmtl red # the first\n" + lines)["diffuse"], diffuse)

    def test_a_colour_that_is_not_rgb_is_reported(self):
        self.material("newmtl red\nKd spectral red.rfl\n", warnings=["mesh-ignored-data"])

    def test_bad_numbers_are_refused(self):
        for line, cause in (("Ns abc", "'abc'"), ("Kd 0,5", "comma"), ("Kd 1 1", "or three"), ("d nan", "finite")):
            with self.subTest(line):
                self.write("paint.mtl", f"newmtl red\n{line}\n")
                self.assert_refused(QUAD, "paint.mtl:2:", cause)

    def test_a_damaged_keyword_is_refused(self):
        for line in ("Kd0.5", "Kd\u00a00.5", "\u00a0newmtl blue"):
            with self.subTest(line):
                self.write("paint.mtl", f"newmtl red\n{line}\n".encode())
                self.assert_refused(QUAD, "paint.mtl:2:1", "not an MTL keyword")

    def test_libraries_may_be_joined_with_their_byte_order_marks(self):
        self.assertEqual(self.material("\ufeffnewmtl blue\n\ufeffnewmtl red\nKd 1 0 0")["diffuse"], [1, 0, 0, 1])

    def test_each_run_of_a_material_is_a_subset_and_splits_vertices(self):
        self.write("paint.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 1 0\n")
        uses = "".join(f"usemtl Material #{n}\nf 1 2 3\n" for n in (1, 1, 2, 1))
        mesh = self.read("mtllib paint.mtl\n" + TRIANGLE + uses)
        self.assertEqual(mesh["indices"], [0, 1, 2, 0, 1, 2, 3, 4, 5, 0, 1, 2])
        ranges = [(subset["name"], subset["first_index"], subset["index_count"]) for subset in mesh["subsets"]]
        self.assertEqual(ranges, [("Material #1", 0, 6), ("Material #2", 6, 3), ("Material #1", 9, 3)])
        self.assertEqual([subset["material"]["diffuse"][0] for subset in mesh["subsets"]], [1, 0, 1])

    def test_resaved_files_give_the_same_mesh(self):
        self.write("paint.mtl", PAINT)
        clean = self.read(QUAD)
        for how, text in resaved(QUAD).items():
            with self.subTest(how):
                self.write("paint.mtl", resaved(PAINT)[how])
                self.assertEqual(self.read(text), clean)

    def test_ways_to_name_a_library(self):
        self.write("paint.mtl", PAINT)
        clean = self.read(QUAD)
        self.write("My Parts/grün 1.mtl", PAINT)
        self.write("other.mtl", "newmtl blue\n")
        for name in (
            "My Parts/grün 1.mtl",
            ".\\my parts\\Grün 1.MTL",
            '"My Parts/grün 1.mtl"',
            "other.mtl My Parts/grün 1.mtl # two",
            "C:\\Users\\artist\\paint.mtl",
        ):
            with self.subTest(name):
                self.assertEqual(self.read(QUAD.replace("paint.mtl", name)), clean)

    def test_what_is_missing_is_a_warning(self):
        self.read(QUAD, warnings=["obj-missing-mtl"])
        self.write("paint.mtl", PAINT.replace("red", "Red"))
        self.read(QUAD, warnings=["obj-unknown-material"])
        self.assertEqual((self.findings[0]["line"], self.findings[0]["help"]), (8, "did you mean 'Red'?"))

    @unittest.skipUnless(hasattr(os, "mkfifo"), "needs named pipes")
    def test_a_library_must_be_a_regular_file(self):
        os.mkfifo(self.dir / "paint.mtl")
        self.assert_refused(QUAD, "'paint.mtl' is not a regular file")
