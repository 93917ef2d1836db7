"""What the program says when it cannot start, and when it is only asked about itself."""

import shutil
import signal
import subprocess
from pathlib import Path

from harness import PATIENCE_SECONDS, ProgramTest, main, wait_for_print

SAMPLE_PAK = Path(__file__).parents[2] / "sample/pak0.pak"
SMALL = "-nosound -width 320 -height 240 +vid_fsaa 0".split()


class Start(ProgramTest):
    def assert_refused(self, arguments, *parts):
        result = self.run_program(*arguments)
        self.assertEqual(result.returncode, 1)
        messages = [line for line in result.stderr.splitlines() if line.startswith("sconce: ")]
        self.assertEqual(len(messages), 1, result.stderr)
        for part in parts:
            self.assertIn(part, messages[0])

    def test_a_hang_up_stores_the_settings(self):
        log = self.home / "printed"
        command = [self.executable, "-sample", *SMALL, "+fov", "111", "+echo", "ready"]
        with log.open("wb") as out, subprocess.Popen(command, env=self.environment, stdout=out) as game:
            wait_for_print(game, log.read_text, "ready", 0)
            game.send_signal(signal.SIGHUP)
            self.assertEqual(game.wait(PATIENCE_SECONDS), 0)
        self.assertIn('fov "111"', (self.user / "sconce.cfg").read_text())

    def test_a_basedir_with_no_game_is_named(self):
        (self.home / "empty").mkdir()
        self.assert_refused(["-basedir", str(self.home / "empty")], str(self.home / "empty"), "id1")

    def test_with_no_game_and_no_sample_it_says_what_is_missing(self):
        self.use_a_copy_in(self.home / "bin")
        self.assert_refused([], "-basedir")
        self.assert_refused(["-sample"], "sample/pak0.pak", "../share/sconce")

    def test_with_no_game_the_sample_starts_and_says_how_to_add_quake(self):
        result = self.run_program(*SMALL, "+map", "start", "+wait", "5", "+quit")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("-basedir", result.stdout)
        self.assertIn("The Vigil", result.stdout)

    def test_an_installed_sample_wins_when_asked_for_and_keeps_its_files_apart(self):
        self.use_a_copy_in(self.home / "usr/games")
        for folder in ("usr/share/sconce/sample", "id1"):
            (self.home / folder).mkdir(parents=True)
            shutil.copy(SAMPLE_PAK, self.home / folder)
        line = "+map start +wait 5 +save here +screenshot here +quit".split()
        self.assertEqual(self.run_program("-sample", *SMALL, *line).returncode, 0)
        self.assertEqual({path.relative_to(self.user).parts[0] for path in self.user.rglob("here.*")}, {"sample"})
        self.assertEqual(self.run_program(*SMALL, *line).returncode, 0)
        self.assertTrue((self.user / "id1/here.sav").exists())

    def test_a_driver_below_3_3_is_refused(self):
        self.environment |= {"MESA_GL_VERSION_OVERRIDE": "3.1", "LIBGL_ALWAYS_SOFTWARE": "1"}
        self.assert_refused([], "OpenGL 3.3")

    def test_help_and_version_need_no_display_and_write_nothing(self):
        self.environment["SDL_VIDEODRIVER"] = "none"
        self.assertIn("-basedir", self.run_program("--help").stdout)
        self.assertRegex(self.run_program("--version").stdout, r"^Sconce \d+\.\d+\.\d+\n$")
        self.assertEqual(list(self.home.iterdir()), [])


if __name__ == "__main__":
    main()
