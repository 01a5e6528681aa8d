"""What the tests of the model formats share."""

import json

from harness import ProgramTest

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"


def resaved(text):
    """The same text as editors and systems save it."""
    return {
        "BOM": text.encode("utf-8-sig"),
        "UTF-16 LE": ("\ufeff" + text).encode("utf-16-le"),
        "UTF-16 BE": ("\ufeff" + text).encode("utf-16-be"),
        "CRLF": text.replace("\n", "\r\n"),
        "CR": text.replace("\n", "\r"),
        "no last newline": text.rstrip("\n"),
        "tabs": text.replace(" ", "\t"),
        "padding": text.replace(" ", "  ").replace("\n", " \n  "),
        "blank lines": text.replace("\n", "\n\n"),
    }


class ModelTest(ProgramTest):
    name = "model.obj"

    def read(self, content, *options, warnings=(), name=None):
        """The mesh in its JSON form. The findings, which must be of just these rules, are kept in self.findings."""
        report = self.report("inspect", self.write(name or self.name, content), "-o", "read.json", "--force", *options)
        self.findings = report.get("findings", [])
        self.assertEqual([finding["rule"] for finding in self.findings], list(warnings))
        return json.loads((self.dir / "read.json").read_text(encoding="utf-8"))

    def assert_refused(self, content, *phrases, name=None):
        message = self.vbproc("inspect", self.write(name or self.name, content), status=2).stderr
        for phrase in phrases:
            self.assertIn(phrase, message)

    def assert_near(self, got, expected):
        if not isinstance(expected, (list, tuple)):
            return self.assertAlmostEqual(got, expected, places=5)
        self.assertEqual(len(got), len(expected), f"{got} is not {expected}")
        for pair in zip(got, expected):
            self.assert_near(*pair)


def column(mesh, key="position"):
    return [vertex[key] for vertex in mesh["vertices"]]


def triangles(mesh):
    """Each as its three positions."""
    corners = [mesh["vertices"][index]["position"] for index in mesh["indices"]]
    return [corners[first:first + 3] for first in range(0, len(corners), 3)]
