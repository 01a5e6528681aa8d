"""What the tests of process and check share: small meshes, a sound state, and a view of a folder's files."""

import os
import struct
import subprocess

from harness import VBPROC, ProgramTest

UNLIT = {"render_states": {"LIGHTING": False}}
BAD_OBJ = "v 0 0 0\nf 1 2 3\n"


def triangle(number=0, header=""):
    """An OBJ inside the default frustum. Each number gives other vertices."""
    return f"{header}v {number / 65536} 0 0.5\nv 0.5 0 0.5\nv 0 0.5 0.5\nf 1 2 3\n"


def points(count, x=0.0):
    """A raw XYZ buffer."""
    return struct.pack("<3f", x, 0, 0.5) * count


def screen_points(count, x=0.0):
    """What the default transforms and the 640 x 480 viewport make of `points`."""
    return struct.pack("<4f", 320 + 320 * x, 240, 0.5, 1) * count


class BatchTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("state.json", UNLIT)

    def process(self, *arguments, **options):
        return self.vbproc("process", "-s", "state.json", *arguments, **options)

    def results(self, *arguments, status=0):
        return self.report("process", "-s", "state.json", *arguments, status=status)["results"]

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
        return subprocess.Popen([VBPROC, "process", "-s", "state.json", *arguments], cwd=self.dir, **options)

    def assets(self, count, folder="assets"):
        return [self.write(f"{folder}/{n % 3}/m{n:05}.obj", triangle(n)) for n in range(count)]

    def read(self, name):
        return (self.dir / name).read_bytes()

    def files(self, folder="."):
        """The bytes of each regular file under the folder, by its relative path."""
        top = self.dir / folder
        paths = [top / parent / name for parent, _, names in os.walk(top) for name in names]
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths if path.is_file()}

    def assert_refused(self, cause, *arguments):
        """process ends with status 2, names the cause, and changes no file."""
        before = self.files()
        self.assertIn(cause, self.process(*arguments, status=2).stderr)
        self.assertEqual(self.files(), before)
