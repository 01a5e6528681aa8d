"""An installed vbproc, used away from the checkout. $PREFIX is where it is installed."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PREFIX = Path(os.environ["PREFIX"])
SHARE = PREFIX / "share"


class Installed(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="vbproc-test-")
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name)

    def run_tool(self, *command: str | Path) -> str:
        return subprocess.check_output(command, cwd=self.dir, encoding="utf-8")

    def test_the_program_makes_the_golden_dumps_of_its_sample(self) -> None:
        program, sample = PREFIX / "bin/vbproc", SHARE / "vbproc/samples/golden"
        self.run_tool(program, "process", sample / "assets", "-s", sample / "state.json", "-f", "csv")
        self.run_tool(program, "diff", sample / "expected", ".")

    def test_vbproc_add_dumps_needs_no_compiler(self) -> None:
        (self.dir / "point.obj").write_text("v 0 0 0\n")
        (self.dir / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 4.4)\nproject(assets NONE)\n"
            "find_package(vbproc 0.1 REQUIRED COMPONENTS program)\n"
            "vbproc_add_dumps(dumps MESHES point.obj FORMAT json OUT_DIR out)\n"
        )
        self.run_tool("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        self.run_tool("cmake", "--build", "build")
        dump = json.loads((self.dir / "build/out/point.json").read_text())
        self.assertEqual(dump["vertices"][0]["position"], [320, 240, 0, 1])

    def test_the_manual_the_completion_the_schema_and_the_notices_are_there(self) -> None:
        for name, content in [
            ("man/man1/vbproc.1", ".SS vbproc process"),
            ("bash-completion/completions/vbproc", "-F _vbproc vbproc"),
            ("vbproc/state.schema.json", '"render_states"'),
            ("doc/vbproc/docs/library.md", "vbproc::vbproc"),
            ("doc/vbproc/licences/CLI11.txt", "Copyright"),
        ]:
            self.assertIn(content, (SHARE / name).read_text(encoding="utf-8"), name)
