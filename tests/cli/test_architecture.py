"""Includes run only the way that the table in docs/architecture.md says."""

import re
import unittest

from harness import ROOT

ROW = re.compile(r"^\| `lib/src/(\w+)` \|.*\|(.*)\|$", re.MULTILINE)


def includes_under(folder):
    for path in (ROOT / folder).rglob("*"):
        if path.suffix in (".h", ".cpp"):
            for header in re.findall(r'^#include ["<](.+)[">]', path.read_text(encoding="utf-8"), re.MULTILINE):
                yield f"{path.relative_to(ROOT)} includes {header}", header


def folder_of(header):
    return header.split("/")[0] if "/" in header else ""


class Layers(unittest.TestCase):
    def setUp(self):
        self.uses = dict(ROW.findall((ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")))

    def test_the_table_has_every_folder(self):
        self.assertEqual(set(self.uses), {path.name for path in (ROOT / "lib" / "src").iterdir()})

    def test_a_folder_includes_only_what_it_may_use(self):
        for folder, uses in self.uses.items():
            allowed = set(self.uses) if "all" in uses.split() else {folder, *re.findall(r"\w+", uses)}
            for place, header in includes_under(f"lib/src/{folder}"):
                self.assertNotIn(folder_of(header), self.uses.keys() - allowed, place)

    def test_the_program_includes_only_the_public_api(self):
        for place, header in includes_under("app"):
            self.assertNotIn(folder_of(header), self.uses, place)

    def test_public_headers_need_only_the_standard_library(self):
        for place, header in includes_under("lib/include"):
            self.assertRegex(header, r"^(vbproc/.*|\w+)$", place)
