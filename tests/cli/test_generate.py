"""The man page and the bash completion, which `vbproc --generate` makes from the command definitions."""

import re
import subprocess

from harness import ProgramTest


class Generated(ProgramTest):
    def completions(self, *words):
        """What bash offers for the last of `words`."""
        self.write("completion", self.vbproc("--generate", "bash").stdout)
        script = """. ./completion; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                    _vbproc vbproc "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
        return subprocess.check_output(["bash", "-uc", script, "-", "vbproc", *words], cwd=self.dir, text=True).split()

    def test_the_man_page_has_every_command_and_option(self):
        page = self.vbproc("--generate", "man").stdout.replace("\\-", "-")
        for command in self.commands():
            for option in self.options_of(command):
                self.assertRegex(page, rf"\.SS vbproc {command} ")
                self.assertRegex(page, rf"\.TP\n\\fB(-\w, )?{option}\b")

    def test_no_text_is_taken_for_a_roff_request(self):
        requests = set(re.findall(r"^[.'](\S*)", self.vbproc("--generate", "man").stdout, re.MULTILINE))
        self.assertLessEqual(requests, {"TH", "SH", "SS", "PP", "TP", "IP", "EX", "EE", "nh", "ad"})

    def test_commands_and_their_options_complete(self):
        self.assertEqual(self.completions(""), self.commands())
        self.assertEqual(self.completions("-j", "2", "proc"), ["process"])
        self.assertCountEqual(self.completions("process", "--"), self.options_of("process"))

    def test_choices_complete_after_their_option(self):
        self.assertEqual(self.completions("process", "-f", ""), ["vbd", "raw", "json", "csv", "text"])
        self.assertEqual(self.completions("process", "--format", "=", "j"), ["json"])

    def test_other_words_are_left_to_complete_as_files(self):
        self.assertEqual(self.completions("process", "-s", "st"), [])
        self.assertEqual(self.completions("process", "check"), [])
