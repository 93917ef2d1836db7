"""Scripted runs with no display."""

import re
import struct
import sys
from pathlib import Path

from harness import GAME, ProgramTest, main

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "sample"))
from forge.pak import read_pak  # noqa: E402


def png_size(path):
    data = path.read_bytes()
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


class Offscreen(ProgramTest):
    def setUp(self):
        super().setUp()
        self.use_our_game_code()
        self.shots = self.user / "id1" / "screenshots"

    def test_wait_screenshot_and_quit_work_from_the_command_line(self):
        before = sorted(Path(GAME).rglob("*"))
        printed = self.play("-gldebug +map hallway +wait +screenshot +wait 5 +screenshot +quit")
        self.assertEqual([path.name for path in sorted(self.shots.iterdir())], ["sconce0000.png", "sconce0001.png"])
        self.assertEqual(png_size(self.shots / "sconce0000.png"), (320, 240))
        self.assertGreater((self.shots / "sconce0000.png").stat().st_size, 20000, "the picture is nearly blank")
        self.assertNotIn("Error:", printed)
        self.assertEqual(sorted(Path(GAME).rglob("*")), before)

    def test_they_work_from_a_config_saved_on_windows(self):
        lines = ["map hallway", "wait", "screenshot a.tga", "screenshot b.jpg", "scr_screenshotformat tga"]
        lines += ["screenshot", "vid_width 400", "vid_restart", "wait", "screenshot wide.png", "quit"]
        self.write("Shots.CFG", "\r\n".join(lines).encode("utf-8-sig"))
        self.play("+exec shots.cfg")
        self.assertEqual(struct.unpack("<HH", (self.shots / "a.tga").read_bytes()[12:16]), (320, 240))
        self.assertTrue((self.shots / "b.jpg").read_bytes().startswith(b"\xff\xd8"))
        self.assertTrue((self.shots / "sconce0000.tga").exists())
        self.assertEqual(png_size(self.shots / "wide.png"), (400, 240))

    def test_screenshots_are_named_by_a_pattern(self):
        self.play(
            "+map hallway +wait +cl_screenshotname %map% +screenshot +screenshot"
            " +cl_screenshotname screenshots/x_%date%_%time% +screenshot +quit"
        )
        names = " ".join(sorted(path.name for path in self.shots.iterdir()))
        self.assertRegex(names, r"^hallway\.png hallway_2\.png x_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d\.png$")

    def test_a_screenshot_cannot_leave_its_folder(self):
        self.assertIn("Error: screenshot", self.play("+screenshot ../../../out +quit"))
        self.assertIn("Error: screenshot", self.play("+cl_screenshotname ../../../out +screenshot +quit"))
        self.assertEqual(list(self.home.rglob("out*")), [])

    def test_timedemo_prints_its_result(self):
        whole = read_pak(Path(GAME, "id1", "pak0.pak").read_bytes())["demo1.dem"]
        end = whole.index(b"\n") + 1
        for _ in range(60):
            end += 16 + struct.unpack_from("<i", whole, end)[0]
        self.write("short.dem", whole[:end])
        printed = self.play("+timedemo short +wait 80 +quit")
        self.assertEqual(
            len(re.findall(r"^\d+ frames +[\d.]+ seconds +[\d.]+ fps$", printed, re.MULTILINE)), 1, printed
        )

    def test_no_sound_device_is_no_error(self):
        self.environment["SDL_AUDIODRIVER"] = "none"
        self.assertNotIn("Error:", self.play("+map hallway +play misc/menu1.wav +wait 3 +quit"))


if __name__ == "__main__":
    main()
