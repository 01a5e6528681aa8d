"""process and check on a single mesh."""

import json
import struct

from batches import BatchTest, points, screen_points, triangle

RAW = ("--src-fvf", "XYZ")
OFF_SCREEN = "v 5 0 0.5\nv 6 0 0.5\nv 5 1 0.5\nf 1 2 3\n"


class Process(BatchTest):
    def test_the_text_report_names_the_dump_and_both_layouts(self):
        self.write("a.obj", triangle())
        self.assertEqual(
            self.process("a.obj", "--dest-fvf", "XYZRHW", "-o", "a.raw").stdout,
            "a.obj -> a.raw: 3 vertices, 1 triangle\n"
            "  source       0x002 XYZ\n"
            "  destination  0x004 XYZRHW, 16 bytes a vertex\n",
        )
        self.assertEqual(self.read("a.raw"), struct.pack("<12f", 320, 240, 0.5, 1, 480, 240, 0.5, 1, 320, 120, 0.5, 1))

    def test_the_format_is_the_options_or_the_extensions_or_vbd(self):
        self.write("models/a.b.OBJ", triangle())
        for format, extension in [("vbd", "vbd"), ("raw", "raw"), ("json", "json"), ("csv", "csv"), ("text", "txt")]:
            self.process("models/a.b.OBJ", "-f", format)
            self.process("models/a.b.OBJ", "-o", f"x.{extension.upper()}")
            self.assertEqual(self.read(f"a.b.{extension}"), self.read(f"x.{extension.upper()}"))
        for name, same_as in [("x.bin", "a.b.raw"), ("x.dump", "a.b.vbd")]:
            self.process("models/a.b.OBJ", "-o", name)
            self.assertEqual(self.read(name), self.read(same_as))

    def test_a_dump_on_stdout_moves_the_report_to_stderr(self):
        self.write("a.raw", points(2))
        for name in ("-", "/dev/stdout"):
            done = self.process("a.raw", *RAW, "-o", name, "-f", "raw", "--report", "json", text=False)
            self.assertEqual(done.stdout, screen_points(2))
            self.assertEqual(json.loads(done.stderr)["results"][0]["vertex_count"], 2)
        done = self.process("missing.obj", "-o", "-", "--report", "json", status=2)
        self.assertEqual(json.loads(done.stderr)["results"][0]["error"]["file"], "missing.obj")

    def test_the_command_line_wins_over_the_states_call(self):
        self.write("a.raw", points(1, 0.25) + points(1, 0.5) + points(1, 0.75))
        self.write("call.json", {"process": {"dest_fvf": "XYZ", "src_start": 2, "count": 1, "dest_index": 1}})
        self.process("a.raw", *RAW, "-s", "call.json", "-o", "out.raw", "--dest-fvf", 4, "--src-start", 1)
        self.assertEqual(self.read("out.raw"), bytes(16) + screen_points(1, 0.5))

    def test_a_destination_may_be_updated_in_place(self):
        self.write("a.raw", points(1, 0.5))
        self.write("dest.raw", screen_points(3))
        self.process("a.raw", *RAW, "--dest", "dest.raw", "--dest-index", 1, "-o", "dest.raw")
        self.assertEqual(self.read("dest.raw"), screen_points(1) + screen_points(1, 0.5) + screen_points(1))

    def test_fit_reports_matrices_that_give_the_same_dump(self):
        self.write("a.obj", OFF_SCREEN)
        (result,) = self.results("a.obj", "--fit", "-o", "fitted.vbd")
        self.assertEqual(result["clip_union"], 0)
        self.write("camera.json", {"transforms": {key: result[key] for key in ("view", "projection")}})
        self.process("a.obj", "-s", "camera.json", "-o", "again.vbd")
        self.assertEqual(self.read("fitted.vbd"), self.read("again.vbd"))

    def test_indices_are_written_beside_the_dump_and_subsets_are_reported(self):
        self.write("m.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n")
        self.write("a.obj", triangle(header="mtllib m.mtl\nusemtl red\n") + "usemtl blue\nf 1 2 3\n")
        (result,) = self.results("a.obj", "-f", "raw", "--write-indices", "--index-size", 32)
        self.assertEqual(self.read("a.ib"), struct.pack("<6I", *range(6)))
        ranges = [(subset["name"], subset["first_index"], subset["index_count"]) for subset in result["subsets"]]
        self.assertEqual(ranges, [("red", 0, 3), ("blue", 3, 3)])
        self.assertIn("  subset       blue: 1 triangle from index 3\n", self.process("a.obj", "--write-indices").stdout)
        self.assertEqual(self.read("a.ib"), struct.pack("<6H", *range(6)))
        self.assert_refused("must be a file too", "a.obj", "--write-indices", "-o", "-")

    def test_the_report_says_whose_material_was_used(self):
        self.write("m.mtl", "newmtl red\nKd 1 0 0\n")
        self.write("red.obj", triangle(header="mtllib m.mtl\nusemtl red\n"))
        self.write("plain.obj", triangle())
        for arguments, origin in [
            (["plain.obj"], "the white default"),
            (["red.obj"], "the mesh"),
            (["red.obj", "--set", "material.power=1"], "the state"),
        ]:
            self.assertIn(f"  material     from {origin}\n", self.vbproc("process", *arguments).stdout)

    def test_bad_input_leaves_the_old_dump(self):
        self.process(self.write("a.obj", triangle()))
        self.assert_refused("at most 3", "a.obj", "--count", 4)
        self.assert_refused("needs a layout", "a.obj", "--stride", 32)
        self.assert_refused("no vertices", self.write("empty.obj", "# nothing\n"), "-o", "a.vbd")
        self.assert_refused("create its folder first", "a.obj", "-o", "missing/a.vbd")


class Severities(BatchTest):
    def severities(self, *arguments, status):
        (result,) = self.report("process", *arguments, status=status)["results"]
        return [(finding["rule"], finding["severity"]) for finding in result["findings"]]

    def test_strict_makes_a_warning_an_error_and_writes_nothing(self):
        self.write("a.obj", triangle())
        self.assertEqual(self.severities("a.obj", "--strict", status=1), [("lighting-no-lights", "error")])
        self.assertNotIn("a.vbd", self.files())
        self.assertEqual(self.severities("a.obj", status=0), [("lighting-no-lights", "warning")])

    def test_ignore_comes_before_strict_and_never_drops_an_error(self):
        self.write("a.obj", triangle())
        ignore = ["--ignore", "lighting-no-lights", "--ignore", "fvf-missing-diffuse"]
        self.assertEqual(self.severities("a.obj", "--strict", *ignore, status=0), [])
        found = self.severities("a.obj", "--dest-fvf", 4, *ignore, status=1)
        self.assertEqual(found, [("fvf-missing-diffuse", "error")])

    def test_a_warning_that_needs_the_vertices_also_stops_a_strict_dump(self):
        self.write("a.obj", OFF_SCREEN)
        self.assertIn("[all-vertices-clipped]", self.process("a.obj", "--strict", status=1).stdout)
        self.assertEqual(set(self.files()), {"a.obj", "state.json"})
        done = self.process("a.obj", "--strict", "-o", "-", status=1)
        self.assertEqual((done.stdout, done.stderr.count("[all-vertices-clipped]")), ("", 1))

    def test_strict_leaves_a_note_alone(self):
        self.write("a.obj", triangle() + "v 5 0 0.5\nf 1 2 4\n")
        found = self.severities("a.obj", "-s", "state.json", "--strict", status=0)
        self.assertEqual(found, [("vertices-clipped", "note")])


class Check(BatchTest):
    def test_a_layout_stands_in_for_a_mesh_and_nothing_is_written(self):
        self.write("decl.json", [{"stream": 0, "offset": 0, "type": "FLOAT3", "usage": "POSITION", "usage_index": 0}])
        for layout in (RAW, ("--src-decl", "decl.json")):
            (result,) = self.report("check", *layout, "--fit", "--gen-normals")["results"]
            self.assertIsNone(result["input"])
            self.assertEqual((result["source_fvf_code"], result["required_fvf_code"]), (0x12, 0x44))
            self.assertEqual([item["element"] for item in result["requirements"]], ["position", "diffuse"])
        self.assertEqual(set(self.files()), {"decl.json", "state.json"})
        self.assertIn("--src-fvf or --src-decl", self.vbproc("check", status=2).stderr)

    def test_a_point_cloud_gets_no_normals_and_keeps_its_warning(self):
        self.write("points.obj", "v 0 0 0\nv 1 0 0\n")
        self.write("lit.json", {"lights": [{"type": "DIRECTIONAL", "diffuse": [1, 1, 1], "direction": [0, 0, 1]}]})
        (result,) = self.report("check", "points.obj", "-s", "lit.json", "--gen-normals")["results"]
        self.assertEqual([finding["rule"] for finding in result["findings"]], ["lighting-no-normals"])

    def test_a_source_fvf_that_lacks_its_prefix_names_the_rule(self):
        self.assertIn("[fvf-looks-hexadecimal]", self.vbproc("check", "--src-fvf", "112", status=2).stderr)

    def test_it_ends_as_process_would(self):
        self.write("a.obj", triangle())
        self.process("a.obj", "-o", "bare.vbd")
        for arguments, status in [
            (["--dest-fvf", "0x44"], 0),
            (["--dest-fvf", "0x4"], 1),
            (["--dest", "bare.vbd"], 1),
            (["--dest", "bare.vbd", "--dest-fvf", "0x44"], 2),
            (["--src-start", 9], 2),
        ]:
            for command in ("check", "process"):
                self.vbproc(command, "a.obj", *arguments, status=status)
