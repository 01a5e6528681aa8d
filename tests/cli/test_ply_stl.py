"""PLY and STL, in each encoding."""

import random
import struct

from models import TRIANGLE, ModelTest, column, resaved

CODES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I", "float": "f", "double": "d"}
ORDERS = {"ascii": None, "binary_little_endian": "<", "binary_big_endian": ">"}
XYZ = ["float x", "float y", "float z"]
CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
INDICES = ["list uchar int vertex_indices"]


def ply(encoding, **elements):
    """Each element is (properties, rows)."""
    header, body = f"ply\nformat {encoding} 1.0\ncomment made for a test\n", []
    for name, (properties, rows) in elements.items():
        header += f"element {name} {len(rows)}\n" + "".join(f"property {text}\n" for text in properties)
        for row in rows:
            codes, values = "", []
            for words, value in zip(map(str.split, properties), row):
                is_list = words[0] == "list"
                codes += CODES[words[1]] + CODES[words[2]] * len(value) if is_list else CODES[words[0]]
                values += [len(value), *value] if is_list else [value]
            order = ORDERS[encoding]
            body.append(struct.pack(order + codes, *values) if order else (" ".join(map(str, values)) + "\n").encode())
    return (header + "end_header\n").encode() + b"".join(body)


def triangle_ply(encoding, face=(0, 1, 2)):
    return ply(encoding, vertex=(XYZ, CORNERS), face=(INDICES, [[face]]))


class Ply(ModelTest):
    name = "model.PLY"

    def test_any_encoding_order_and_type(self):
        properties = ["uchar blue", "double z", "float t", "list uchar short notes", "char x", "ushort green"]
        properties += ["short y", "float nz", "int nx", "uint ny", "uchar red", "float confidence", "float s"]
        rows = [(1, 0.5, 0.25, [7] * i, -i, 65535, -300, 1, -2, 3, 16, 9, 0.75) for i in range(3)]
        for encoding in ORDERS:
            with self.subTest(encoding):
                faces = (["uchar flags", "list int ushort vertex_index"], [(5, (2, 1, 0))])
                mesh = self.read(ply(encoding, camera=(["int a"], [[1]]), face=faces, vertex=(properties, rows)))
                shared = {"normal": [-2, 3, 1], "diffuse": "0xff10ff01", "texcoord0": [0.75, 0.25]}
                self.assertEqual(mesh["vertices"], [{"position": [-i, -300, 0.5], **shared} for i in range(3)])
                self.assertEqual(mesh["indices"], [2, 1, 0])

    def test_a_large_file_is_the_same_in_each_encoding(self):
        rng = random.Random(1)
        points = [[rng.randrange(-4000, 4000) / 16 for _ in "xyz"] for _ in range(12_000)]
        faces = [[rng.sample(range(len(points)), 3)] for _ in range(20_000)]
        for encoding in ORDERS:
            mesh = self.read(ply(encoding, vertex=(XYZ, points), face=(INDICES, faces)))
            self.assertTrue(column(mesh) == points, encoding)
            self.assertTrue(mesh["indices"] == [index for face, in faces for index in face], encoding)

    def test_a_point_cloud_with_real_colours(self):
        properties = XYZ + ["float red", "float green", "float blue", "float alpha"]
        mesh = self.read(ply("ascii", vertex=(properties, [(1, 2, 3, 1, 0.2, 0, 0.4)]), face=(INDICES, [])))
        self.assertEqual(mesh["vertices"], [{"position": [1, 2, 3], "diffuse": "0x66ff3300"}])

    def test_a_lone_letter_is_not_part_of_a_colour_or_a_texcoord(self):
        properties = XYZ + ["uchar red", "uchar green", "uchar blue", "float u", "float v", "float r", "double t"]
        row = (1, 2, 3, 255, 16, 0, 0.25, 0.5, 0.01, 1e300)
        mesh = self.read(ply("binary_little_endian", vertex=(properties, [row])))
        self.assertEqual(mesh["vertices"], [{"position": [1, 2, 3], "diffuse": "0xffff1000", "texcoord0": [0.25, 0.5]}])

    def test_a_double_must_fit_a_float(self):
        for encoding in ORDERS:
            self.assert_refused(ply(encoding, vertex=(["double x", *XYZ[1:]], [(1e39, 0, 0)])), "too large")

    def test_concave_faces_and_strips(self):
        dart = (XYZ, [(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 4, 0)])
        mesh = self.read(ply("ascii", vertex=dart, face=(INDICES, [[(0, 1, 2, 3)]])))
        self.assertEqual(mesh["indices"], [1, 2, 3, 1, 3, 0])
        mesh = self.read(ply("ascii", vertex=dart, tristrips=(INDICES, [[(0, 1, 2, 3, -1, 3, 1, 0, -1)]])))
        self.assertEqual(mesh["indices"], [0, 1, 2, 1, 3, 2, 3, 1, 0])

    def test_binary_rows_may_start_with_a_line_feed(self):
        data = ply("binary_little_endian", vertex=(["uchar x", "uchar y", "uchar z"], [(10, 13, 32)]))
        header, rows = data[:-3], data[-3:]
        for end in (b"\n", b"\r\n", b"\r"):
            self.assertEqual(column(self.read(header.replace(b"\n", end) + rows)), [[10, 13, 32]])

    def test_resaved_files_give_the_same_mesh(self):
        text = triangle_ply("ascii").decode()
        clean = self.read(text)
        variants = {**resaved(text), "long header": text.replace("comment", "comment padding\n" * 500 + "comment")}
        for how, content in variants.items():
            with self.subTest(how):
                self.assertEqual(self.read(content), clean)

    def test_what_is_skipped_is_reported(self):
        self.read(triangle_ply("binary_big_endian") + b"more", warnings=["mesh-ignored-data"])
        for other in ({"polygon": (INDICES, [[(0, 1, 2)]])}, {"edge": (["int vertex1", "int vertex2"], [(0, 1)])}):
            self.read(ply("ascii", vertex=(XYZ, CORNERS), **other), warnings=["mesh-ignored-data"])
        faces = (INDICES + ["list uchar float texcoord"], [((0, 1, 2), [0] * 6)])
        self.read(ply("ascii", vertex=(XYZ, CORNERS), face=faces), warnings=["mesh-ignored-data"])

    def test_each_fault_is_named(self):
        text = triangle_ply("ascii").decode()
        for old, new, *phrases in (
            ("ply\n", "", "does not start with 'ply'"),
            ("ascii", "utf8", ":2:8", "not a PLY format"),
            ("float y", "real y", ":6:10", "not a PLY type"),
            ("float y", "float w", "x, y and z"),
            ("vertex 3", "vertex -3", ":4:16", "not a count"),
            ("vertex 3", "vertex 4000000000", ":4:16", "cannot hold 4000000000 rows"),
            ("vertex_indices", "corners", "no list named vertex_indices"),
            ("end_header", "", "no 'end_header'"),
            ("1 0 0\n", "1 0\n", ":12:1", "too few"),
            ("1 0 0\n", "1 0 0 0\n", ":12:1", "too many"),
            ("1 0 0\n", "1,5 0 0\n", ":12:1", "comma"),
            ("3 0 1 2", "3 0 1 3", ":14:1", "vertex 3"),
            ("3 0 1 2", "3 0 1 1.5", "vertex 1.5"),
            ("3 0 1 2", "2 0 1", "at least 3 corners"),
            ("3 0 1 2", "4000000000 0 1 2", "too few"),
            ("3 0 1 2", "3 0 1 2\n3 2 1 0", ":15:1", "more rows"),
            ("face 1", "face 2", "cut off", "1 of these 2 rows"),
        ):
            with self.subTest(new):
                self.assert_refused(text.replace(old, new), *phrases)
        self.assert_refused(triangle_ply("binary_little_endian", (0, 1, -1)), "vertex -1", "row 0 of 'face', at byte")
        self.assert_refused(triangle_ply("binary_little_endian")[:-1], "cut off")


FACET = "facet normal 0 0.5 -1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
SOLID = f"solid my part\n{FACET * 2}endsolid my part\n"


def binary_stl(facets, header=b"", count=None):
    record = struct.pack("<12fH", 0, 0.5, -1, *sum(CORNERS, ()), 0x7FFF)
    return struct.pack("<80sI", header, facets if count is None else count) + record * facets


class Stl(ModelTest):
    name = "model.stl"

    def test_facets_are_not_welded_and_keep_their_normals(self):
        mesh = self.read(SOLID)
        self.assertEqual(mesh["vertices"], [{"position": list(at), "normal": [0, 0.5, -1]} for at in CORNERS * 2])
        self.assertEqual(mesh["indices"], list(range(6)))

    def test_a_zero_normal_follows_the_winding(self):
        self.assertEqual(column(self.read(SOLID.replace("0 0.5 -1", "0 0 0")), "normal"), [[0, 0, 1]] * 6)

    def test_every_form_gives_the_same_mesh(self):
        clean = self.read(SOLID)
        variants = {
            **resaved(SOLID),
            "upper case": SOLID.upper(),
            "two solids": f"solid\n{FACET}endsolid\n" * 2,
            "two files joined": f"\ufeffsolid\n{FACET}endsolid\n".encode() * 2,
            "a facet to a line": SOLID.replace(FACET, FACET.replace("\n", " ") + "\n"),
            "split keywords": SOLID.replace("end", "end "),
            "binary": binary_stl(2),
            "binary that starts as text does": binary_stl(2, b"solid part\n".ljust(80)),
        }
        for how, content in variants.items():
            with self.subTest(how):
                self.assertEqual(self.read(content), clean)

    def test_large_files(self):
        expected = [list(at) for at in CORNERS] * 8000
        for content in (binary_stl(8000), f"solid\n{FACET * 8000}endsolid"):
            self.assertTrue(column(self.read(content)) == expected)

    def test_bytes_after_the_facets_are_reported(self):
        self.read(binary_stl(2, count=1), warnings=["mesh-ignored-data"])

    def test_each_fault_is_named(self):
        for content, *phrases in (
            (SOLID.replace("vertex 1 0 0\n", ""), ":6:1", "exactly three vertices"),
            (SOLID.replace("endloop", "vertex 1 1 1\nendloop"), ":7:1", "expected 'endloop'"),
            (SOLID.replace("0.5", "0,5"), ":2:16", "comma"),
            (SOLID.replace("outer", "inner"), ":3:1", "'inner' is not an STL keyword"),
            ("solid\n" + FACET, "cut off", "endsolid"),
            ("solid\nendsolid\n", "no vertices"),
            ("", "no vertices"),
            (binary_stl(2, b"solid")[:-1], "cut off", "2 facets takes 184 bytes"),
            (binary_stl(2, count=0xFFFFFFFF), "cut off", "4294967295 facets"),
        ):
            with self.subTest(phrases):
                self.assert_refused(content, *phrases)


class AcrossFormats(ModelTest):
    def test_one_model_gives_one_dump(self):
        models = {"a.obj": TRIANGLE + "f 1 2 3", "b.ply": triangle_ply("binary_big_endian"), "c.stl": binary_stl(1)}
        dumps = set()
        for name, content in models.items():
            options = ("--fit", "--flip-z", "--set", "render_states.LIGHTING=false", "-f", "raw", "-o", "-")
            dumps.add(self.vbproc("process", self.write(name, content), *options, text=False).stdout)
        self.assertEqual([len(dump) for dump in dumps], [3 * 16])
