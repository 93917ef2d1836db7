"""Saves made in mid-fight go to QuakeSpasm and back, with no entity or field lost."""

import math
import re
from pathlib import Path

from answers import read_answer, record_if_asked
from harness import DATA, ProgramTest, main
from peer import needs_quakespasm, run_quakespasm

HEADER_LINES = 2 + 16 + 3 + 64
ANSWER = "fight.sav"


def read_save(path):
    """Returns the header's lines, and a dictionary for the globals and for each entity."""
    lines = path.read_text(encoding="latin-1").split("\n", HEADER_LINES)
    blocks = re.findall(r'^\{\n((?:"[^"]*" "[^"]*"\n)*)\}$', lines.pop(), re.MULTILINE)
    return lines, [dict(re.findall(r'"([^"]*)" "([^"]*)"', block.replace("\\n", "\n"))) for block in blocks]


def same_value(ours, theirs):
    """QuakeSpasm writes six decimals."""
    try:
        pairs = list(zip(map(float, ours.split()), map(float, theirs.split()), strict=True))
    except ValueError:
        return ours == theirs
    return all(math.isclose(a, b, rel_tol=1e-7, abs_tol=1e-6) for a, b in pairs)


class SaveTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.folder = self.user / "id1"
        self.folder.mkdir(parents=True, exist_ok=True)

    def run_quakespasm(self, script):
        self.write("exchange.cfg", script.encode())
        return run_quakespasm(self, "+exec exchange.cfg")

    def assert_same_game(self, first, second):
        (header, blocks), (other_header, other_blocks) = (read_save(self.folder / f"{n}.sav") for n in (first, second))
        for line, other in list(zip(header, other_header, strict=True))[2:]:
            self.assertTrue(same_value(line, other), f"{first} has {line}, {second} has {other}")
        self.assertEqual(len(blocks), len(other_blocks))
        # QuakeSpasm reads the vectors that Sconce adds to the globals, but does not write them.
        for globals_ in blocks[0], other_blocks[0]:
            for key in [key for key, value in globals_.items() if re.fullmatch(r"[-\d.]+( [-\d.]+){2}", value)]:
                del globals_[key]
        for number, (block, other) in enumerate(zip(blocks, other_blocks, strict=True), start=-1):
            self.assertEqual(block.keys() ^ other.keys(), set(), f"entity {number} in {first} and {second}")
            # Both engines work out the absolute box again when they load.
            for key in block.keys() - {"absmin", "absmax"}:
                self.assertTrue(same_value(block[key], other[key]), f"{number}.{key}: {block[key]}, {other[key]}")

    def save_in_a_fight(self, level):
        self.play(f"+host_framerate 0.05 +skill 2 +map {level} +wait 12 +save calm +quit")
        entities = read_save(self.folder / "calm.sav")[1]
        monsters = [e for e in entities if e.get("classname", "").startswith("monster_") and "takedamage" in e]
        x, y, z = map(float, max(monsters, key=lambda monster: float(monster["health"]))["origin"].split())
        self.play(
            f"+host_framerate 0.05 +load calm +god +impulse 9 +setpos {x} {y} {z + 64} 80 0 0 +wait 2 +impulse 4"
            " +wait 2 ++attack +wait 8 +save fight +quit"
        )
        self.assertTrue(any(e.get("enemy") == "1" for e in read_save(self.folder / "fight.sav")[1]))

    def exchange(self, level):
        self.save_in_a_fight(level)
        printed = self.run_quakespasm(
            "host_framerate 0.05\nload fight\nsave copied\n" + "wait\n" * 20 + "save played\ntoggleconsole\nquit\n"
        )
        self.assertNotIn("Host_Error", printed)
        self.assert_same_game("fight", "copied")
        times = [float(read_save(self.folder / f"{name}.sav")[0][20]) for name in ("fight", "played")]
        self.assertGreater(times[1], times[0] + 0.25)

        printed = self.play("+load copied +save back +load played +save played_back +wait 20 +quit")
        self.assertNotRegex(printed, "(?i)error|cannot")
        self.assert_same_game("fight", "back")
        self.assert_same_game("played", "played_back")

    def add_recorded_save(self):
        self.write("recorded.sav", read_answer(ANSWER).encode("latin-1"))


@needs_quakespasm
class InQuakeSpasm(SaveTest):
    def test_a_save_on_our_map_goes_there_and_back(self):
        self.exchange("start")
        record_if_asked(ANSWER, (self.folder / "played.sav").read_text(encoding="latin-1"))

    def test_it_writes_the_recorded_save_again(self):
        # A fight follows the engine's luck, so it is loaded, and not played again.
        self.add_recorded_save()
        self.run_quakespasm("load recorded\nsave copied\ntoggleconsole\nquit\n")
        self.assert_same_game("recorded", "copied")


class InSconce(SaveTest):
    def test_quakespasms_save_loads_whole_and_plays_on(self):
        self.add_recorded_save()
        printed = self.play("+host_framerate 0.05 +load recorded +save back +wait 20 +save later +quit")
        self.assertNotRegex(printed, "(?i)error|cannot")
        self.assert_same_game("recorded", "back")
        (header, entities), (later_header, _) = (read_save(self.folder / f"{n}.sav") for n in ("back", "later"))
        self.assertTrue(any(e.get("enemy") == "1" for e in entities))
        self.assertGreater(float(later_header[20]), float(header[20]) + 0.25)


@needs_quakespasm
class OnRealMaps(SaveTest):
    basedir = DATA

    def setUp(self):
        super().setUp()
        if not (Path(DATA) / "id1" / "progs.dat").exists():
            self.use_our_game_code()

    def test_lq_e0m1(self):
        self.exchange("lq_e0m1")

    def test_lq_e0m4(self):
        self.exchange("lq_e0m4")

    def test_lq_e0m6(self):
        self.exchange("lq_e0m6")


if __name__ == "__main__":
    main()
