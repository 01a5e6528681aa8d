"""`vbproc rules`, and the page that is made from it."""

from harness import ROOT, ProgramTest


class RulesTest(ProgramTest):
    def test_every_rule_is_listed_once_and_is_complete(self):
        rules = self.report("rules")["rules"]
        listing = self.vbproc("rules").stdout
        self.assertEqual(len({rule["id"] for rule in rules}), len(rules))
        for rule in rules:
            with self.subTest(rule["id"]):
                self.assertRegex(rule["id"], r"^[a-z0-9]+(-[a-z0-9]+)*$")
                self.assertRegex(listing, f"\n  {rule['id']} +{rule['severity']} ")
                self.assertRegex(rule["summary"], r"[^.]$")
                self.assertRegex(rule["why"], r"\.$")
                self.assertRegex(rule["fix"], r"\.$")

    def test_one_rule(self):
        self.assertEqual(self.vbproc("rules", "FVF-looks-hexadecimal").stdout, """\
fvf-looks-hexadecimal (warning): an FVF is unusable as a decimal number, and would do as a hexadecimal one

Debuggers and logs print FVF codes in hexadecimal, often with no prefix.

help: Write 0x before the number.
note: --ignore fvf-looks-hexadecimal drops it, and --strict makes it an error
""")
        [rule] = self.report("rules", "fvf-normal")["rules"]
        self.assertEqual((rule["id"], rule["severity"]), ("fvf-normal", "error"))

    def test_an_unknown_rule_says_what_is_valid(self):
        text = self.vbproc("rules", "fvf-normals", status=2).stderr
        self.assertIn("did you mean fvf-normal? `vbproc rules` lists them all", text)

    def test_the_manual_page_is_current(self):
        self.assertEqual((ROOT / "docs" / "rules.md").read_text(encoding="utf-8"),
                         self.vbproc("rules", "--markdown").stdout,
                         "run: vbproc rules --markdown > docs/rules.md")
