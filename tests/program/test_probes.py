"""Runs tests/quakec/probe on Sconce and on QuakeSpasm, tick for tick. Every number must agree to the last bit."""

import hashlib
import math
import platform
import re
import struct
import unittest
from collections import defaultdict
from itertools import zip_longest

from answers import assert_as_recorded, record_if_asked
from harness import DATA, TEST_PROGS, ProgramTest, main
from peer import needs_quakespasm, run_quakespasm

LANGUAGE, COURSE, CROWD, SWIM = 1, 2, 3, 4
ANSWERS = {LANGUAGE: "language.txt", COURSE: "course.txt", CROWD: "crowd.txt", SWIM: "swim.txt"}
ON_GROUND, WATER_JUMP = 512, 2048
# Where report_body puts each value, after the tick.
ID, X, Y, Z, SPEED_X, SPEED_Y, FLAGS, WATER_LEVEL, GROUND, HISTORY, MAX_X = 1, 2, 3, 4, 5, 6, 11, 12, 14, 16, 17
REGISTERED = 4  # in the line "defaults"
OPCODES = 66
TICKS_IN_A_DIGEST = 50

needs_same_rounding = unittest.skipUnless(
    platform.machine() == "x86_64", "needs x86-64: elsewhere QuakeSpasm is built with fused arithmetic"
)


def read_value(word):
    return float(word[1:]) / 2**60 if word.startswith("#") else word


def read_report(printed, is_registered):
    """Gives each line of the probes as its name and its values. The cvar `registered` follows the base game, which may
    differ between the engines, so it is checked here and left out."""
    text, end, _ = re.sub("# +", "#", printed).partition("@end")
    assert end, "the scene did not end:\n" + printed[-600:]
    lines = (re.findall(r"\[[^]]*]|\S+", line) for line in text.splitlines() if line.startswith("@"))
    report = [(words[0][1:], [read_value(word) for word in words[1:]]) for words in lines]
    for values in rows(report, "defaults"):
        registered = values.pop(REGISTERED)
        assert registered == is_registered, f"registered is {registered}"
    return report


def rows(report, name, first_tick=0, last_tick=math.inf):
    return [values for each, values in report if each == name and first_tick <= int(values[0]) <= last_tick]


def digest(report):
    """A whole report takes up to megabytes, so each kind of line in each stretch of ticks is kept as a count and a
    hash. Each line's place in its stretch is hashed too, so that the order counts."""
    stretches = defaultdict(list)
    for name, values in report:
        stretches[int(values[0]) // TICKS_IN_A_DIGEST * TICKS_IN_A_DIGEST].append((name, values))
    text = ""
    for tick, lines in stretches.items():
        for kind in sorted({name for name, _ in lines}):
            chosen = [(place, values) for place, (name, values) in enumerate(lines) if name == kind]
            text += f"from tick {tick}: {len(chosen)} {kind} {hashlib.sha256(repr(chosen).encode()).hexdigest()[:16]}\n"
    return text


class Scenes:
    """The cases. Each class below says in `compare` what Sconce's report must agree with."""

    corridor, pool, crowded = "course", "pool", "start"

    def ask_sconce(self, scene, level, ticks):
        """Each frame is one tick, whatever the clock says."""
        self.write("progs.dat", (TEST_PROGS / "probe.dat").read_bytes())
        settings = "host_framerate 0.013888889; host_maxfps 1000; r_norefresh 1; viewsize 120; con_notifytime 0\n"
        settings += "v_centerspeed 0\n"
        settings += f"temp1 {scene}; saved1 {ticks}; cl_alwaysrun 0; cl_forwardspeed 0; cl_sidespeed 0; cl_upspeed 0\n"
        script = f"{settings}map {level}; +forward; +moveright; +moveup\n" + "wait\n" * 20
        script += "developer 1; sv_freezenonclients 0\n"
        self.write("probe.cfg", script.encode())
        printed = self.play(f"-nosound +vid_fsaa 0 +exec probe.cfg +wait {ticks + 20} +quit")
        return read_report(printed, is_registered=self.basedir == DATA)

    def ask_both(self, scene, level, ticks):
        """Returns QuakeSpasm's report, once Sconce has given the same."""
        ours = self.ask_sconce(scene, level, ticks)
        theirs = read_report(run_quakespasm(self, "+exec probe.cfg"), is_registered=True)

        differences = [f"Sconce:     {a}\nQuakeSpasm: {b}" for a, b in zip_longest(ours, theirs) if a != b]
        if differences:
            self.fail(f"{len(differences)} of {len(ours)} lines differ:\n" + "\n".join(differences[:6]))
        return theirs

    def test_opcodes_and_builtins(self):
        report = self.compare(LANGUAGE, self.corridor, 160)
        self.assertEqual(len(rows(report, "numbers")), 18 * 18)
        self.assertEqual({row[-1] for row in rows(report, "aim")}, {0, 9999}, "checkclient both sees and does not")

    def test_a_player_pushers_and_touches_on_a_course(self):
        report = self.compare(COURSE, self.corridor, 720)
        speeds = [math.hypot(row[SPEED_X], row[SPEED_Y]) for row in rows(report, "player", 110, 269)]
        self.assertGreater(max(speeds), 350, "strafe-jumping beats the running speed of 320")
        floors = {round(row[Z] - 24) for row in rows(report, "player", 280, 449) if int(row[FLAGS]) & ON_GROUND}
        self.assertLessEqual({0, 8, 24, 42, 61}, floors, "every stair is stood on")
        ride = rows(report, "player", 560, 615)
        self.assertGreater(max(row[X] for row in ride) - min(row[X] for row in ride), 20, "the ferry carries")
        self.assertGreaterEqual(len({row[ID] for row in rows(report, "slab") if row[HISTORY]}), 3, "slabs are blocked")
        crates = {row[ID] for row in rows(report, "body", 1, 9) if row[MAX_X] == 16}
        self.assertTrue(any(row[ID] in crates and row[MAX_X] == 0 for row in rows(report, "body")), "one is squashed")
        self.assertGreater(len(rows(report, "touch")), 100)

    def test_swimming_and_jumping_out_of_water(self):
        swim = rows(self.compare(SWIM, self.pool, 720), "swim")
        self.assertEqual({row[WATER_LEVEL] for row in swim}, {0, 1, 2, 3})
        jump = next(i for i, row in enumerate(swim) if int(row[FLAGS]) & WATER_JUMP)
        self.assertTrue(any(int(row[FLAGS]) & ON_GROUND and not row[WATER_LEVEL] for row in swim[jump : jump + 100]))

    def crowd(self, level):
        report = self.compare(CROWD, level, 730)
        self.assertGreater(sum(0 < row[1] < 1 for row in rows(report, "ray")), 1000)
        self.assertGreater(sum(row[3:6] != row[6:9] for row in rows(report, "pursuit")), 20)
        self.assertGreater(sum(len(row) > 3 for row in rows(report, "radius")), 20)

    def test_a_crowd(self):
        self.crowd(self.crowded)


@needs_quakespasm
@needs_same_rounding
class InQuakeSpasm(Scenes, ProgramTest):
    def compare(self, scene, level, ticks):
        theirs = self.ask_both(scene, level, ticks)
        record_if_asked(ANSWERS[scene], digest(theirs))
        assert_as_recorded(self, ANSWERS[scene], digest(theirs))
        return theirs


class InSconce(Scenes, ProgramTest):
    def compare(self, scene, level, ticks):
        ours = self.ask_sconce(scene, level, ticks)
        assert_as_recorded(self, ANSWERS[scene], digest(ours))
        return ours

    def test_the_probes_hold_every_opcode(self):
        progs = (TEST_PROGS / "probe.dat").read_bytes()
        offset, count = struct.unpack_from("<ii", progs, 8)
        used = {opcode for (opcode,) in struct.iter_unpack("<H6x", progs[offset : offset + 8 * count])}
        self.assertEqual(set(range(OPCODES)) - used, set())


@needs_quakespasm
@needs_same_rounding
class OnRealMaps(Scenes, ProgramTest):
    basedir = DATA
    corridor, pool, crowded = "gallery", "lq_e0m5", "lq_e0m1"
    compare = Scenes.ask_both

    def test_a_crowd_in_lq_e0m3(self):
        self.crowd("lq_e0m3")

    def test_a_crowd_in_lq_e0m5(self):
        self.crowd("lq_e0m5")


if __name__ == "__main__":
    main()
