"""The dump formats, through `vbproc inspect`: against docs/dumps.md, and as other programs save them."""

import csv
import io
import json
import shutil
import struct

from harness import ROOT, ProgramTest

STORED = ROOT / "tests" / "stored"


def read_vbd(data):
    """An independent reader, from the tables of docs/dumps.md."""
    magic, version, start, count, stride, fvf, elements = struct.unpack_from("<8sIIQIII", data)
    assert (magic, version, start % 16) == (b"\x89VBD\r\n\x1a\n", 1, 0)
    vbd = {"fvf": fvf, "elements": [struct.unpack_from("<IBBBx", data, 40 + 8 * i) for i in range(elements)]}
    at = start + count * stride
    vbd["vertices"] = data[start:at]
    while at < len(data):
        tag, size = struct.unpack_from("<4s4xQ", data, at)
        vbd[tag.decode()] = data[at + 16:at + 16 + size]
        at += 16 + size
    return vbd


def section(tag, body):
    return struct.pack("<4s4xQ", tag, len(body)) + body


# What the files under tests/stored hold.
DUMP_VERTICES = b"".join(struct.pack("<4fI2f", *vertex) for vertex in [
    (320, 120, 0.5, 0.25, 0xFFFF8000, 0, 1), (480.5, 360, 0.75, 0.125, 0x80102030, 0.1, -0.0),
    (-3, 1, 0.5, 2, 0, float("inf"), float("nan"))])
DUMP_ELEMENTS = [(0, 3, 9, 0), (16, 4, 10, 0), (20, 1, 5, 0)]
DUMP_SECTIONS = {
    "CLIP": struct.pack("<3H", 0, 0, 1), "INDX": struct.pack("<3I", 0, 2, 1), "TEXI": struct.pack("<2i", 0, -1),
    "VIEW": struct.pack("<4I2f", 0, 0, 640, 480, 0, 1), "FOGC": struct.pack("<I", 0xFF405060),
    "TOTL": struct.pack("<QQIHH4f", 3, 3, 1, 1, 0, 320, 120, 480.5, 360)}
MESH_VERTICES = b"".join(struct.pack("<3f4B2eI", x, y, 0, bone, 0, 0, 0, x, y, 0xDEADBEEF)
                         for x, y, bone in [(0, 0, 0), (1, 0, 0), (0, 0.5, 1)])
MESH_ELEMENTS = [(0, 2, 0, 0), (12, 5, 2, 0), (16, 15, 5, 0)]
MESH_SECTIONS = {
    "INDX": struct.pack("<3I", 0, 1, 2),
    "SUBS": struct.pack("<QQI17fI", 0, 3, 1, 1, 0.5, 0.25, 1, *[0] * 4, 1, 1, 1, 1, *[0] * 4, 16, 4) + b"gold",
    "BONE": b"".join(struct.pack("<16fI", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1, len(name)) + name
                     for y, name in [(0, b"hip"), (-2, b"knee")]),
    "TOTL": struct.pack("<QQI20x", 3, 3, 0)}


class DumpTest(ProgramTest):
    def converted(self, name, form, *options):
        return self.vbproc("inspect", name, "-f", form, *options, text=False).stdout

    def refusal(self, name, content, *options):
        """The first line of the error, and its help."""
        lines = self.vbproc("inspect", self.write(name, content), *options, status=2).stderr.splitlines()
        return "\n".join([lines[0], *(line for line in lines if line.startswith("help:"))])


class StoredDumps(DumpTest):
    def test_every_format_of_version_1_still_opens(self):
        dump = {"fvf": 0x144, "elements": DUMP_ELEMENTS, "vertices": DUMP_VERTICES, **DUMP_SECTIONS}
        mesh = {"fvf": 0, "elements": MESH_ELEMENTS, "vertices": MESH_VERTICES, **MESH_SECTIONS}
        for stem, expected in [("dump", dump), ("mesh", mesh)]:
            for form in ["vbd", "json", "csv"]:
                with self.subTest(stem=stem, form=form):
                    found = read_vbd(self.converted(STORED / "v1" / f"{stem}.{form}", "vbd"))
                    kept = {"fvf", "elements", "vertices", "CLIP"} if form == "csv" else {*expected, *found}
                    self.assertEqual({key: found.get(key) for key in kept}, {key: expected.get(key) for key in kept})

    def test_the_manifest_and_the_state_of_version_1_mean_the_same(self):
        shutil.copytree(STORED / "v1", self.dir / "v1")
        self.vbproc("process", "--manifest", "v1/manifest.json", "-f", "json")
        # Both vertices lie 2 before the camera: half the depth range, and a fog factor of 6/8. The light adds 0x33 red.
        both = {"psize": 0, "diffuse": "0xff666699", "specular": "0xbf000000"}
        self.assertEqual(json.loads((self.dir / "v1" / "out" / "mesh.json").read_bytes())["vertices"], [
            {**both, "position": [10 + 1.5 * 100, 20 + 50, 0.5, 1], "texcoord0": [1.25, 0.5], "clip": 0x40},
            {**both, "position": [10 + 100, 20 + 0.75 * 50, 0.5, 1], "texcoord0": [0.25, 1], "clip": 0}])


class Vbd(DumpTest):
    def setUp(self):
        super().setUp()
        self.whole = (STORED / "v1" / "dump.vbd").read_bytes()

    def test_an_unknown_section_is_skipped(self):
        totals = self.whole.rindex(b"TOTL")
        self.write("new.vbd", self.whole[:totals] + section(b"NEXT", b"12345") + self.whole[totals:])
        self.assertEqual(self.converted("new.vbd", "vbd"), self.whole)

    def test_what_is_wrong_is_named(self):
        def patched(at, data):
            return self.whole[:at] + data + self.whole[at + len(data):]

        for content, words in [
            (patched(8, b"\2"), "version 2 of the vbd format"),
            (patched(16, struct.pack("<Q", 2**32 - 1)), "cut off"),
            (patched(16, struct.pack("<Q", 2**60)), "the limit is 4294967295"),
            (patched(self.whole.index(b"INDX") + 16, b"\3"), "is 3, but the mesh has 3 vertices"),
            (self.whole.replace(b"\r\n", b"\n"), "copied as text"),
            (self.whole + b"\0", "goes on after the totals"),
            (DUMP_VERTICES, "not a vbd file"),
            (b"", "the file is empty"),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.refusal("bad.vbd", content))

    def test_a_file_with_no_extension_is_known_by_its_bytes(self):
        for form in ["vbd", "json", "csv"]:
            self.write("piped", (STORED / "v1" / f"dump.{form}").read_bytes())
            self.assertEqual(self.converted("piped", "raw"), DUMP_VERTICES)


class Json(DumpTest):
    def test_other_parsers_read_what_we_write(self):
        dump = json.loads(self.converted(STORED / "v1" / "dump.vbd", "json"), parse_constant=self.fail)
        self.assertEqual(dump["vertices"][1], {
            "position": [480.5, 360, 0.75, 0.125], "diffuse": "0x80102030", "texcoord0": [0.1, 0], "clip": 0})
        self.assertEqual(dump["vertices"][2]["texcoord0"], ["inf", "nan"])
        self.assertEqual((dump["fvf"], dump["fvf_code"], dump["stride"]), ("XYZRHW|DIFFUSE|TEX1", 324, 28))

    def test_it_reads_the_same_however_it_was_saved(self):
        dump = json.loads((STORED / "v1" / "dump.json").read_text())
        plain = json.dumps(dump, indent=1)
        for text in [
            json.dumps(dump, sort_keys=True, separators=(",", ":")),
            json.dumps(dict(reversed(dump.items())), indent="\t").replace("\n", "\r\n"),
            plain.encode("utf-16"), plain.encode("utf-8-sig"),
            plain.replace("\n", ' // "[ \n').replace(": ", ": /* ], */"),
            plain.replace("position", "Position").replace("vertices", "VERTICES"),
        ]:
            self.assertEqual(self.converted(self.write("saved.json", text), "vbd"),
                             (STORED / "v1" / "dump.vbd").read_bytes())

    def test_the_keys_imply_the_fvf(self):
        for keys, code in [
            ({"texcoord1": [1], "texcoord0": [1, 2, 3], "normal": [0, 0, 1]}, 0xD0212),
            ({"blend_indices": [1, 2, 3, 4], "blend_weights": [0.5, 0.5], "psize": 2}, 0x102A),
            ({"position": [0, 0, 0, 1], "specular": 0}, 0x84),
            ({"position1": [0, 0, 0]}, None),
        ]:
            self.write("m.json", {"vertices": [{"position": [0, 0, 0], **keys}]})
            self.assertEqual(self.report("inspect", "m.json")["fvf_code"], code)

    def test_a_colour_is_spelled_as_in_a_state(self):
        colours = ["0xFFFF8000", 0xFFFF8000, [1, 0.5, 0], [1, 0.5, 0, 1]]
        self.write("m.json", {"vertices": [{"position": [0, 0, 0], "diffuse": c} for c in colours]})
        self.assertEqual(self.converted("m.json", "raw"), struct.pack("<12xI", 0xFFFF8000) * 4)

    def test_a_slip_in_the_syntax_has_its_line_and_a_remedy(self):
        for slip in ["1.0f]}", "3,]}", "3],}", "3]},", ".5]}", "1.]}", "+1]}", "01]}", "NaN]}", "0x1]}", "3]", "3 4]}"]:
            with self.subTest(slip):
                text = self.refusal("m.json", '{"vertices": [{"position": [0, 0, 0]},\n{"position": [1, 2, %s]}' % slip)
                self.assertRegex(text, r"^m\.json:2:\d+: error: .*\nhelp: ")

    def test_a_mistake_in_a_vertex_has_its_place(self):
        for second, expected in [
            ('{"position": [1, 2]}', "2:14: error: 'position' needs 3 numbers, not 2"),
            ('{"position": [1, 2, 3, 4]}', "2:14: error: 'position' needs 3 numbers, not 4"),
            ('{"position": [1, null, 3]}', "2:18: error: 'position' needs a number that fits a float here, not 'null'"),
            ('{"position": [1, 1e39, 3]}', "2:18: error: 'position' needs a number that fits a float here, not '1e39'"),
            ('{"positon": [1, 2, 3]}', "2:3: error: 'positon' is not a key of a vertex\nhelp: did you mean 'position'"),
            ('{"position": [1, 2, 3], "position": [1, 2, 3]}', "2:26: error: the vertex has 'position' twice"),
            ('{"position": [1, 2, 3], "psize": 1}', "2:26: error: this vertex has 'psize', but the mesh's layout has"),
            ("{}", "2:1: error: this vertex has no 'position'"),
            ("[1, 2, 3]", '2:1: error: each item of "vertices" must be an object'),
        ]:
            self.assertIn(expected, self.refusal("m.json", '{"vertices": [{"position": [0, 0, 0]},\n%s]}' % second))

    def test_a_mistake_around_the_vertices_is_named(self):
        for members, words in [
            ({"indices": [0, 0, 1]}, "the index is 1, but the mesh has 1 vertex"),
            ({"indices": [0, 0, -1]}, "an index is a whole number from 0"),
            ({"indices": [0, 0, 0.5]}, "an index is a whole number from 0"),
            ({"indices": [[0, 0, 0]]}, "one flat list"),
            ({"indices": [0, 0]}, "2 indices are no whole number of triangles"),
            ({"indicies": [0, 0, 0]}, "did you mean"),
            ({"fvf": "XYZ|NORMAL"}, "this vertex has no 'normal'"),
            ({"fvf": "XYZ", "fvf_code": 4}, "remove one of them"),
            ({"stride": 4_000_000_000}, "too short for a stride"),
            ({"stride": 8}, "the stride is 8 bytes, but a vertex needs 12"),
            ({"subsets": [{"first_index": 0, "index_count": 3}]}, "subset 0 takes 3 indices"),
            ({"vertices": []}, "the mesh has no vertices"),
            ({"vertices": [{"position": [0, 0, 0], "diffuse": [255, 0, 0]}]}, "divide bytes by 255"),
            ({"vertices": [{"position": [0, 0, 0], "texcoord8": [0, 0]}]}, "limit of 8 sets"),
        ]:
            self.assertIn(words, self.refusal("m.json", {"vertices": [{"position": [0, 0, 0]}], **members}))
        self.assertIn("a render state, not a mesh", self.refusal("m.json", {"render_states": {}}))
        self.assertIn("256", self.refusal("m.json", '{"vertices": ' + "[" * 100_000 + "]" * 100_000 + "}"))


class Csv(DumpTest):
    ROWS = [["x", "y", "z", "diffuse", "u0", "v0"], ["1.5", "-2", "1e-05", "0xff102030", "0.125", "1"],
            ["1234.5", "0", "3", "0x00000001", "0", "0.75"]]
    BYTES = struct.pack("<3fI2f3fI2f", 1.5, -2, 1e-5, 0xFF102030, 0.125, 1, 1234.5, 0, 3, 1, 0, 0.75)

    @staticmethod
    def saved(rows, **dialect):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(rows)
        return text.getvalue()

    def test_what_we_write(self):
        self.write("m.raw", self.BYTES)
        self.assertEqual(self.converted("m.raw", "csv", "--src-fvf", "0x142").decode(),
                         self.saved(self.ROWS, lineterminator="\n"))

    def test_a_spreadsheet_changes_nothing(self):
        head, *body = self.ROWS
        commas = [[cell.replace(".", ",") for cell in row] for row in self.ROWS]
        for name, text in {
            "semicolons": self.saved(commas, delimiter=";"),
            "quoted decimal commas": self.saved(commas),
            "quotes": self.saved(self.ROWS, quoting=csv.QUOTE_ALL),
            "unicode text": self.saved(self.ROWS, delimiter="\t").encode("utf-16"),
            "mark": self.saved(self.ROWS).encode("utf-8-sig"),
            "classic Mac": self.saved(self.ROWS, lineterminator="\r").rstrip(),
            "reordered": self.saved(row[::-1] for row in self.ROWS),
            "upper case": self.saved(self.ROWS).upper(),
            "title": self.saved([["Export of x, y and z", "", ""], [], *self.ROWS]),
            "separator line": "sep=;\n" + self.saved(self.ROWS, delimiter=";"),
            "empty rows": self.saved([head, [""] * 6, body[0], [], body[1], [""] * 6]),
            "empty columns": self.saved([["", *row, "", ""] for row in self.ROWS]),
            "row numbers": self.saved([[number, *row] for number, row in zip(["", 0, 1], self.ROWS)]),
            "spaces": self.saved(self.ROWS).replace(",", " , "),
            "C numbers": self.saved(self.ROWS).replace("0.125", "+.125").replace("-2", "-2.").replace("e-05", "E-005"),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.converted(self.write("m.csv", text), "raw"), self.BYTES)

    def test_a_column_of_notes_is_ignored_with_a_warning(self):
        self.write("m.csv", 'x (m),Notes (mine),y (m),z (m)\n1,"see 2, 3",4,5\n')
        report = self.report("inspect", "m.csv")
        self.assertEqual(report["bounds"], [[1, 4, 5]] * 2)
        self.assertEqual([(f["rule"], f["line"], f["column"]) for f in report["findings"]],
                         [("csv-unknown-column", 1, 7)])

    def test_what_is_ambiguous_or_wrong_is_named(self):
        for text, expected in [
            ("x,y,z\n1,5,2,5,3,5\n", "2:7: error: the row has more cells than the header has names\nhelp: if the num"),
            ('x,y,z\n"1,234",2,3\n', "2:2: error: the comma in '1,234' may mark decimals or group thousands"),
            ("x;y;z\n1.234;2,5;3\n", "2:7: error: '2,5' has a comma, but '1.234' on line 2 has a point"),
            ("x;y;z\n1.234,5;2;3\n", "help: save the numbers without thousands separators"),
            ("x,y,z\n1,,3\n", "2:3: error: the column 'y' holds a number that fits a float, but this cell is empty"),
            ("x,y,z\n1,2\n", "2:1: error: the row ends before the column 'z'"),
            ("x,y,z\n" + "1,2,3\n" * 60_000 + "1,2,05-Jan\n", "60002:5: error: the column 'z' holds"),
            ("x,y,z,nx,ny\n", "the column 'nz' is missing"),
            ("x,y,z,X\n", "1:7: error: the column 'X' is there twice"),
            ("x,y,z,difuse\n", "did you mean 'diffuse'?"),
            ("1,2,3\n", "no row names the columns x, y and z"),
        ]:
            self.assertIn(expected, self.refusal("m.csv", text))


class Raw(DumpTest):
    def test_the_last_vertex_needs_no_padding(self):
        self.write("m.bin", b"head" + struct.pack("<3f4x3f", 1, 2, 3, 4, 5, 6))
        report = self.report("inspect", "m.bin", "--src-fvf", "XYZ", "--stride", 16, "--offset", 4)
        self.assertEqual((report["bounds"], report["findings"]), ([[1, 2, 3], [4, 5, 6]], []))

    def test_leftover_bytes_name_the_strides_that_fit(self):
        self.write("m.raw", bytes(36 * 7))
        (finding,) = self.report("inspect", "m.raw", "--src-fvf", "0x112")["findings"]
        self.assertEqual((finding["rule"], finding["message"], finding["notes"]), (
            "raw-leftover-bytes", "28 bytes are left over after 7 vertices of 32 bytes",
            ["252 bytes fit a stride of 12 (21 vertices), 28 (9 vertices), 36 (7 vertices), 84 (3 vertices) or "
             "252 (1 vertex)"]))
        self.vbproc("inspect", "m.raw", "--src-fvf", "0x112", "--strict", "-o", "m.vbd", status=1)
        self.assertFalse((self.dir / "m.vbd").exists())

    def test_an_index_buffer_goes_in_and_out(self):
        self.write("m.raw", bytes(12 * 70_000))
        for indices, given, written in [([0, 1, 65535], "H", "H"), ([0, 1, 65535], "I", "H"),
                                        ([1, 65536, 2], "I", "I")]:
            self.write("m.idx", struct.pack(f"<3{given}", *indices))
            self.vbproc("inspect", "m.raw", "--src-fvf", "XYZ", "--indices", "m.idx", "-o", "m.vbd", "--force",
                        *(["--index-size", 32] if given == "I" else []))
            self.vbproc("inspect", "m.vbd", "-o", "out.raw", "--write-indices")
            self.assertEqual((self.dir / "out.ib").read_bytes(), struct.pack(f"<3{written}", *indices))
        done = self.vbproc("inspect", "m.vbd", "-o", "new.raw", "--write-indices", "--index-size", 16, status=2)
        self.assertIn("the index 65536 does not fit 16 bits", done.stderr)
        self.assertEqual(list(self.dir.glob("*new*")), [])

    def test_a_bad_index_buffer_is_named(self):
        for indices, words in [
            (struct.pack("<3H", 0, 1, 3), "the index at byte 4 is 3, but the mesh has 3 vertices"),
            (struct.pack("<4H", 0, 1, 2, 0), "no whole number of triangles"),
            (struct.pack("<3I", 0, 1, 2), "give --index-size 32"),
        ]:
            self.write("m.ib", indices)
            self.assertIn(words, self.refusal("m.raw", bytes(36), "--src-fvf", "XYZ", "--indices", "m.ib"))


class OtherFiles(DumpTest):
    def test_what_is_not_read_is_named(self):
        pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 12345\n"
        for name, content, words in [
            ("m.obj", pointer, "Git LFS pointer"), ("m.glb", pointer, "Git LFS pointer"),
            ("m.raw", pointer, "Git LFS pointer"), ("m.obj", pointer.replace("\n", "\r\n"), "Git LFS pointer"),
            ("m.FBX", "?", "an FBX model"), ("m.x", b"Kaydara FBX Binary  \0", "an FBX model"),
            ("m.dae", "<?xml?>", "a COLLADA model"), ("m.csv", b"PK\3\4", "save the sheet as CSV"),
            ("m.txt", "3 vertices", "cannot be read again"), ("m.raw", bytes(12), "--src-fvf"),
            ("m.xyz", b"\xff\xfe\0", "'.xyz' is not the extension of a mesh format"),
        ]:
            with self.subTest(name=name, words=words):
                self.assertIn(words, self.refusal(name, content))
        self.write("assets/m.vbd", pointer)
        self.assertIn("Git LFS pointer", self.vbproc("process", "assets", status=2).stderr)
