"""Holds docs/machine.schema.json to the machine files in the repository, and to files that are wrong."""

import json
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "docs/machine.schema.json").read_text(encoding="utf-8"))
EVERY_KEY = (ROOT / "tests/stored/version-1/every-key.machine.json").read_text(encoding="utf-8")


def errors_in(text):
    return [error.message for error in Draft202012Validator(SCHEMA).iter_errors(json.loads(text))]


class SchemaTest(unittest.TestCase):
    def assert_all_valid(self, pattern):
        files = sorted(ROOT.glob(pattern))
        self.assertTrue(files, f"no file matches {pattern}")
        for file in files:
            with self.subTest(file=file.name):
                self.assertEqual(errors_in(file.read_text(encoding="utf-8")), [])

    def assert_rejected(self, *changes):
        for right, wrong in changes:
            with self.subTest(wrong=wrong):
                self.assertIn(right, EVERY_KEY)
                self.assertTrue(errors_in(EVERY_KEY.replace(right, wrong, 1)))

    def test_the_schema_is_a_schema(self):
        self.assertEqual(list(Draft202012Validator(Draft202012Validator.META_SCHEMA).iter_errors(SCHEMA)), [])

    def test_the_samples_are_valid(self):
        self.assert_all_valid("samples/*/*.machine.json")

    def test_the_workloads_are_valid(self):
        self.assert_all_valid("tests/workloads/*.machine.json")

    def test_every_key_is_accepted_with_the_users_own_in_each_object(self):
        self.assertEqual(errors_in(EVERY_KEY), [])

    def test_an_unknown_key_is_rejected_in_each_object(self):
        own_keys = "author unit a b c d e f why colour sound layer grid".split()
        self.assert_rejected(('"if"', '"guard"'), *((f'"x-{key}"', f'"y-{key}"') for key in own_keys))

    def test_a_wrong_type_or_value_is_rejected(self):
        self.assert_rejected(
            ('"stateyard": 1', '"stateyard": 2'),
            ('"internal": true', '"internal": "yes"'),
            ('"to": "Pick"', '"to": [3]'),
            ('"x": 200', '"x": 200.5'),
            ('"w": 400', '"w": 0'),
            ('"sent": 9', '"sent": 65537'),
            ('"kind": "final"', '"kind": "last"'),
            ('"name": "Busy"', '"name": "Busy/Idle"'),
        )

    def test_a_missing_key_is_rejected(self):
        self.assert_rejected(('"stateyard": 1,', ""), ('"name": "Busy"', ""), ('"type": "bool",', ""))

    def test_two_triggers_are_rejected(self):
        self.assert_rejected(
            ('"after": "3s"', '"after": "3s", "on": "e"'),
            ('"after": "3s"', '"after": "3s", "every": "1s"'),
            ('"every": "250ms"', '"every": "250ms", "on": "e"'),
        )


if __name__ == "__main__":
    unittest.main()
