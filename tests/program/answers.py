"""What QuakeSpasm answered on our own files, kept so that Sconce can be compared with it on any machine.

docs/testing.md says how to record the answers again. Cases run in the order of their classes' names, so `InQuakeSpasm`
records before `InSconce` reads."""

import os
import unittest
from pathlib import Path

FOLDER = Path(__file__).resolve().with_name("quakespasm")
IS_RECORDING = os.environ.get("SCONCE_TEST_RECORD") == "1"


def read_answer(name: str) -> str:
    return (FOLDER / name).read_text(encoding="latin-1")


def record_if_asked(name: str, text: str) -> None:
    """Only what QuakeSpasm itself gave may be passed here."""
    if IS_RECORDING:
        (FOLDER / name).write_text(text, encoding="latin-1")


def assert_as_recorded(test: unittest.TestCase, name: str, text: str) -> None:
    test.maxDiff = None
    advice = f"{FOLDER / name} differs. If our maps or QuakeC have changed, record it again: see docs/testing.md"
    test.assertEqual(text.splitlines(), read_answer(name).splitlines(), advice)
