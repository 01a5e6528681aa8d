"""The frame that all commands share: help, usage errors, logging and the terminal."""

import os
import pty
import re
import shlex
import subprocess
import time

from batches import BatchTest, points, triangle
from harness import ROOT, VBPROC


class Usage(BatchTest):
    def test_the_version_is_the_projects(self):
        version = re.search(r"project\(vbproc VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text())[1]
        self.assertEqual(self.vbproc("--version").stdout, f"vbproc {version}\n")

    def test_no_command_is_a_usage_error_that_shows_the_help(self):
        done = self.vbproc(status=2)
        self.assertEqual((done.stdout, done.stderr), ("", self.vbproc("--help").stdout))

    def test_each_command_has_examples_that_use_only_its_options(self):
        for command in self.commands():
            options, examples = self.vbproc(command, "--help").stdout.split("\nExamples:\n")
            self.assertEqual(self.vbproc("help", command).stdout, f"{options}\nExamples:\n{examples}")
            for line in re.findall(rf"^  vbproc {command}\b([^|>&\n]*)", examples, re.MULTILINE):
                for option in (word for word in shlex.split(line) if re.match(r"--?[a-z]", word)):
                    self.assertRegex(options, rf" {option}\b")

    def test_the_manual_has_every_command_and_option(self):
        manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
        for command in self.commands():
            self.assertRegex(manual, rf"(?m)^## .*\b{command}\b")
            for option in self.options_of(command):
                self.assertTrue(re.search(rf"{option}[` ]", manual), f"{command} {option}")

    def test_usage_errors_say_what_to_type(self):
        self.write("a.obj", triangle())
        see = "see `vbproc process --help`"
        for arguments, message in [
            ("proces", "vbproc: error: unknown command 'proces'\nhelp: did you mean process? see `vbproc --help`"),
            ("process --stat x", f"vbproc: error: unknown option '--stat'\nhelp: did you mean --state? {see}"),
            ("process a.obj -s", f"vbproc: error: --state needs a value: FILE\nhelp: {see}"),
            ("process a.obj -f xml", "--format: error: 'xml' is not one of vbd, raw, json, csv, text"),
            ("process a.obj --count -1", "--count: error: '-1' is not a whole number from 0 to 4294967295"),
            ("process a.obj --count 1e3", "--count: error: '1e3' is not a whole number from 0 to 4294967295"),
            ("process a.obj -o a -o b", "--output: error: this option is given more than once"),
            ("process a.obj -o ''", "--output: error: the path is empty"),
            ("process a.obj --index-size 8", "--index-size: error: '8' is not one of 16, 32"),
            ("process a.obj -o a --out-dir b", "vbproc: error: -o and --out-dir both say where dumps go; keep one"),
            (
                "process a.obj --ignore lighting-no-light",
                "--ignore: error: there is no rule 'lighting-no-light'\n"
                "help: did you mean lighting-no-lights? `vbproc rules` lists them all",
            ),
            (
                "process",
                "vbproc: error: there is no mesh to process\n"
                "help: name a file, a folder or an @list, or give --manifest",
            ),
        ]:
            done = self.vbproc(*shlex.split(arguments), status=2)
            self.assertEqual((done.stdout, done.stderr), ("", message + "\n"))

    def test_options_may_stand_anywhere_and_names_may_look_like_anything(self):
        names = [self.write(name, triangle()) for name in ("[a,b]", "-x.obj", "check.obj", "b.obj")][1:]
        self.vbproc("-j2", "-q", "process", "--state=state.json", names[2], "-fRAW", names[1], "--", names[0])
        self.assertLessEqual({"-x.raw", "check.raw", "b.raw"}, set(self.files()))
        self.assertIn("[a,b]: error", self.process("[a,b]", status=2).stderr)

    def test_an_unknown_instruction_set_is_refused(self):
        done = self.process(self.write("a.obj", triangle()), env={"VBPROC_TARGET": "MMX"}, status=2)
        self.assertRegex(done.stderr, "^VBPROC_TARGET: error: .*MMX")


class Channels(BatchTest):
    def on_terminal(self, *arguments, env=None, feed=None):
        """All that the program writes to a terminal. `feed` is called while it runs."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **(env or {})}
        shown = b""
        with subprocess.Popen([VBPROC, *arguments], cwd=self.dir, env=env, stdout=theirs, stderr=theirs):
            os.close(theirs)
            if feed:
                feed()
            try:
                while part := os.read(ours, 4096):
                    shown += part
            except OSError:  # Linux reports the end of a terminal so.
                pass
        return shown.decode()

    def test_logs_go_to_stderr_and_only_when_asked_for(self):
        self.write("a.obj", triangle())
        self.assertEqual(self.process("a.obj").stderr, "")
        self.assertRegex(self.process("a.obj", "-v").stderr, r"\[\d\d:\d\d:\d\d\.\d+\] reading a.obj\n")
        quiet = self.process("a.obj", "-q")
        self.assertEqual((quiet.stdout, quiet.stderr), ("", ""))
        self.assertIn("[lighting-no-lights]", self.vbproc("process", "a.obj", "-q").stdout)

    def test_colour_is_for_terminals_alone(self):
        self.write("a.obj", triangle())
        self.assertIn("\x1b[1;33mwarning: \x1b[0m", self.on_terminal("check", "a.obj"))
        self.assertIn("\x1b[1;31merror: \x1b[0m", self.on_terminal("check", "missing.obj"))
        self.assertNotIn("\x1b", self.on_terminal("check", "a.obj", env={"NO_COLOR": "1"}))
        self.assertNotIn("\x1b", self.on_terminal("check", "a.obj", "--report", "json"))
        self.assertNotIn("\x1b", self.vbproc("check", "a.obj").stdout)

    def test_a_terminal_gets_the_dump_as_a_table_and_a_pipe_as_vbd(self):
        self.write("a.obj", triangle())
        self.process("a.obj", "-o", "a.txt")
        self.process("a.obj", "-o", "a.vbd")
        shown = self.on_terminal("process", "a.obj", "-s", "state.json", "-q", "-o", "-")
        self.assertEqual(shown.replace("\r\n", "\n"), self.read("a.txt").decode())
        self.assertEqual(self.process("a.obj", "-o", "-", text=False).stdout, self.read("a.vbd"))

    def test_a_long_batch_shows_its_progress_on_a_terminal(self):
        os.mkfifo(self.dir / "slow.raw")
        self.write("b.raw", points(1))

        def feed():
            with open(self.dir / "slow.raw", "wb") as pipe:
                time.sleep(0.2)  # Shorter jobs show no bar.
                pipe.write(points(1))

        arguments = ["process", "slow.raw", "b.raw", "--src-fvf", "XYZ", "-s", "state.json"]
        shown = self.on_terminal(*arguments, feed=feed)
        self.assertRegex(shown, r"\r\[#{10}-{10}\]  50%  1/2 files  [\d.]+/s  \d+:\d\d left\r +\r")
        self.assertEqual(self.on_terminal(*arguments, "-q", feed=feed), "")
