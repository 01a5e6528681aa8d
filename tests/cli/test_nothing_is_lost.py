"""Outputs never cost the user a file, and are never seen half written."""

import json
import os
import random
import resource
import signal
import stat
import struct
import subprocess
import time

from batches import UNLIT, BatchTest, points, screen_points, triangle
from harness import IS_WINDOWS, posix_only

RAW = ("--src-fvf", "XYZ", "-f", "raw")


class Planning(BatchTest):
    def setUp(self):
        super().setUp()
        self.write("a.obj", triangle(header="mtllib a.mtl\n"))
        self.write("a.mtl", "newmtl red\n")
        self.write("b.obj", triangle())

    def test_no_output_may_be_an_input_even_by_force(self):
        self.write("list.txt", "a.obj\n")
        self.write("jobs.json", [{"inputs": "a.obj"}])
        self.write("decl.json", [{"stream": 0, "offset": 0, "type": "FLOAT3", "usage": "POSITION", "usage_index": 0}])
        self.write("indices.ib", bytes(6))
        (self.dir / "soft.vbd").symlink_to("a.obj")
        os.link(self.dir / "a.obj", self.dir / "hard.vbd")
        (self.dir / "here").symlink_to(".")
        raw = [self.write("in.raw", points(3)), "--src-decl", "decl.json", "--indices", "indices.ib"]
        for inputs, victims in [
            (["a.obj"], ["a.obj", "./here/a.obj", "soft.vbd", "hard.vbd", "state.json"]),
            (["soft.vbd"], ["a.obj"]),
            (["@list.txt"], ["list.txt"]),
            (["--manifest", "jobs.json"], ["jobs.json"]),
            (raw, ["in.raw", "decl.json", "indices.ib"]),
        ]:
            for victim in victims:
                for option in ("-o", "--report-file", "--depfile"):
                    self.assert_refused("would replace the input", *inputs, option, victim, "--force")
        self.assert_refused("would replace the input", *raw, "-o", "indices.raw", "--write-indices")

    def test_one_clash_stops_the_whole_batch_before_it_starts(self):
        self.write("z.json", {"vertices": [{"position": [0, 0, 0]}]})
        self.assert_refused("z.json: error: this output would replace the input", "a.obj", "z.json", "-f", "json")

    def test_two_inputs_may_not_share_an_output(self):
        for first, second in [("x/m.obj", "y/m.obj"), ("m.obj", "m.ply"), ("x/M.obj", "y/m.obj"), ("Äж.obj", "äЖ.obj")]:
            names = [self.write(name, triangle()) for name in (first, second)]
            self.assert_refused(f"the dump of {first} and the dump of {second} would share", *names, "--force")

    @posix_only
    def test_two_outputs_may_not_meet_through_a_link(self):
        (self.dir / "b.vbd").symlink_to("a.vbd")
        self.assert_refused("would share", "a.obj", "b.obj")

    def test_no_output_may_be_another_outputs_folder(self):
        self.write("in/c.obj", triangle())
        self.write("in/c.vbd/d.obj", triangle())
        self.assert_refused("needs a folder", "in", "--out-dir", "out")
        self.assert_refused("needs a folder", "a.obj", "--out-dir", "out/deep", "--report-file", "out")

    def test_the_report_and_the_depfile_are_outputs_like_any_other(self):
        self.assert_refused("would share", "a.obj", "--out-dir", "new", "--report-file", "new/../new/a.vbd")
        self.assert_refused("would share", "a.obj", "--depfile", "x", "--report-file", "x")
        self.assert_refused("would share", "a.obj", "-o", "-", "--report-file", "-")
        self.assert_refused("create its folder first", "a.obj", "--report-file", "missing/report.txt")
        self.process("a.obj", "-o", "dest.vbd")
        self.assert_refused("would replace the input", "a.obj", "--dest", "dest.vbd", "--report-file", "dest.vbd")
        self.process("a.obj", "-o", os.devnull, "--report-file", os.devnull)

    @posix_only
    def test_no_output_may_leave_the_output_folder(self):
        self.write("in/sub/c.obj", triangle())
        self.write("outside/keep.txt", "kept")
        (self.dir / "out").mkdir()
        (self.dir / "out/sub").symlink_to("../outside")
        (self.dir / "out/b.vbd").symlink_to("../outside/keep.txt")
        for mesh in ("in", "b.obj"):
            self.assert_refused("would leave the output folder", "a.obj", mesh, "--out-dir", "out", "--force")
        self.process("a.obj", "--out-dir", "out/sub")
        self.assertIn("a.vbd", self.files("outside"))

    def test_other_meshes_and_states_are_replaced_only_by_force(self):
        victims = [
            self.write("other.json", UNLIT),
            self.write("mesh.json", {"vertices": [{"position": [0, 0, 0]}]}),
            self.write("budget.csv", "item,cost\ntea,3\n"),
            self.write("unknown.vbd", "not ours"),
            self.write("other.PLY", "ply\n"),
            self.write("other.mtl", "newmtl blue\n"),
            self.write("materials.txt", "# exported\nnewmtl blue\n"),
            self.write("other.jsonc", UNLIT),
            self.write("other.fbx", "; FBX 7.4"),
        ]
        (self.dir / "link.dump").symlink_to("other.PLY")
        for victim in victims if IS_WINDOWS else [*victims, "link.dump"]:
            for option in ("-o", "--report-file", "--depfile"):
                self.assert_refused("--force", "a.obj", option, victim)
        self.assert_refused("--force", "a.obj", self.write("x/budget.obj", triangle()), "-f", "csv")
        for victim in victims:
            old = self.read(victim)
            self.process("a.obj", "-o", victim, "--force")
            self.assertNotEqual(self.read(victim), old)

    def test_our_own_dumps_and_reports_are_replaced_freely(self):
        for mesh, report in [("a.obj", "json"), ("b.obj", "sarif"), ("a.obj", "json")]:
            for output in ("x.vbd", "x.json", "x.csv", "x.raw", "x.txt"):
                self.process(mesh, "-o", output, "--report", report, "--report-file", "report.json")

    def test_they_are_known_under_a_name_that_misleads(self):
        for mesh in ("a.obj", "b.obj"):
            self.process(mesh, "-o", "x.json", "-f", "csv", "--report", "junit", "--report-file", "report.json")
            self.assertIn("x.ply is in the vbd format", self.process(mesh, "-o", "x.ply").stdout)
        self.assertIn("did you mean --report junit?", self.process("a.obj", "--report-file", "report.xml").stderr)

    def test_a_later_meshs_materials_are_safe_from_an_earlier_meshs_dump(self):
        self.write("z.obj", triangle(header="mtllib b.txt\n"))
        self.write("b.txt", "newmtl red\n")
        self.assert_refused("material library", "b.obj", "z.obj", "-f", "text", "-j", 1)
        self.assert_refused("would replace the input", "b.obj", "z.obj", "-f", "text", "-j", 1, "--force")

    def test_a_side_file_is_safe_even_by_force(self):
        for option in ("-o", "--report-file", "--depfile"):
            self.assertIn("would replace the input", self.process("a.obj", option, "a.mtl", "--force", status=2).stderr)
            self.assertEqual(self.read("a.mtl"), b"newmtl red\n")

    def test_a_later_meshs_buffer_is_safe_from_an_earlier_meshs_dump(self):
        self.write("b.raw", points(3))
        accessor = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
        gltf = {
            "asset": {"version": "2.0"},
            "buffers": [{"uri": "b.raw", "byteLength": 36}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [accessor],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "nodes": [{"mesh": 0}],
            "scenes": [{"nodes": [0]}],
        }
        self.assert_refused("would replace the input", "b.obj", self.write("z.gltf", gltf), "-f", "raw", "-j", 1)
        text = json.dumps(gltf).encode().ljust(512)
        glb = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text
        self.assert_refused("would replace the input", "b.obj", self.write("z.glb", glb), "-f", "raw", "-j", 1)


class Replacing(BatchTest):
    def test_only_an_output_that_changes_is_touched(self):
        new = screen_points(40_000)
        self.write("in.raw", points(40_000))
        for old in (new, b"", new[:-16], new + b"x", b"x" + new[1:], new[:-1] + b"x"):
            output = self.dir / self.write("out.raw", old)
            os.utime(output, (1, 1))
            output.chmod(0o640)
            (result,) = self.results("in.raw", *RAW, "-o", "out.raw")
            self.assertEqual(output.read_bytes(), new)
            self.assertEqual((result["status"] == "unchanged", output.stat().st_mtime == 1), (old == new, old == new))
            if not IS_WINDOWS:
                self.assertEqual(stat.S_IMODE(output.stat().st_mode), 0o640)
        self.assertEqual(set(self.files()), {"state.json", "in.raw", "out.raw"})

    @posix_only
    def test_a_link_stays_a_link_and_a_pipe_a_pipe(self):
        self.write("in.raw", points(2))
        (self.dir / "link.raw").symlink_to("real.raw")
        self.process("in.raw", *RAW, "-o", "link.raw")
        self.assertTrue((self.dir / "link.raw").is_symlink())
        self.assertEqual(self.read("real.raw"), screen_points(2))
        os.mkfifo(self.dir / "pipe")
        with self.start("in.raw", *RAW, "-o", "pipe"):
            self.assertEqual(self.read("pipe"), screen_points(2))
        self.assertTrue((self.dir / "pipe").is_fifo())


class Accidents(BatchTest):
    SIZES = [1, 100_000, 50, 2_000] * 4

    def setUp(self):
        super().setUp()
        self.old = {f"{number}.raw": b"old" for number in range(0, len(self.SIZES), 3)}
        self.new = {f"{number}.raw": screen_points(size) for number, size in enumerate(self.SIZES)}
        for number, size in enumerate(self.SIZES):
            self.write(f"in/{number}.raw", points(size))
        self.restore()

    def restore(self):
        for name in self.files("out"):
            (self.dir / "out" / name).unlink()
        for name, content in self.old.items():
            self.write(f"out/{name}", content)

    def batch(self, **options):
        return self.start("in", *RAW, "--out-dir", "out", "-j", "4", **options)

    def assert_old_or_new(self, may_leave_temporaries=False):
        found = self.files("out")
        for name, new in self.new.items():
            self.assertTrue(found.pop(name, None) in (self.old.get(name), new), f"{name} is neither old nor new")
        self.assertEqual([name for name in found if not (may_leave_temporaries and name.endswith(".tmp"))], [])

    def interrupt(self, number, times):
        """Sends the signal at a random moment after the first file has appeared, until it came in time so often."""
        moments = random.Random(number)
        hits = 0
        for _ in range(20 * times):
            with self.batch(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as program:
                while len(os.listdir(self.dir / "out")) == len(self.old) and program.poll() is None:
                    time.sleep(0.0001)
                time.sleep(moments.choice([0, moments.uniform(0, 0.004)]))
                program.send_signal(number)
            self.assertIn(program.returncode, (0, -number))
            hits += program.returncode == -number
            self.assert_old_or_new(may_leave_temporaries=number == signal.SIGKILL)
            self.restore()
            if hits == times:
                return
        self.fail(f"only {hits} of {20 * times} signals came before the end")

    def test_a_kill_leaves_each_output_old_or_new(self):
        self.interrupt(signal.SIGKILL, 50)

    @posix_only
    def test_ctrl_c_also_leaves_no_temporary_file(self):
        self.interrupt(signal.SIGINT, 15)
        self.interrupt(signal.SIGTERM, 5)

    @posix_only
    def test_a_full_disk_fails_only_the_outputs_that_do_not_fit(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

        with self.batch(preexec_fn=limit, stderr=subprocess.PIPE) as program:
            self.assertEqual(program.stderr.read().count(b"cannot write this file"), 8)
        self.assertEqual(program.returncode, 2)
        small = {name: new for name, new in self.new.items() if len(new) < 10_000}
        self.assertEqual(self.files("out"), self.old | small)
        self.assertIn("No space left", self.process("in/0.raw", *RAW, "-o", "/dev/full", status=2).stderr)

    def test_a_closed_pipe_is_an_error_that_stops_no_dump(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        self.assertEqual(self.batch(stdout=writing).wait(), 2)
        self.assertTrue(self.files("out") == self.new)
        self.assertEqual(self.start("in/1.raw", *RAW, "-o", "-", stdout=writing).wait(), 2)
        self.restore()
        self.write("in/0 bad.raw", b"short")
        self.assertEqual(self.batch(stderr=writing).wait(), 2)
        self.assertTrue(self.files("out") == self.new)
