"""Depfiles, vbproc_add_dumps and the golden-dump sample, with the real Make, Ninja and CMake."""

import csv
import os
import re
import shutil
import subprocess

from batches import UNLIT, BatchTest, triangle
from harness import ROOT, SAMPLES, VBPROC


class BuildTest(BatchTest):
    def tool(self, *command, status=0):
        env = {**os.environ, "PATH": os.path.dirname(VBPROC) + os.pathsep + os.environ["PATH"], "MAKEFLAGS": ""}
        done = subprocess.run(command, cwd=self.dir, env=env, capture_output=True, text=True, errors="replace")
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def edit(self, name, content):
        """Writes the file again until the clock has moved on, so that it is newer than all that was built."""
        built = (self.dir / self.write("clock", "now")).stat().st_mtime_ns
        while (self.dir / self.write(name, content)).stat().st_mtime_ns <= built:
            pass


class Depfiles(BuildTest):
    def test_each_dump_has_a_rule_with_all_that_was_read(self):
        self.write("in/a $1 #2.obj", triangle(header="mtllib m.mtl\nmtllib m.mtl\n"))
        self.write("in/m.mtl", "newmtl red\n")
        self.write("in/b.obj", triangle())
        self.process("@" + self.write("list", "in"), "--out-dir", "out", "--depfile", "out/all.d", "--write-indices")
        self.assertEqual(
            self.read("out/all.d").decode(),
            "out/a\\ $$1\\ \\#2.vbd out/a\\ $$1\\ \\#2.ib: in/a\\ $$1\\ \\#2.obj in/m.mtl state.json list\n"
            "out/b.vbd out/b.ib: in/b.obj state.json list\n",
        )

    def test_one_target_may_stand_for_all(self):
        names = [self.write(name, triangle()) for name in ("a.obj", "b.obj")]
        self.process(*names, "--depfile", "all.d", "--depfile-target", "stamp")
        self.assertEqual(self.read("all.d"), b"stamp: a.obj state.json b.obj\n")
        self.vbproc("check", *names, "--depfile", "all.d", "--report-file", "report.txt")
        self.assertEqual(self.read("all.d"), b"report.txt: a.obj b.obj\n")

    def test_make_reads_any_name_as_that_file(self):
        self.write("a.obj", triangle())
        self.write("Makefile", "-include a.d\na.vbd:\n\t@echo again\n")
        names = ["a b", "a\\ b", "$(info x)", "a#b", "a:b", "a=b", "a;b", "a|b", "a\nb", "50%", "\"'<&", "\x1b\udcff"]
        for name in names:
            state = self.dir / self.write(name + ".json", UNLIT)
            self.process("a.obj", "-q", "-s", state.name, "--depfile", "a.d")
            os.utime(state, (1, 1))
            self.assertIn("up to date", self.tool("make", "a.vbd"), name)
            self.edit(state.name, UNLIT)
            self.assertEqual(self.tool("make", "a.vbd"), "again\n", name)
            state.unlink()

    def test_ninja_reads_the_usual_names(self):
        self.write("a.obj", triangle(header="mtllib my $1:ü.mtl\n"))
        self.write("my $1:ü.mtl", "newmtl red\n")
        self.write("#1.json", UNLIT)
        command = "vbproc process $in -s '#1.json' -o $out --depfile a.d"
        self.write("build.ninja", f"rule r\n command = {command}\n depfile = a.d\n restat = 1\nbuild a.vbd: r a.obj\n")
        self.tool("ninja")
        for name in ("my $1:ü.mtl", "#1.json"):
            self.assertIn("no work to do", self.tool("ninja"))
            self.edit(name, self.read(name))
            self.assertIn("(unchanged)", self.tool("ninja"))


class AddDumps(BuildTest):
    def build(self):
        return sorted(re.findall(r"Processing out/(.*)\.raw", self.tool("cmake", "--build", "build")))

    def check_generator(self, generator):
        self.write("src/red.mtl", "newmtl red\n")
        self.write("src/a.obj", triangle(header="mtllib red.mtl\n"))
        self.write("src/sub dir/b.obj", triangle())
        self.write("src/unlit.json", UNLIT)
        self.write("src/empty.json", {})
        self.write(
            "src/CMakeLists.txt",
            "cmake_minimum_required(VERSION 4.4)\nproject(assets NONE)\n"
            f'include("{ROOT}/cmake/AddDumps.cmake")\n'
            "add_custom_command(OUTPUT made.json COMMAND ${CMAKE_COMMAND} -E copy ../src/empty.json made.json)\n"
            'vbproc_add_dumps(dumps MESHES a.obj "sub dir/b.obj" STATES unlit.json ${CMAKE_BINARY_DIR}/made.json\n'
            '                 DEST_FVF "XYZRHW|DIFFUSE" FORMAT raw OUT_DIR out)\n',
        )
        self.tool("cmake", "-S", "src", "-B", "build", "-G", generator)
        self.assertEqual(self.build(), ["a", "sub dir/b"])
        dump = self.dir / "build/out/a.raw"
        built = dump.stat()
        self.assertEqual(built.st_size, 3 * 20)
        for name, content, rebuilt in [
            ("src/red.mtl", "newmtl blue\n", ["a"]),
            ("src/sub dir/b.obj", triangle(1), ["sub dir/b"]),
            ("src/unlit.json", UNLIT, ["a", "sub dir/b"]),
        ]:
            self.edit(name, content)
            self.assertEqual(self.build(), rebuilt, name)
            self.assertEqual(self.build(), [], name)
        self.assertEqual(dump.stat().st_mtime_ns, built.st_mtime_ns)
        dump.unlink()
        self.assertEqual(self.build(), ["a"])
        self.assertEqual(self.build(), [])

    def test_ninja_rebuilds_just_what_changed(self):
        self.check_generator("Ninja")

    def test_make_rebuilds_just_what_changed(self):
        self.check_generator("Unix Makefiles")


class GoldenSample(BuildTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES / "golden", self.dir / "samples/golden", ignore=shutil.ignore_patterns("build"))
        (self.dir / "cmake").symlink_to(ROOT / "cmake")

    def test_the_golden_dumps_are_right(self):
        """A unit is 80 pixels, z is (z + 4) / 8, and a colour is the material's times N.L."""
        for name, color, corners in [
            ("wall", "0xffcc6633", [(-2, -1, 0), (-2, 1, 0), (2, 1, 0), (2, -1, 0)]),
            ("props/ramp", "0xff999999", [(-1, -1, -2), (0, 0.5, 0), (1, -1, -2)]),
        ]:
            rows = csv.DictReader(self.read(f"samples/golden/expected/{name}.csv").decode().splitlines())
            self.assertEqual(
                [(float(row["x"]), float(row["y"]), float(row["z"]), row["diffuse"]) for row in rows],
                [(320 + 80 * x, 160 - 80 * y, (z + 4) / 8, color) for x, y, z in corners],
            )

    def test_the_script_and_the_build_notice_a_changed_material(self):
        self.tool("cmake", "-S", "samples/golden", "-B", "build", "-G", "Ninja")
        for status in (0, 1):
            self.tool("samples/golden/compare", status=status)
            self.tool("cmake", "--build", "build")
            self.tool("ctest", "--test-dir", "build", status=8 * status)
            self.edit("samples/golden/assets/brick.mtl", "newmtl brick\nKd 0.8 0.4 0.3\n")

    def test_the_manuals_ci_recipes_write_every_dump_and_a_report(self):
        page = (ROOT / "docs" / "batch-and-ci.md").read_text(encoding="utf-8")
        recipes = re.findall(r"^ +- (?:run: )?(vbproc .*)$", page, re.MULTILINE)
        self.assertEqual(len(recipes), 2)
        for recipe in recipes:
            command = recipe.replace("${{ matrix.shard }}", "$CI_NODE_INDEX")
            nodes = f"CI_NODE_TOTAL=4; for CI_NODE_INDEX in 1 2 3 4; do {command}; done"
            self.tool("sh", "-ec", f"cd samples/golden; rm -rf dumps; {nodes}")
            self.assertEqual(set(self.files("samples/golden/dumps")), {"wall.vbd", "props/ramp.vbd"})
            self.assertIn(b"vbproc", self.read("samples/golden/" + recipe.split()[-1]))
