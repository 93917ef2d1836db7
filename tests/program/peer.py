"""Runs QuakeSpasm on a test's own files. It runs mods only on a registered game, so its base game is the test data."""

import os
import pwd
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from harness import DATA, GAME, PATIENCE_SECONDS, ProgramTest, wait_for_print

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools/differ"))
from game_files import list_game

QUAKESPASM = "/usr/games/quakespasm"
needs_quakespasm = unittest.skipUnless(DATA and shutil.which(QUAKESPASM), "needs QuakeSpasm and SCONCE_TEST_DATA")

SPIKED = os.environ.get("SCONCE_TEST_QSS", "")
needs_spiked = unittest.skipUnless(DATA and SPIKED, "needs SCONCE_TEST_QSS and SCONCE_TEST_DATA")


def real_user_folder(game: str) -> Path:
    """Debian's build keeps a game's files in the real home, whatever HOME says."""
    return Path(pwd.getpwuid(os.getuid()).pw_dir, ".quakespasm", game)


def add_stand_in_files(test: ProgramTest) -> None:
    """Unpacks the stand-in game around the test's own files, since in QuakeSpasm a pack would hide them."""
    for name, place in list_game(Path(GAME, "id1")).items():
        if name != "pak0.pak" and not (test.user / "id1" / name).exists():
            test.write(name, place.read())
    test.write("config.cfg", b"")  # hides the base game's settings


def run_quakespasm(test: ProgramTest, line: str) -> str:
    """Runs it until it quits, with the test's id1 as a mod, and returns what it printed. If the test is on the stand-in
    game, that is part of the mod."""
    if test.basedir == GAME:
        add_stand_in_files(test)
    game = f"sconce-test-{os.getpid()}"
    folder = test.user / "id1"
    link = real_user_folder(game)
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(folder)
    arguments = f"-game {game} -nolan -noudp -nosound -window -width 320 -height 240 {line}".split()
    try:
        result = subprocess.run(
            [QUAKESPASM, "-basedir", DATA, *arguments],
            env=test.environment,
            capture_output=True,
            timeout=PATIENCE_SECONDS,
            check=False,
        )
    finally:
        link.unlink()
    (folder / "config.cfg").unlink(missing_ok=True)
    test.assertEqual(result.returncode, 0, (result.stdout + result.stderr)[-2000:].decode("latin-1"))
    return result.stdout.decode("latin-1")


def run_spiked(test: ProgramTest, line: str) -> str:
    """The same for QuakeSpasm-Spiked, with no network. The test's id1 is the mod "mod" in its home."""
    (test.home / "id1").mkdir()
    for entry in Path(DATA, "id1").iterdir():
        (test.home / "id1" / entry.name).symlink_to(entry)
    (test.home / "mod").symlink_to(test.user / "id1")
    flags = f"-game mod -nohome -nolan -noudp -noudp4 -noudp6 -nosound -window -width 320 -height 240 {line}".split()
    result = subprocess.run(
        [SPIKED, "-basedir", test.home, *flags],
        env=test.environment,
        capture_output=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    test.assertEqual(result.returncode, 0, (result.stdout + result.stderr)[-2000:].decode("latin-1"))
    return result.stdout.decode("latin-1")


def watch_quakespasm(test: ProgramTest, files: dict[str, bytes], until: str) -> str:
    """Runs it on the id1 in the test's home, with `files` as a mod. Ends it once it has printed a match of `until`, and
    returns what it printed."""
    game = f"sconce-test-{os.getpid()}"
    (test.home / game).mkdir()
    for name, content in files.items():
        (test.home / game / name).write_bytes(content)
    test.addCleanup(shutil.rmtree, real_user_folder(game), ignore_errors=True)
    flags = f"-game {game} -nolan -noudp -window -width 320 -height 240".split()
    command = ["stdbuf", "-o0", QUAKESPASM, "-basedir", str(test.home), *flags]
    log = test.home / "printed"

    def printed() -> str:
        return log.read_text(errors="replace")

    with log.open("wb") as out, subprocess.Popen(command, env=test.environment, stdout=out, stderr=out) as peer:
        try:
            wait_for_print(peer, printed, until, 0)
        finally:
            peer.kill()
    return printed()
