"""tools/differ finds no difference from QuakeSpasm where there is none, and finds those that are planted."""

import subprocess
import sys
from pathlib import Path

from harness import DATA, PROGRAM, TEST_PROGS, ProgramTest, main
from peer import QUAKESPASM

TOOL = Path(__file__).parents[2] / "tools/differ/differ.py"


class Differ(ProgramTest):
    def compare(self, planted=""):
        game = self.home / "ours"
        game.mkdir()
        (self.home / "id1").symlink_to(Path(DATA, "id1").absolute())
        (game / "progs.dat").write_bytes((TEST_PROGS / "game.dat").read_bytes())
        sconce = self.home / "sconce.sh"
        sconce.write_text(
            f'#!/bin/sh\nsed -i "s/^r_norefresh 0/{planted}; &/" "$2/ours/autoexec.cfg"\n'
            f'ASAN_OPTIONS=verify_asan_link_order=0 exec "{Path(PROGRAM).absolute()}" "$@"\n'
        )
        sconce.chmod(0o755)
        command = [sys.executable, "-B", TOOL, game, "lq_e0m1", "--sconce", sconce, "--seconds", "1"]
        return subprocess.run(command, env=self.environment, cwd=self.home, capture_output=True, text=True)

    def test_every_way_into_a_map_agrees(self):
        result = self.compare()
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertRegex(result.stdout, r"lq_e0m1: \d{3,} entities and 10 pictures; no findings")

    def test_another_world_and_another_picture_are_found(self):
        result = self.compare("give s 77; fog 0.2")
        self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
        self.assertRegex(result.stdout, r"player 1: ammo_shells is 77")
        self.assertRegex(result.stdout, r"map, start: \d+% of the picture differs")
        self.assertTrue((self.home / "differences/lq_e0m1_map_start.png").exists())


if __name__ == "__main__":
    main(needs_data=True, needs_programs=(QUAKESPASM, "cc"))
