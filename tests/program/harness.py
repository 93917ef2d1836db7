"""Runs the built program as a player would, from a command line."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

PROGRAM = os.environ.get("SCONCE_PROGRAM", "build/dev/sconce")
TEST_PROGS = Path(os.environ.get("SCONCE_TEST_PROGS", "build/dev/tests/progs"))
GAME = os.environ.get("SCONCE_TEST_GAME", os.path.abspath("build/dev/tests/game"))
DATA = os.environ.get("SCONCE_TEST_DATA", "")
LEAKS = Path(__file__).resolve().with_name("leaks.supp")
SKIPPED = 77
PATIENCE_SECONDS = 120


class ProgramTest(unittest.TestCase):
    """Gives each test a home of its own, with no game installed."""

    # The stand-in game. A test on real maps sets this to DATA.
    basedir = GAME

    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.user = self.home / "data" / "sconce"
        self.executable = Path(PROGRAM).absolute()
        self.environment = os.environ | {
            "HOME": str(self.home),
            "XDG_DATA_HOME": str(self.home / "data"),
            "XDG_DATA_DIRS": str(self.home / "system"),
            "SDL_VIDEODRIVER": "offscreen",
            "SDL_AUDIODRIVER": "dummy",
            "LSAN_OPTIONS": f"print_suppressions=0:suppressions='{LEAKS}'",
        }

    def write(self, name: str, content: bytes) -> None:
        """Puts a file in the user's id1, above the game's own."""
        path = self.user / "id1" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    def use_our_game_code(self) -> None:
        self.write("progs.dat", (TEST_PROGS / "game.dat").read_bytes())

    def use_a_copy_in(self, folder: Path) -> None:
        """Runs a copy of the program from now on, away from the sample that the build put beside it."""
        folder.mkdir(parents=True, exist_ok=True)
        self.executable = Path(shutil.copy(PROGRAM, folder))

    def run_program(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.executable, *arguments],
            env=self.environment,
            cwd=self.home,
            capture_output=True,
            text=True,
            timeout=5 * PATIENCE_SECONDS,
            check=False,
        )

    def play(self, line: str) -> str:
        """Runs on `basedir` in a small window, expects a clean end, and returns what was printed."""
        result = self.run_program("-basedir", self.basedir, "-width", "320", "-height", "240", *line.split())
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout


def wait_for(condition: Callable[[], object], describe: Callable[[], str]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("gave up waiting: " + describe())
        time.sleep(0.05)


def wait_for_print(
    process: subprocess.Popen[bytes], printed: Callable[[], str], pattern: str, since: int
) -> re.Match[str]:
    """Waits until the program has printed a match, `since` characters into its output or later."""
    compiled = re.compile(pattern)
    wait_for(lambda: process.poll() is not None or compiled.search(printed(), since), lambda: f"{pattern}: {printed()}")
    match = compiled.search(printed(), since)
    assert match, f"it ended without printing {pattern}: {printed()}"
    return match


def main(needs_data: bool = False, needs_programs: tuple[str, ...] = ()) -> NoReturn:
    """Runs the calling file's tests, or tells ctest that they were all skipped. Each skipped case says why."""
    missing = [name for name in needs_programs if not shutil.which(name)]
    if needs_data and not DATA:
        missing.append("SCONCE_TEST_DATA")
    if missing:
        print("Skipped: needs", ", ".join(missing))
        sys.exit(SKIPPED)
    count = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"]).countTestCases()
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(SKIPPED if len(result.skipped) == count else 0)
