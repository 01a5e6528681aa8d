"""Each rule of `audit` fires on a program that breaks it, at the right call, and not on one that comes near."""

from capture_scenarios import SCENARIOS
from captures import CaptureTest, Scene


class Rules(CaptureTest):
    def setUp(self):
        super().setUp()
        self.rules = {rule["id"]: rule for rule in self.report("rules")["rules"]}

    def test_every_rule_has_a_scenario(self):
        of_captures = {name for name, rule in self.rules.items() if rule["group"].startswith("Captures")}
        self.assertEqual(len(of_captures), 53)
        self.assertEqual(of_captures - {rule for rule, _, _ in SCENARIOS}, set())

    def test_a_broken_rule_is_reported_once_at_its_call(self):
        for rule, scenario, device in SCENARIOS:
            with self.subTest(f"{rule}: {scenario.__name__}"):
                program = Scene(**device)
                call = scenario(program, True)
                status = 1 if self.rules[rule]["severity"] == "error" else 0
                self.assertEqual(self.findings(program, status), [(call, rule)])

    def test_a_near_miss_is_clean(self):
        for rule, scenario, device in SCENARIOS:
            with self.subTest(f"{rule}: {scenario.__name__}"):
                program = Scene(**device)
                scenario(program, False)
                self.assertEqual(self.findings(program), [])
