"""What the tests of the real program share. $VBPROC names the program; the default is build/vbproc."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
VBPROC = os.path.abspath(os.environ.get("VBPROC", ROOT / "build" / "vbproc"))

# scripts/portability sets this, when it runs vbproc.exe under Wine.
IS_WINDOWS = "VBPROC_IS_WINDOWS" in os.environ
posix_only = unittest.skipIf(IS_WINDOWS, "needs POSIX's links, modes, limits or signals")


class ProgramTest(unittest.TestCase):
    """Each test runs in an empty folder of its own, self.dir."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="vbproc-test-")
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name)

    def write(self, name, content):
        """Writes bytes or text as they are, and anything else as JSON. Returns the name."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content)
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def vbproc(self, *arguments, status=0, env=None, text=True):
        done = subprocess.run(
            [VBPROC, *map(str, arguments)],
            cwd=self.dir,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8" if text else None,
            timeout=300,
        )
        self.assertEqual(done.returncode, status, f"vbproc {arguments}\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}")
        return done

    def report(self, *arguments, status=0):
        return json.loads(self.vbproc(*arguments, "--report", "json", status=status).stdout)

    def commands(self):
        """As --help lists them."""
        listing = self.vbproc("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        names = re.findall(r"^  (\w+)", listing, re.MULTILINE)
        self.assertIn("process", names)
        return names

    def options_of(self, command):
        return re.findall(r"^  (?:-\w, |    )(--[\w-]+)", self.vbproc(command, "--help").stdout, re.MULTILINE)
