"""`sconce --smoke`, on a machine with no display and no game."""

import json
import shutil

from harness import TEST_PROGS, ProgramTest, main


class Smoke(ProgramTest):
    def smoke(self, *arguments, status=0):
        self.environment.pop("SDL_VIDEODRIVER", None)
        small = ["-width", "320", "-height", "200", "-fsaa", "0", "-frames", "8"]
        result = self.run_program("--smoke", *small, *arguments)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        report = json.loads((self.home / "smoke.json").read_bytes())
        self.assertEqual(report["passed"], status == 0)
        return report

    def picture(self, *arguments):
        self.smoke(*arguments)
        return (self.home / "smoke.png").read_bytes()

    def test_the_sample_passes_strictly_and_only_the_two_files_are_written(self):
        report = self.smoke("-strict")
        self.assertEqual((report["width"], report["height"], report["frames"]), (320, 200, 8))
        self.assertEqual(report["map"], "start")
        self.assertEqual(len(report["frame_ms"]["each"]), 8)
        self.assertGreater(report["frame_ms"]["median"], 0)
        written = {path.name for path in self.home.iterdir()} - {".cache"}
        self.assertEqual(written, {"smoke.json", "smoke.png"})

    def test_the_picture_follows_the_input_and_not_the_players_settings(self):
        first = self.picture("+attack")
        self.run_program("-sample", "-width", "320", "+fov", "60", "+gamma", "0.6", "+seta", "viewsize", "50", "+quit")
        self.assertTrue(any(self.user.glob("*.cfg")))
        self.assertEqual(self.picture("+attack"), first)
        self.assertNotEqual(self.picture("+attack", "+fov", "60"), first)

    def test_a_game_that_sends_a_command_in_every_tick_passes_strictly(self):
        mod = self.home / "mods" / "chatter"
        (mod / "maps").mkdir(parents=True)
        shutil.copy(TEST_PROGS / "cases.dat", mod / "progs.dat")
        classes = ("worldspawn", "info_player_start", "trigger_chatter")
        (mod / "maps" / "start.ent").write_text("".join(f'{{ "classname" "{name}" "count" "1" }}' for name in classes))
        report = self.smoke("-sample", "-userdir", str(mod.parent), "-game", "chatter", "+map", "start")
        self.assertEqual([line for line in report["warnings"] if "-frames" in line], [])

    def test_a_missing_map_fails_and_is_named(self):
        report = self.smoke("+map", "no\\such é", status=1)
        self.assertIsNone(report["map"])
        self.assertEqual(report["missing_files"], ["maps/no\\such é.bsp"])

    def test_missing_art_is_listed_and_fails_only_a_strict_run(self):
        wishes = ["+play", "nothing.wav", "+sky", "nowhere"]
        self.assertEqual(self.smoke(*wishes)["missing_files"], ["sound/nothing.wav", "gfx/env/nowhere"])
        self.assertEqual(self.smoke("-strict", *wishes, status=1)["errors"], [])

    def test_a_failed_start_leaves_a_report_and_no_earlier_picture(self):
        (self.home / "smoke.png").write_bytes(b"old")
        self.assertIn("nowhere", self.smoke("-basedir", "nowhere", status=1)["errors"][0])
        self.assertFalse((self.home / "smoke.png").exists())

    def test_a_run_that_shows_nothing_fails(self):
        self.assertIn("no level", self.smoke("+quit", status=1)["errors"][0])
        self.assertIn("-frames", self.smoke("-frames", "0", status=1)["errors"][0])

    def test_a_report_that_cannot_be_written_fails(self):
        (self.home / "file").write_bytes(b"")
        result = self.run_program("--smoke", "-frames", "1", "-width", "320", "-smokedir", "file/out")
        self.assertEqual(result.returncode, 1)
        self.assertIn("file/out", result.stdout)


if __name__ == "__main__":
    main()
