"""Runs every ```console block of the documentation, and compares what it prints with what the page shows.

A page's commands run in order in one shell, in a scratch folder with a copy of samples/. stderr is mixed into stdout.
A line that is just "..." stands for any lines, and a command that ends in a backslash goes on in the next line.
"""

import os
import re
import shutil
import subprocess
import textwrap
import unittest
from dataclasses import dataclass, field

from harness import ROOT, SAMPLES, VBPROC, ProgramTest

BLOCK = re.compile(r"^ *```console\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
END_MARK = "\x1e"


@dataclass
class Step:
    line: int
    command: str
    shown: list = field(default_factory=list)


def steps_of(page):
    steps = []
    for block in BLOCK.finditer(page):
        lines = textwrap.dedent(block[1]).splitlines()
        if not lines or not lines[0].startswith("$ "):
            raise ValueError(f"a console block must start with a command: {block[0][:80]}")
        for number, line in enumerate(lines, page.count("\n", 0, block.start(1)) + 1):
            if line.startswith("$ "):
                steps.append(Step(number, line[2:]))
            elif steps[-1].command.endswith("\\"):
                steps[-1].command += "\n" + line
            else:
                steps[-1].shown.append(line)
    return steps


def tidy(lines):
    return "\n".join(line.rstrip() for line in lines).strip("\n").splitlines()


def matches(shown, printed):
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in tidy(shown))
    return re.fullmatch(pattern, "".join(line + "\n" for line in tidy(printed))) is not None


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", page, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Pages(ProgramTest):
    def run_steps(self, steps, folder):
        """Each step's lines and exit status."""
        shutil.copytree(SAMPLES, folder / "samples")
        (folder / "build").mkdir()
        (folder / "build" / "vbproc").symlink_to(VBPROC)
        mark = f"status=$?; printf '{END_MARK}%s{END_MARK}' $status; (exit $status)"
        done = subprocess.run(
            ["sh", "-c", "".join(f"{step.command}\n{mark}\n" for step in steps)],
            cwd=folder,
            env={**os.environ, "PATH": f"{folder / 'build'}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        parts = done.stdout.split(END_MARK)
        self.assertEqual(len(parts), 2 * len(steps) + 1, f"the shell stopped early:\n{parts[-1]}")
        return [(text.splitlines(), int(status)) for text, status in zip(parts[::2], parts[1::2])]

    def test_every_console_block_shows_what_is_printed(self):
        count = 0
        for number, page in enumerate([*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]):
            steps = steps_of(page.read_text(encoding="utf-8"))
            count += len(steps)
            for step, (printed, status) in zip(steps, self.run_steps(steps, self.dir / str(number))):
                with self.subTest(f"{page.relative_to(ROOT)}:{step.line}: {step.command}"):
                    if not matches(step.shown, printed):
                        self.assertEqual("\n".join(tidy(step.shown)), "\n".join(tidy(printed)))
                    # "..." must not hide a command that could not do its job.
                    self.assertTrue(status < 2 or "error" in "".join(step.shown), "\n".join(printed))
        self.assertGreater(count, 0)

    def test_every_link_leads_somewhere(self):
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
                with self.subTest(f"{page.name}: {target}#{anchor}"):
                    file = page.parent / (target or page.name)
                    self.assertTrue(file.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(file.read_text("utf-8")))


class Matching(unittest.TestCase):
    def test_dots_stand_for_any_lines_and_nothing_else_is_loose(self):
        self.assertTrue(matches(["a", "...", "d"], ["a", "b", "c", "d"]))
        self.assertTrue(matches(["a", "  ...", "d"], ["a", "d"]))
        self.assertFalse(matches(["a", "..."], ["b", "a"]))
        self.assertFalse(matches(["a"], ["a", "b"]))
        self.assertFalse(matches(["a.c"], ["abc"]))

    def test_a_command_may_go_on_in_the_next_line(self):
        page = "text\n```console\n$ one \\\n  two\nout\n$ three\n```\n```sh\n$ four\n```\n"
        self.assertEqual(steps_of(page), [Step(3, "one \\\n  two", ["out"]), Step(6, "three")])
