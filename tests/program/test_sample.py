"""The sample game's pack is what its sources say, and is ordinary Quake data."""

import re
import struct
import sys
from pathlib import Path

from harness import DATA, ProgramTest, main
from peer import needs_quakespasm, watch_quakespasm

SAMPLE = Path(__file__).resolve().parents[2] / "sample"

sys.path.insert(0, str(SAMPLE))
from forge.pak import read_pak, write_pak  # noqa: E402
from forge.tools import compile_quakec  # noqa: E402

PACKED = read_pak((SAMPLE / "pak0.pak").read_bytes())


def sections(progs):
    """Statements, globals' and fields' names, functions, strings and globals. The compiler dates what lies between."""
    places = struct.iter_unpack("<ii", progs[8:56])
    return [
        progs[start : start + count * size] for (start, count), size in zip(places, (8, 8, 8, 36, 1, 4), strict=True)
    ]


class Sources(ProgramTest):
    def test_the_game_code_is_its_source_compiled(self):
        self.assertEqual(sections(compile_quakec(SAMPLE / "quakec", self.home)), sections(PACKED["progs.dat"]))

    def test_the_configs_are_their_sources(self):
        for name in ("quake.rc", "default.cfg"):
            self.assertEqual(PACKED[name].decode(), (SAMPLE / "config" / name).read_text())

    def test_the_level_has_the_entities_of_its_map(self):
        origins = re.compile(rb'"origin" "[^"]*"')
        source = (SAMPLE / "maps/start.map").read_bytes()
        self.assertEqual(origins.findall(PACKED["maps/start.bsp"]), origins.findall(source))

    def test_the_pack_is_under_three_megabytes(self):
        self.assertLess((SAMPLE / "pak0.pak").stat().st_size, 3_000_000)


@needs_quakespasm
class InQuakeSpasm(ProgramTest):
    def play_until(self, script, ending):
        """QuakeSpasm takes no pack but id's unless it finds gfx/pop.lmp. That one file is all that we lend it."""
        registered = read_pak(Path(DATA, "id1/pak0.pak").read_bytes())["gfx/pop.lmp"]
        (self.home / "id1").mkdir()
        (self.home / "id1/pak0.pak").write_bytes(write_pak({"gfx/pop.lmp": registered}))
        config = f"host_maxfps 1000; r_norefresh 1\n{script}\n".encode()
        files = {"pak0.pak": (SAMPLE / "pak0.pak").read_bytes(), "autoexec.cfg": config}
        printed = watch_quakespasm(self, files, ending)
        self.assertNotRegex(printed, r"(?i)error|can't find|couldn't load (?!'localization)|not a field|not precache")
        return printed

    def test_the_scripted_player_finishes_the_level(self):
        script = "host_framerate 0.04; skill 0; map start;" + "wait;" * 20 + "impulse 100"
        self.assertIn("The tour reached the exit", self.play_until(script, "The tour "))

    def test_the_menus_open_and_the_demo_plays(self):
        pages = (
            "menu_main menu_singleplayer menu_load menu_multiplayer menu_setup menu_options menu_keys menu_video help"
        )
        script = ";wait;wait;".join(["wait", *pages.split(), "timedemo demo1"])
        self.assertIn("The key to the chapel", self.play_until(script, " fps"))


if __name__ == "__main__":
    main(needs_programs=("fteqcc",))
