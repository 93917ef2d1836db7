"""What a new player meets: finding the game, keeping it portable, and the re-release's saves."""

import shutil
import zipfile
from pathlib import Path

from harness import GAME, TEST_PROGS, ProgramTest, main

SMALL = ("-width", "320", "-height", "240", "-nosound", "+vid_fsaa", "0")
NIGHTDIVE = "steamapps/compatdata/2310/pfx/drive_c/users/steamuser/Saved Games/Nightdive Studios/Quake"


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def install(folder):
    """The stand-in game, under our own game code and a script that would switch autosaves off."""
    (folder / "id1").mkdir(parents=True)
    for name in ("maps", "progs", "sound", "pak0.pak"):
        (folder / "id1" / name).symlink_to(Path(GAME).resolve() / "id1" / name)
    with zipfile.ZipFile(folder / "id1/ours.pk3", "w") as pack:
        pack.write(TEST_PROGS / "game.dat", "progs.dat")
        pack.writestr("quake.rc", "sv_autosave 0; stuffcmds\n")


class FirstStart(ProgramTest):
    def run_line(self, line):
        result = self.run_program(*SMALL, *line.split(), "+quit")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_a_portable_copy_remembers_the_game_and_keeps_all_beside_it(self):
        game = self.home / "game"
        install(game)
        install(self.home / "other")
        self.use_a_copy_in(self.home)
        self.run_line(f"-nohome -basedir other +basedir {game} +sensitivity 7")
        printed = self.run_line("-nohome +sensitivity +sv_autosave +map hallway +wait 5 +save one")
        self.assertRegex(printed, r'(?s)"sensitivity" is "7".*"sv_autosave" is "1"')
        self.assertTrue((game / "sconce.cfg").exists() and (game / "id1/one.sav").exists())
        self.assertFalse(self.user.exists())

    def test_a_save_of_the_rerelease_switches_to_its_game(self):
        steam = self.home / ".local/share/Steam"
        game = steam / "steamapps/common/Quake/rerelease"
        install(game)
        zipfile.ZipFile(game / "QuakeEX.kpf", "w").close()
        (game / "dopa").mkdir()
        shutil.copy(TEST_PROGS / "game.dat", game / "dopa/progs.dat")
        put(steam / "steamapps/appmanifest_2310.acf", '"AppState" { "installdir" "Quake" }')
        self.run_line("+map hallway +wait 5 +save s0")
        put(steam / NIGHTDIVE / "s0.sav", "6\ndopa" + (self.user / "id1/s0.sav").read_text()[1:])
        before = sorted(steam.rglob("*"))

        printed = self.run_line("+load rerelease/s0 +wait 5 +game +save again")
        self.assertIn('"game" is "dopa"', printed)
        self.assertTrue((self.user / "dopa/again.sav").exists(), printed)
        self.assertEqual(sorted(steam.rglob("*")), before)


if __name__ == "__main__":
    main()
