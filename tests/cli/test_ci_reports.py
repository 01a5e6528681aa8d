"""JUnit and SARIF as CI systems read them, and odd names in every kind of report."""

import json
import os
import re
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from batches import BAD_OBJ, BatchTest, triangle

TEXTURED = "vt 0 0\n" + triangle().replace("f 1 2 3", "f 1/1 2/1 3/1")


class MixedBatch(BatchTest):
    def setUp(self):
        super().setUp()
        self.write("state.json", '{"render_states": {\n  "LIGHTING": false,\n  "FOGSTART": 5}}')
        for name, content in [("bad", BAD_OBJ), ("fine", triangle()), ("textured", TEXTURED)]:
            self.write(f"in/{name}.obj", content)

    def run_as(self, report, *arguments):
        arguments = ["--dest-fvf", "XYZRHW", "--out-dir", "out", "--report", report, *arguments]
        return self.process(self.dir / "in" if report == "sarif" else "in", *arguments, status=2)

    def test_junit_has_a_case_for_each_asset(self):
        suites = ElementTree.fromstring(self.run_as("junit").stdout)
        for element in (suites, suites.find("testsuite")):
            self.assertEqual([element.get(key) for key in ("tests", "failures", "errors")], ["3", "1", "1"])
        cases = {case.get("name"): case[0] for case in suites.iter("testcase")}
        self.assertEqual(list(cases), ["in/bad.obj", "in/fine.obj", "in/textured.obj"])
        self.assertEqual([verdict.tag for verdict in cases.values()], ["error", "system-out", "failure"])
        self.assertIn("in/bad.obj:2:", cases["in/bad.obj"].get("message"))
        self.assertIn("[setting-has-no-effect]", cases["in/fine.obj"].text)
        self.assertEqual(cases["in/textured.obj"].get("type"), "fvf-texcoord-count")

    def test_sarif_has_rule_help_relative_paths_and_lines(self):
        log = json.loads(self.run_as("sarif").stdout)
        self.assertEqual(log["version"], "2.1.0")
        (run,) = log["runs"]
        found = []
        for result in run["results"]:
            rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
            self.assertEqual(rule["id"], result["ruleId"])
            self.assertTrue(rule["help"]["text"] and rule["shortDescription"]["text"] and result["message"]["text"])
            place = result["locations"][0]["physicalLocation"]
            found.append((rule["id"], result["level"], place["artifactLocation"]["uri"], place["region"]["startLine"]))
        expected = [
            ("job-failed", "error", "in/bad.obj", 2),
            ("fvf-texcoord-count", "error", "in/textured.obj", 1),
            ("setting-has-no-effect", "warning", "state.json", 3),
        ]
        self.assertEqual(found, expected)
        self.assertFalse(run["invocations"][0]["executionSuccessful"])

    def test_a_report_in_a_file_leaves_the_findings_in_the_log(self):
        done = self.run_as("junit", "--report-file", "out/report.xml")
        self.assertEqual((done.stdout, ElementTree.fromstring(self.read("out/report.xml")).get("tests")), ("", "3"))
        for words in ("in/bad.obj:2:", "[fvf-texcoord-count]", "[setting-has-no-effect]"):
            self.assertIn(words, done.stderr)

    def test_a_quiet_log_still_says_what_failed_the_build(self):
        done = self.run_as("junit", "--report-file", "out/report.xml", "-q")
        self.assertIn("[fvf-texcoord-count]", done.stderr)
        self.assertNotIn("fine.obj", done.stderr)

    def test_a_quiet_check_of_a_batch_lists_only_what_went_wrong(self):
        check = ["check", "in/fine.obj", "in/textured.obj", "--set=render_states.LIGHTING=false", "-q"]
        self.assertEqual(self.vbproc(*check).stdout, "")
        text = self.vbproc(*check, "--dest-fvf", "XYZRHW", status=1).stdout
        self.assertEqual(set(re.findall(r"\w+\.obj", text)), {"textured.obj"})


class OddNames(BatchTest):
    NAMES = [
        b"\"'<&>]]>$#%41 .obj",
        b"line\nend\r.obj",
        b"\x1b[31m\x07\x7f.obj",
        b"\xff\xc3.obj",
        "\u202e\x9b\uffffü.obj".encode(),
    ]

    def setUp(self):
        super().setUp()
        for name in self.NAMES:
            self.write("good/" + os.fsdecode(name), triangle())
            self.write("bad/" + os.fsdecode(name), b"v \x1b[2J\xff 0 0\n")

    def test_no_control_character_reaches_the_terminal(self):
        for folder, status in [("good", 0), ("bad", 2)]:
            done = self.process(folder, "-v", "--write-indices", status=status)
            self.assertIsNone(re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", done.stdout + done.stderr))
            self.assertIn(rf"{folder}/line\x0aend\x0d.obj", done.stdout)
            self.assertIn(rf"{folder}/\xff\xc3.obj", done.stderr)

    def test_a_name_adds_no_line_to_the_notes_of_a_diff(self):
        self.process("good", "--out-dir", "a")
        self.process("good", "--out-dir", "b", "--flip-z")
        text = self.vbproc("diff", "a", "b", status=1).stdout
        self.assertRegex(text, r"note: the worst .* in a/line\\x0aend\\x0d.vbd, .* in b/line\\x0aend\\x0d.vbd\n")

    def test_json_keeps_each_name_that_is_text(self):
        inputs = [result["input"] for result in self.results("good")]
        self.assertEqual(inputs, ["good/" + name.decode(errors="replace") for name in sorted(self.NAMES)])

    def test_junit_stays_well_formed(self):
        suites = ElementTree.fromstring(self.process("bad", "--report", "junit", status=2).stdout)
        names = [case.get("name") for case in suites.iter("testcase")]
        self.assertEqual(len(names), len(self.NAMES))
        self.assertIn("bad/" + self.NAMES[0].decode(), names)

    def test_sarif_uris_give_back_the_very_bytes(self):
        results = json.loads(self.process("bad", "--report", "sarif", status=2).stdout)["runs"][0]["results"]
        uris = [result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in results]
        self.assertEqual([unquote_to_bytes(uri) for uri in uris], [b"bad/" + name for name in sorted(self.NAMES)])
        self.assertRegex("".join(uris), r"^[\w/.%~-]+$")
