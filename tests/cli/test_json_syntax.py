"""A slip in JSON is exit 2, with its line, its column and what to type instead."""

import json
import random

from harness import ProgramTest

# The text, with @ before the place to point at; the message; the help.
SLIPS = [
    ('{"a": 1@,}', "a trailing comma comes before }", "remove the comma"),
    ('{"a": [1, 2@,\n]}', "a trailing comma comes before ]", "remove the comma"),
    ('{"a": [1,@, 2]}', "nothing comes before this comma", "remove it"),
    ('{"a": 1\n @"b": 2}', "a comma is missing before this", "add a comma after '1'"),
    ('{"a": [[1] @[2]]}', "a comma is missing before this", "add a comma after ']'"),
    ('{"a": @1.0f}', "a JSON number has no suffix such as 'f'", "write 1.0"),
    ('{"a": @-.5F}', "a JSON number has no suffix such as 'F'", "write -0.5"),
    ('{"a": @.5}', "'.5' is not how JSON spells a number", "write 0.5"),
    ('{"a": @1.}', "'1.' is not how JSON spells a number", "write 1"),
    ('{"a": @+1}', "'+1' is not how JSON spells a number", "write 1"),
    ('{"a": @007}', "'007' is not how JSON spells a number", "write 7"),
    ('{"a": @04278190081}', "'04278190081' is not how JSON spells a number", "write 4278190081"),
    ('{"a": @0xff202020}', "JSON has no hexadecimal numbers", 'write "0xff202020"'),
    ('{"a": @NaN}', "JSON has no number for 'NaN'", 'write "nan"'),
    ('{"a": @-Infinity}', "JSON has no number for '-Infinity'", 'write "-inf"'),
    ('{"a": @1.#INF}', "JSON has no number for '1.#INF'", 'write "inf"'),
    ('{"a": @4/3}', "'4/3' is not a number", "write one plain number, such as -1.5 or 2e-3"),
    ('{"a": 4 @/ 3}', "JSON has no expressions", 'write the result, or flags in one string: "A|B"'),
    ('{"a": 1,@5}', "a number stands where a name belongs", "if the comma before it is a decimal one, write a point"),
    ("{@'a': 1}", "JSON has no single quotes", 'write "a"'),
    ("{\"a\": @'LINEAR'}", "JSON has no single quotes", 'write "LINEAR"'),
    ("{@a: 1}", "the name 'a' has no quotes", 'write "a"'),
    ('{"a": @LINEAR}', "'LINEAR' has no quotes", 'write "LINEAR"'),
    ('{"a": @NONE}', "'NONE' has no quotes", 'write "NONE"'),
    ('{"a": @1WEIGHTS}', "'1WEIGHTS' has no quotes", 'write "1WEIGHTS"'),
    ('{"a": @True}', "'True' is not a word of JSON", "write true"),
    ('{"a": @None}', "'None' is not a word of JSON", "write null"),
    ('{"a" @= 1}', "JSON has no =", "write : between a name and its value"),
    ('{@"a" 1}', "a colon is missing after this name", "write : between a name and its value"),
    ('{"a": 1@;}', "JSON has no semicolons", "write a comma between items"),
    ('{"a": @}', "a value is missing before '}'", "write a value, or null"),
    ('{"a": @{1, 0, 0}}', "braces hold named members, and these have no names",
     "write a list in square brackets: [1, 2, 3]"),
    ('{"a": @(1, 0)}', "JSON has no round brackets", "write a list as [1, 2, 3]"),
    ('{"a": [1@}', "} cannot close the list that starts at line 1, column 7", "write ] here"),
    ('{"a": {\n"b": 1}@\n', "the text ends inside the object that starts at line 1, column 1",
     "add the missing }, or get the whole file if it was cut off"),
    ("{}@}", "this } closes nothing", "remove it"),
    ("{} @{}", "there is more after the end of the JSON value", "remove it, or a bracket that closes early"),
    ('@"a": 1', "this name is not inside an object", "put { } around the whole text"),
    ('{"a": @"text\n}', "this string has no closing quote", 'add " before the end of the line'),
    ('{"a": "C:@\\models"}', "this backslash starts no escape of JSON",
     "write \\\\ for a backslash; in a path, / does as well"),
    ('{"a": "x@\ty"}', "a string holds a tab or another control character", "write \\t"),
    ("{\n@# note\n}", "# does not start a comment in JSON", "start a comment with //"),
    ("{} @/* note", "this comment never ends", "close it with */"),
    ("@```json\n{}\n```", "this is the fence of a Markdown code block", "remove this line, and the closing one"),
    ("{@\u201ca\u201d: 1}", "this is a typographic quote", 'write a plain "'),
    ('{"\u00e9\u00e9":@\u00a01}', "this is a no-break space", "write a plain space"),
    ("// nothing@", "there is no JSON here", "write {} for an empty object"),
]


class JsonSyntaxTest(ProgramTest):
    def refusal(self, content):
        return self.vbproc("state", "-s", self.write("s.json", content), status=2).stderr

    def test_each_slip_is_placed_and_mended(self):
        for marked, message, help_text in SLIPS:
            with self.subTest(marked):
                before = marked[:marked.index("@")].split("\n")
                lines = self.refusal(marked.replace("@", "")).splitlines()
                self.assertEqual(lines[0], f"s.json:{len(before)}:{len(before[-1]) + 1}: error: {message}")
                self.assertEqual(lines[-1], f"help: {help_text}")

    def test_the_whole_text(self):
        self.assertEqual(self.refusal('{\r\n  "material": {"power": 16.0f}\r\n}'), """\
s.json:2:25: error: a JSON number has no suffix such as 'f'
    2 |   "material": {"power": 16.0f}
      |                         ^^^^^
help: write 16.0
""")

    def test_bytes_that_are_not_json_text(self):
        self.assertIn("s.json:1:6: error: this string is not UTF-8", self.refusal(b'{"caf\xe9": 1}'))
        self.assertIn("UTF-16 with no byte order mark", self.refusal('{"a": 1}'.encode("utf-16-le")))
        self.assertIn("s.json:1:3: error: this is not text", self.refusal(b"{}\0{}"))
        self.assertIn("s.json:1:7: error: this number is too large", self.refusal('{"a": 1e999}'))
        self.assertIn("half of a \\u surrogate pair", self.refusal('{"a": "\\ud800"}'))
        self.assertIn("Git LFS", self.refusal("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"))

    def test_nesting_is_limited_to_256(self):
        def nested(depth):
            return '{"$schema": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

        self.vbproc("state", "-s", self.write("s.json", nested(256)))
        for depth in 257, 100000:
            self.assertIn("s.json:1:268: error: JSON nesting is limited to 256 deep", self.refusal(nested(depth)))

    def test_damaged_text_is_refused_exactly_when_python_refuses_it(self):
        sound = '{"$schema": [{"a": -1.5e3, "b\\n": [true, null, "x\\u00e9"]}, 0, {}, []]}'
        chance = random.Random(4)
        for _ in range(150):
            at = chance.randrange(12, len(sound))
            text = sound[:at] + chance.choice(["", *'{}[],:"\\0.e- ']) + sound[at + chance.randrange(2):]
            with self.subTest(text):
                try:
                    json.loads(text)
                except ValueError:
                    self.assertRegex(self.refusal(text), r"^s\.json:1:\d+: error: (?s:.*)\nhelp: ")
                else:
                    self.vbproc("state", "-s", self.write("s.json", text))
