"""Naming the work, running it and sharing it out."""

import codecs
import os
import shutil

from batches import BAD_OBJ, UNLIT, BatchTest, points, triangle

JSON_MESH = {"vertices": [{"position": [0, 0, 0.5]}]}


class NamingTheWork(BatchTest):
    def inputs(self, *arguments, status=0):
        return [result["input"] for result in self.results(*arguments, status=status)]

    def test_a_folder_is_sorted_and_its_tree_is_mirrored(self):
        for name in ("in/b.obj", "in/a/z.OBJ", "in/C.obj", "in/._b.obj", "in/notes.txt", "in/b.mtl", "x/last.obj"):
            self.write(name, triangle())
        self.write("in/mesh.json", JSON_MESH)
        self.write("in/state.json", UNLIT)
        self.write("in/buffer.bin", points(1))
        os.mkfifo(self.dir / "in/pipe.obj")
        expected = ["x/last.obj", "in/C.obj", "in/a/z.OBJ", "in/b.obj", "in/mesh.json"]
        self.assertEqual(self.inputs("x/last.obj", "in/", "--out-dir", "out"), expected)
        self.assertEqual(set(self.files("out")), {"last.vbd", "C.vbd", "a/z.vbd", "b.vbd", "mesh.vbd"})
        self.assertIn("in/buffer.bin", self.inputs("in", "--out-dir", "out", "--src-fvf", "XYZ"))

    def test_a_walk_takes_no_earlier_dump_or_report(self):
        self.write("a.obj", triangle())
        for format in ("vbd", "json", "csv", "raw", "vbd"):
            self.process(".", "-f", format, "--report", "json", "--report-file", "report.json")
        self.assertEqual(self.inputs("."), ["./a.obj"])

    def test_a_walk_skips_the_output_folder_inside_it(self):
        self.write("in/a.bin", points(1))
        for _ in range(2):
            self.assertEqual(self.inputs("in", "--src-fvf", "XYZ", "-f", "raw", "--out-dir", "in/out"), ["in/a.bin"])
        self.assertEqual(self.inputs("in/out", "--src-fvf", "XYZRHW", "--out-dir", "in/out"), ["in/out/a.raw"])

    def test_links_are_followed_and_loops_are_not(self):
        for name in ("in/real/a.obj", "shared/b.obj", "beside.obj"):
            self.write(name, triangle())
        links = {"in/real/loop": "..", "in/up": "..", "in/alias": "real", "in/more": "../shared", "in/self": "self"}
        for link, target in links.items():
            (self.dir / link).symlink_to(target)
        self.assertEqual(self.inputs("in", "--out-dir", "out"), ["in/more/b.obj", "in/real/a.obj"])

    def test_a_list_is_read_as_people_save_it(self):
        names = [self.write(name, triangle()) for name in ("x/b b.obj", "ä.obj", "#1.obj")]
        self.write("folder/c.obj", triangle())
        text = '"x\\b b.obj"\r\n\r\n# a comment\r\n  ä.obj \r\n#1.obj\r\nfolder'
        for content in (text.encode(), codecs.BOM_UTF8 + text.encode(), text.encode("utf-16")):
            self.assertEqual(self.inputs("@" + self.write("list.txt", content)), [*names, "folder/c.obj"])

    def test_no_mesh_at_all_is_an_error(self):
        (self.dir / "empty").mkdir()
        self.assert_refused("empty: error: there is no mesh here", "empty")
        self.assert_refused("there is no mesh here", "@" + self.write("list.txt", "\n"))
        self.assert_refused("there is no mesh here", "--manifest", self.write("jobs.json", []))
        self.assert_refused("gone.txt: error: cannot read", "@gone.txt")


class Manifests(BatchTest):
    def setUp(self):
        super().setUp()
        for name in ("a.obj", "b1.obj", "b2.OBJ", "sub/c.obj", "sub/deep/ü.obj"):
            self.write(f"game [x]/models/{name}", triangle())
        self.write("game [x]/unlit.json", UNLIT)

    def run_manifest(self, jobs, *arguments, status=0):
        manifest = self.write("game [x]/jobs.json", jobs)
        return self.report("process", "--manifest", manifest, *arguments, status=status)["results"]

    def test_patterns(self):
        for patterns, dumps in [
            ("models/*.obj", ["a", "b1", "b2"]),
            ("models/**/*.obj", ["a", "b1", "b2", "sub/c", "sub/deep/ü"]),
            ("models/sub/**", ["c", "deep/ü"]),
            ("**/deep/?.obj", ["models/sub/deep/ü"]),
            ("models/*/*", ["sub/c"]),
            ("models\\b[0-1].obj", ["b1"]),
            ("models/[!a]*", ["b1", "b2"]),
            ("models/sub", ["c", "deep/ü"]),
            (["models/b1.obj", "./models/*1*", "models/a.*"], ["b1", "a"]),
        ]:
            results = self.run_manifest([{"inputs": patterns, "out_dir": "out"}])
            self.assertEqual([result["output"] for result in results], [f"game [x]/out/{dump}.vbd" for dump in dumps])

    def test_each_job_has_its_own_state_destination_and_folder(self):
        jobs = [
            {"inputs": ["models/a.obj"], "state": "unlit.json", "out_dir": "bare"},
            {"inputs": ["models/a.obj"], "state": ["unlit.json"], "dest_fvf": 0x44, "out_dir": "coloured"},
            {"inputs": ["models/a.obj"], "dest_fvf": "XYZRHW"},
        ]
        results = self.run_manifest(jobs, "--out-dir", "rest", status=1)
        self.assertEqual([result["dest_fvf_code"] for result in results], [0x4, 0x44, 0x4])
        self.assertEqual([result["compatible"] for result in results], [True, True, False])
        results = self.run_manifest(jobs, "--out-dir", "rest", "--dest-fvf", "0xc4")
        self.assertEqual([result["dest_fvf_code"] for result in results], [0xC4] * 3)
        self.assertEqual(results[2]["output"], "rest/a.vbd")

    def test_a_bad_state_fails_only_its_own_job(self):
        jobs = [{"inputs": "models/a.obj", "state": "missing.json"}, {"inputs": "models/b1.obj"}]
        self.assertEqual([result["status"] for result in self.run_manifest(jobs, status=2)], ["failed", "written"])

    def test_a_faulty_manifest_is_refused_with_its_place(self):
        for text, cause in [
            ('[{"inputs": ["game [x]",\n  "*.ply"]}]', "jobs.json:2:3: error: '*.ply' matches no mesh"),
            ('[{"inputs": ["gone.obj"]}]', "matches no mesh"),
            ('[{"input": ["*.obj"]}]', "did you mean inputs?"),
            ('[{"inputs": []}]', "this job has no inputs"),
            ('[{"inputs": [3]}]', "jobs.json:1:14: error"),
            ('{"inputs": ["*.obj"]}', "a manifest is a list of jobs"),
        ]:
            self.assert_refused(cause, "--manifest", self.write("jobs.json", text))


class Running(BatchTest):
    def test_ten_thousand_assets_with_one_in_a_hundred_bad(self):
        names = sorted(self.assets(10_000))
        bad = [self.write(name, BAD_OBJ) for name in names[7::100]]
        dumps = sorted(name.replace("assets", "out")[:-3] + "vbd" for name in set(names) - set(bad))

        def stamps():
            return [(status.st_ino, status.st_mtime_ns) for status in (os.stat(self.dir / dump) for dump in dumps)]

        done = self.process("assets", "--out-dir", "out", status=2)
        self.assertEqual([line.split(":")[0] for line in done.stderr.splitlines() if ": error: " in line], bad)
        self.assertEqual(
            done.stdout.splitlines()[-1],
            "10000 meshes: 9900 written, 0 unchanged, 100 failed; a mesh that failed keeps its old dump",
        )
        self.assertEqual(sum(len(files) for _, _, files in os.walk(self.dir / "out")), 9900)
        before = stamps()
        self.assertIn("0 written, 9900 unchanged", self.process("assets", "--out-dir", "out", status=2).stdout)
        self.assertEqual(stamps(), before)

    def test_the_worst_status_wins_and_a_failed_mesh_keeps_its_dump(self):
        self.process(self.write("a.obj", triangle()), self.write("b.obj", triangle()))
        old = self.read("b.vbd")
        self.write("b.obj", "vt 0 0\n" + triangle(1).replace("f 1 2 3", "f 1/1 2/1 3/1"))
        self.process("b.obj", "a.obj", "--dest-fvf", "XYZRHW", status=1)
        results = self.results("gone.obj", "b.obj", "a.obj", "--dest-fvf", "XYZRHW", status=2)
        self.assertEqual([result["status"] for result in results], ["failed", "failed", "unchanged"])
        self.assertEqual(self.read("b.vbd"), old)

    def test_a_states_warning_is_shown_once_and_named_after_that(self):
        self.assets(3)
        text = self.vbproc("process", "assets").stdout
        self.assertEqual(text.count("[lighting-no-lights]"), 1)
        self.assertEqual(text.count(" [as above: lighting-no-lights]\n"), 2)

    def test_nothing_depends_on_the_threads_or_the_locale(self):
        names = self.assets(60)
        self.write(names[5], BAD_OBJ)
        self.write("assets/0/big.raw", points(50_000, 0.1))
        for report, format in [("text", "csv"), ("json", "json"), ("junit", "vbd"), ("sarif", "text")]:
            runs = []
            for threads, locale in [(1, "C"), (16, "C"), (3, "de_DE.UTF-8")]:
                shutil.rmtree(self.dir / "out", ignore_errors=True)
                options = ["-f", format, "--report", report, "-j", threads, "--depfile", "out/all.d", "--fit"]
                done = self.vbproc(
                    "process", "assets", "--src-fvf", 2, "--out-dir", "out", *options, env={"LC_ALL": locale}, status=2
                )
                runs.append((done.stdout, done.stderr, self.files("out")))
            self.assertTrue(runs[0] == runs[1] == runs[2], report)

    def test_one_small_mesh_starts_no_thread(self):
        self.write("a.obj", triangle())
        os.mkfifo(self.dir / "depfile")
        # The depfile is written when all work is done, and this one is too long for the pipe.
        with self.start("a.obj", "--depfile", "depfile", "--depfile-target", "x" * 100_000) as program:
            with open(self.dir / "depfile", "rb") as pipe:
                pipe.read(1)
                self.assertEqual(len(os.listdir(f"/proc/{program.pid}/task")), 1)
                pipe.read()
        self.assertIn("a.vbd", self.files())


class Shards(BatchTest):
    def share(self, shard, *arguments):
        return {result["input"] for result in self.results("assets", "--shard", shard, *arguments)}

    def test_shares_are_disjoint_even_and_together_the_whole(self):
        names = self.assets(200)
        self.process("assets", "--out-dir", "whole")
        shares = [self.share(f"{index}/4", "--out-dir", "parts") for index in range(1, 5)]
        self.assertEqual(sorted(name for share in shares for name in share), sorted(names))
        self.assertGreater(min(map(len, shares)), 30)
        self.assertEqual(self.files("parts"), self.files("whole"))

    def test_a_share_depends_on_no_other_file_and_not_on_the_folder(self):
        self.assets(40)
        before = self.share("2/3", "--out-dir", "here")
        self.write("assets/0/a new one.obj", triangle())
        self.assertEqual(self.share("2/3", "--out-dir", "there") - {"assets/0/a new one.obj"}, before)

    def test_a_share_may_be_empty(self):
        self.assets(1)
        self.assertEqual(sorted(len(self.share(f"{index}/3")) for index in (1, 2, 3)), [0, 0, 1])

    def test_a_clash_shows_in_every_share(self):
        self.assets(9)
        self.write("assets/0/M00000.obj", triangle())
        for index in (1, 2, 3):
            self.assert_refused("would share this output", "assets", "--shard", f"{index}/3")

    def test_a_bad_share_is_refused(self):
        self.assets(1)
        for shard in ("0/4", "5/4", "1/0", "2", "a/b", "1/2/3"):
            self.assert_refused("--shard: error", "assets", "--shard", shard)
