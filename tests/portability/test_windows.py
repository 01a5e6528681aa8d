"""What only vbproc.exe has to get right. $VBPROC runs it."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

POINT = "v 0 0 0.5\n"
ON_SCREEN = struct.pack("<4f", 320, 240, 0.5, 1)
UNLIT = ("--set", "render_states.LIGHTING=false")


class Windows(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="vbproc-test-")
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name)

    def write(self, name: str, content: str | bytes) -> None:
        (self.dir / name).parent.mkdir(parents=True, exist_ok=True)
        (self.dir / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def process(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[bytes]:
        done = subprocess.run([os.environ["VBPROC"], "process", *UNLIT, *arguments], cwd=self.dir, capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def files(self, folder: str) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (self.dir / folder).iterdir()}

    def test_names_of_no_one_code_page_work_wherever_they_are_given(self) -> None:
        self.write("模型/ж 🎲.obj", "mtllib ü模.mtl\n" + POINT)
        self.write("模型/ü模.mtl", "newmtl red\n")
        self.write("列表.txt", "模型/ж 🎲.obj\n")
        self.write("jobs.json", json.dumps([{"inputs": ["模型/ж*.obj"]}]))
        for number, inputs in enumerate([["模型\\ж 🎲.obj"], ["模型"], ["@列表.txt"], ["--manifest", "jobs.json"]]):
            done = self.process(*inputs, "-f", "raw", "--out-dir", f"é{number}", "--strict")
            self.assertEqual(self.files(f"é{number}"), {"ж 🎲.raw": ON_SCREEN})
            self.assertIn("ж 🎲.obj", done.stdout.decode())

    def test_a_side_file_whose_name_is_not_utf8_is_only_missing(self) -> None:
        self.write("a.obj", b"mtllib caf\xe9.mtl\n" + POINT.encode())
        self.assertIn(b"warning", self.process("a.obj").stdout)

    def test_wildcards_are_expanded(self) -> None:
        for name in ("in/a1.obj", "in/a2.obj", "in/b.obj", "in/ж.obj", "in/a.txt"):
            self.write(name, POINT)
        for number, (pattern, stems) in enumerate([("in\\*.obj", "a1 a2 b ж"), ("in/a?.obj", "a1 a2")]):
            self.process(pattern, "-f", "raw", "--out-dir", str(number))
            self.assertEqual(self.files(str(number)), {f"{stem}.raw": ON_SCREEN for stem in stems.split()})
        self.assertIn(b"*.ply", self.process("in\\*.ply", status=2).stderr)

    def test_stdout_is_binary(self) -> None:
        self.write("in.raw", struct.pack("<3f", 0, 0, 0.5) + b"\n\r\x1a\n")
        done = self.process("in.raw", "--src-fvf", "XYZ|DIFFUSE", "-f", "raw", "-o", "-")
        self.assertEqual(done.stdout, ON_SCREEN + b"\n\r\x1a\n")
        self.assertNotIn(b"\r", done.stderr)

    def test_a_dump_is_replaced_even_while_it_is_read_as_the_destination(self) -> None:
        self.write("a.obj", POINT)
        self.write("out/dest.raw", b"\x01" * 16 * 100_000)
        self.process("a.obj", "--dest-fvf", "XYZRHW", "--dest", "out/dest.raw", "-o", "out/dest.raw")
        self.assertTrue(self.files("out") == {"dest.raw": ON_SCREEN + b"\x01" * 16 * 99_999})

    def test_an_input_is_known_in_another_letter_case(self) -> None:
        self.write("a.obj", POINT)
        self.assertIn(b"would replace the input", self.process("a.obj", "-o", "A.OBJ", "--force", status=2).stderr)

    def test_nul_takes_a_dump(self) -> None:
        self.write("a.obj", POINT)
        self.process("a.obj", "-o", "NUL")
        self.assertEqual(set(self.files(".")), {"a.obj"})
