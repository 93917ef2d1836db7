"""tools/differ finds no difference where there is none, and finds those that are planted."""

import subprocess
import sys
from pathlib import Path

from harness import DATA, PROGRAM, TEST_PROGS, ProgramTest, main
from peer import QUAKESPASM, needs_quakespasm

TOOL = Path(__file__).parents[2] / "tools/differ/differ.py"


class Cases:
    """Each class below gives a `level`, and a `prepare` that fills the mod and returns the other side's flags."""

    def wrap_sconce(self, name, before=""):
        script = self.home / name
        start = f'ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 exec "{Path(PROGRAM).absolute()}" "$@"'
        script.write_text(f"#!/bin/sh\n{before}\n{start}\n")
        script.chmod(0o755)
        return script

    def compare(self, planted=""):
        game = self.home / "ours"
        game.mkdir()
        (self.home / "id1").symlink_to(Path(self.basedir, "id1").absolute())
        sconce = self.wrap_sconce("sconce.sh", f'sed -i "s/^r_norefresh 0/{planted}; &/" "$2/ours/autoexec.cfg"')
        command = [sys.executable, "-B", TOOL, game, self.level, "--sconce", sconce, "--seconds", "1"]
        command += self.prepare(game)
        return subprocess.run(command, env=self.environment, cwd=self.home, capture_output=True, text=True)

    def test_every_way_into_a_map_agrees(self):
        result = self.compare()
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertRegex(result.stdout, self.level + r": \d{3,} entities and 10 pictures; no findings")

    def test_another_world_and_another_picture_are_found(self):
        result = self.compare("give s 77; fog 0.2")
        self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
        self.assertRegex(result.stdout, r"player 1: ammo_shells is 77")
        self.assertRegex(result.stdout, r"map, start: \d+% of the picture differs")
        self.assertTrue((self.home / f"differences/{self.level}_map_start.png").exists())


class AgainstSconce(Cases, ProgramTest):
    level = "start"

    def prepare(self, game):
        return ["--other-sconce", self.wrap_sconce("other.sh")]


@needs_quakespasm
class AgainstQuakeSpasm(Cases, ProgramTest):
    basedir = DATA
    level = "lq_e0m1"

    def prepare(self, game):
        (game / "progs.dat").write_bytes((TEST_PROGS / "game.dat").read_bytes())
        return ["--peer", QUAKESPASM]


if __name__ == "__main__":
    main(needs_programs=("cc",))
