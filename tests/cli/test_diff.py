"""`vbproc diff`."""

import copy
import json
import struct
from xml.etree import ElementTree

from harness import ProgramTest

DUMP = {
    "fvf": "XYZRHW|DIFFUSE|TEX1", "texcoord_index": [0], "indices": [0, 1, 2],
    "vertices": [
        {"position": [100, 50, 0.5, 0.25], "diffuse": "0xff102030", "texcoord0": [0, 0.25], "clip": 0},
        {"position": [300, 60, 0.25, 0.5], "diffuse": "0xff405060", "texcoord0": [1, 0], "clip": 0},
        {"position": [200, 400, 0.75, 1], "diffuse": "0x80808080", "texcoord0": [0.5, 1], "clip": 0},
    ],
}


def edited(key, change, only=None, dump=DUMP):
    """A copy with `change` applied to one key of every vertex, or of one."""
    dump = copy.deepcopy(dump)
    for number, vertex in enumerate(dump["vertices"]):
        if only in (None, number):
            vertex[key] = change(vertex[key])
    return dump


def moved(*offsets, only=None):
    return edited("position", lambda position: [a + b for a, b in zip(position, [*offsets, 0, 0, 0])], only)


def raw_of(dump):
    return b"".join(struct.pack("<4fI2f", *v["position"], int(v["diffuse"], 16), *v["texcoord0"])
                    for v in dump["vertices"])


class DiffTest(ProgramTest):
    def files(self, b, a=DUMP):
        return self.write("a.json", a), self.write("b.json", b)

    def text(self, b, a=DUMP):
        return self.vbproc("diff", *self.files(b, a), status=1).stdout

    def agree(self, b, *options, a=DUMP):
        self.vbproc("diff", *self.files(b, a), *options)

    def differ(self, b, *options, a=DUMP):
        return self.report("diff", *self.files(b, a), *options, status=1)

    def rules(self, b):
        return [finding["rule"] for finding in self.differ(b)["findings"]]


class Tolerances(DiffTest):
    def test_every_format_agrees_with_every_other(self):
        names = [self.write("d.json", DUMP), "d.vbd", "d.csv", "d.raw"]
        for name in names[1:]:
            self.vbproc("inspect", "d.json", "-o", name)
        for a in names:
            for b in names[:-1] if a == "d.raw" else names:
                self.vbproc("diff", a, b, "--exact")
        self.assertEqual(self.vbproc("diff", "d.json", "d.vbd").stdout,
                         "d.json and d.vbd agree in all 3 vertices and 1 triangle\n")

    def test_screen_x_and_y_have_a_wider_tolerance_than_z(self):
        self.agree(moved(0.0015, 0.001))  # 1e-3 + 1e-5 * 100, and 1e-3 + 1e-5 * 50
        self.differ(moved(0.0025, only=0))
        self.agree(moved(0, 0, 3e-6))  # 1e-6 + 1e-5 * 0.25
        self.differ(moved(0, 0, 1e-5))

    def test_each_option_widens_or_narrows_it(self):
        self.agree(moved(0.25, 0, 0.25), "--abs-tol", 0.25)
        self.differ(moved(0.0005), "--abs-tol", 1e-4, "--rel-tol", 0)
        self.agree(moved(0.9), "--rel-tol", 0.01)
        self.differ(moved(0.0001), "--exact")
        brighter = edited("diffuse", lambda colour: hex(int(colour, 16) + 0x020102))
        self.agree(brighter, "--color-tol", 2)
        self.differ(brighter, "--color-tol", 1)
        self.differ(brighter, "--abs-tol", 100)
        self.assertIn("from 0 up", self.vbproc("diff", *self.files(DUMP), "--abs-tol=-1", status=2).stderr)

    def test_values_that_are_not_finite(self):
        def with_u(u):
            return edited("texcoord0", lambda uv: [u, uv[1]], only=1)

        self.agree(with_u("nan"), "--exact", a=with_u("nan(0xffc00001)"))
        self.agree(with_u("inf"), a=with_u("inf"))
        for a, b in [("nan", 0), ("inf", 3e38), ("inf", "-inf"), ("inf", "nan")]:
            self.differ(with_u(b), "--rel-tol", 10, a=with_u(a))
        self.agree(with_u(-0.0), a=with_u(0))
        self.differ(with_u(-0.0), "--exact", a=with_u(0))


class Findings(DiffTest):
    def test_an_element_has_its_count_its_worst_vertex_and_the_first_few(self):
        self.assertEqual(self.text(edited("position", lambda p: [p[0], p[1] + 7, *p[2:]], 2, moved(2, only=0))), """\
a.json and b.json differ

b.json: error: position differs in 2 of 3 vertices [diff-element]
note: the worst is vertex 2, by 7 in y: (200, 400, 0.75, 1) in a.json, (200, 407, 0.75, 1) in b.json
note: vertex 0: (100, 50, 0.5, 0.25) against (102, 50, 0.5, 0.25)
""")

    def test_another_fvf_or_count_still_has_the_rest_compared(self):
        vertices = [{"position": v["position"], "diffuse": "0xff102030"} for v in DUMP["vertices"][:2]]
        self.assertEqual(self.text({"vertices": vertices}), """\
a.json and b.json differ

b.json: error: the FVF is XYZRHW|DIFFUSE (0x44), but XYZRHW|DIFFUSE|TEX1 (0x144) in a.json [diff-fvf]
note: only a.json has texcoord0

b.json: error: it has 2 vertices, but a.json has 3 [diff-count]

b.json: error: diffuse differs in 1 of 2 vertices [diff-element]
note: the worst is vertex 1, by 48/255 in red: 0xff405060 in a.json, 0xff102030 in b.json
""")

    def test_indices_clip_codes_and_stages_count_where_both_have_them(self):
        other = {**edited("clip", lambda _: 0x40, only=1), "indices": [0, 2, 1], "texcoord_index": [None, 0]}
        self.assertEqual(self.text(other), """\
a.json and b.json differ

b.json: error: clip differs in 1 of 3 vertices [diff-clip]
note: vertex 1: 0x0 in a.json, 0x40 in b.json

b.json: error: the indices differ in 1 of 1 triangle [diff-indices]
note: triangle 0: (0, 1, 2) in a.json, (0, 2, 1) in b.json
help: the winding is reversed; see --flip-winding

b.json: error: texcoord_index is [null, 0], but [0] in a.json [diff-texcoord-index]
""")
        self.assertEqual(self.rules({**DUMP, "indices": [0, 1, 2] * 2}), ["diff-indices"])
        self.agree({**DUMP, "texcoord_index": [0, None]})
        self.vbproc("diff", self.write("b.json", other), self.write("a.raw", raw_of(DUMP)))

    def test_a_raw_side_needs_a_layout(self):
        names = self.write("a.raw", raw_of(DUMP)), self.write("b.vb", raw_of(moved(1)))
        self.assertIn("--fvf", self.vbproc("diff", *names, status=2).stderr)
        self.assertEqual(self.report("diff", *names, "--fvf", "0x144", status=1)["elements"][0]["vertex_count"], 3)

    def test_a_raw_side_of_another_stride_is_told_by_its_size(self):
        names = self.write("a.json", DUMP), self.write("b.raw", bytes(3 * 32))
        for sides in (names, names[::-1]):
            self.assertIn("note: its size is that of the other side's 3 vertices at 32 bytes each\n"
                          "help: give its FVF with --fvf;", self.vbproc("diff", *sides, status=1).stdout)

    def test_differences_far_apart_add_up_on_any_number_of_threads(self):
        a = bytearray(16 * 100_000)
        self.write("a.raw", bytes(a))
        for vertex, z in [(5, 1), (20_000, 3), (50_000, 9), (70_000, 9), (99_999, 2)]:
            struct.pack_into("<f", a, 16 * vertex + 8, z)
        self.write("b.raw", bytes(a))
        for jobs in [1, 4]:
            (element,) = self.report("diff", "a.raw", "b.raw", "--fvf", "XYZRHW", "-j", jobs, status=1)["elements"]
            self.assertEqual((element["vertex_count"], element["worst"]["vertex"], element["worst"]["difference"]),
                             (5, 50_000, 9))
            self.assertEqual([pair["vertex"] for pair in element["first"]], [5, 20_000, 50_000])


class Causes(DiffTest):
    def causes(self, b, *options, a=DUMP):
        return [cause["cause"] for element in self.differ(b, *options, a=a)["elements"] for cause in element["causes"]]

    def test_each_usual_mistake_is_named(self):
        for other, cause, note in [
            (edited("diffuse", lambda c: c[:4] + c[8:] + c[6:8] + c[4:6]), "red-blue-swapped",
             "red and blue are swapped"),
            (moved(-0.5, -0.5), "half-pixel", "b.json is shifted by half a pixel: (-0.5, -0.5)"),
            (moved(0, 0.5), "half-pixel", "b.json is shifted by half a pixel: (0, 0.5)"),
            (edited("position", lambda p: [p[0], 768 - p[1], *p[2:]]), "y-flipped",
             "y is flipped: one side has 768 - y"),
            (edited("texcoord0", lambda uv: [uv[0], 1 - uv[1]]), "v-flipped", "v is flipped: one side has 1 - v"),
        ]:
            with self.subTest(note):
                self.assertEqual(self.causes(other), [cause])
                self.assertIn(f"note: in every one of them, {note}\nhelp: ", self.text(other))

    def test_an_off_screen_vertex_in_clip_space_on_one_side(self):
        for w, width, height in [(2, 640, 480), (2, 1920, 1080), (1, 640, 480)]:
            clip_space = edited("position", lambda _: [3 * w, w / 2, w / 4, w], only=1)
            projected = edited("position", lambda _: [2 * width, height / 4, 0.25, 1 / w], only=1)
            self.assertEqual(self.causes(projected, a=clip_space), ["a-in-clip-space"])
            self.assertEqual(self.causes(clip_space, a=projected), ["b-in-clip-space"])
        self.assertIn("is in clip space in a.json but projected in b.json", self.text(projected, a=clip_space))

    def test_a_mesh_of_the_other_handedness(self):
        self.write("m.json", {"vertices": [{"position": [1, 2, 3]}, {"position": [0, 0, -1]}]})
        self.vbproc("inspect", "m.json", "--flip-z", "-o", "m.vbd")
        self.assertIn("z is negated", self.vbproc("diff", "m.json", "m.vbd", status=1).stdout)

    def test_a_near_miss_names_no_cause(self):
        for other in [moved(1, 1), moved(0.4), moved(0, 10), moved(0, 10, only=2), moved(0.5, 0.5, 0.1),
                      moved(9, only=2), edited("diffuse", lambda c: c[:4] + c[6:8] + c[4:6] + c[8:]),
                      edited("texcoord0", lambda uv: [uv[0], uv[1] + 0.125])]:
            self.assertEqual(self.causes(other), [])
        self.assertEqual(self.causes(moved(0.0001), "--exact"), [])


class Folders(DiffTest):
    def setUp(self):
        super().setUp()
        for name in ["a/same.json", "b/same.json", "a/deep/moved.json", "a/gone.json", "a/other_format.json"]:
            self.write(name, DUMP)
        self.write("b/deep/moved.json", moved(1, only=0))
        self.write("b/other_format.raw", raw_of(DUMP))
        self.write("b/state.json", {"render_states": {}})
        self.write("b/notes.txt", "no dump")

    def test_dumps_are_paired_by_name(self):
        self.assertEqual(self.vbproc("diff", "a", "b", status=1).stdout, """\
a/deep/moved.json and b/deep/moved.json differ

b/deep/moved.json: error: position differs in 1 of 3 vertices [diff-element]
note: the worst is vertex 0, by 1 in x: (100, 50, 0.5, 0.25) in a/deep/moved.json, (101, 50, 0.5, 0.25) in \
b/deep/moved.json

a/gone.json: error: it is on this side only: there is no b/gone.json [diff-missing-file]
a and b: 2 of 4 files agree
""")
        self.assertEqual(self.vbproc("diff", "a", "a").stdout, "a and a: 4 of 4 files agree\n")

    def test_ci_reports(self):
        cases = ElementTree.fromstring(self.vbproc("diff", "a", "b", "--report", "junit", status=1).stdout)
        self.assertEqual({case.get("name"): case.find("failure") is not None for case in cases.iter("testcase")}, {
            "b/deep/moved.json": True, "a/gone.json": True, "b/other_format.raw": False, "b/same.json": False})
        (run,) = json.loads(self.vbproc("diff", "b", "a", "--report", "sarif", status=1).stdout)["runs"]
        self.assertEqual([(result["ruleId"], result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])
                          for result in run["results"]],
                         [("diff-element", "a/deep/moved.json"), ("diff-missing-file", "a/gone.json")])

    def test_a_damaged_dump_stops_no_other(self):
        self.write("b/gone.json", "")
        report = self.report("diff", "a", "b", status=2)
        self.assertEqual([result.get("equal") for result in report["results"]], [False, None, True, True])

    def test_index_buffers_and_text_dumps_are_compared_as_bytes(self):
        for side, dump in [("c", DUMP), ("d", {**DUMP, "indices": [0, 2, 1]})]:
            (self.dir / side).mkdir()
            self.vbproc("inspect", self.write("m.json", dump), "-o", f"{side}/m.txt", "--write-indices")
        findings = self.report("diff", "c", "d", status=1)["findings"]
        self.assertEqual([(f["rule"], f["file"]) for f in findings],
                         [("diff-bytes", "d/m.ib"), ("diff-bytes", "d/m.txt")])
        self.assertEqual(findings[0]["message"], "it differs from c/m.ib at byte 2")
        self.assertIn("cannot be read again", self.vbproc("diff", "c/m.txt", "d/m.txt", status=2).stderr)

    def test_what_cannot_be_compared_is_an_error(self):
        (self.dir / "empty").mkdir()
        self.assertIn("there is no dump", self.vbproc("diff", "empty", "empty", status=2).stderr)
        self.assertIn("two dumps, or two folders", self.vbproc("diff", "a", "b/same.json", status=2).stderr)
        self.vbproc("diff", "a", "b", "--report-file", "b/same.json", "--force", status=2)
        self.assertEqual(json.loads((self.dir / "b/same.json").read_text()), DUMP)
