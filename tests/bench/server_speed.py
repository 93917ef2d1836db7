"""Times the server's tick and the QuakeC machine: a map runs one tick to a frame, with no view drawn. A figure is the
main thread's CPU time, so it includes what the client does in such a frame, but not the driver's own threads."""

import re
from dataclasses import dataclass
from random import Random

import scenery
from launcher import EngineError, Launcher, stamps_in
from results import Cost
from scenes import arena

WARM_UP_TICKS = 40
WALKING = 5


@dataclass(frozen=True)
class Work:
    ticks: int
    stretch: int  # the quickest run of so many ticks counts: it must be long enough to hold all of the work
    program: int = 0  # of tests/quakec/bench; 0 for the game's own code
    level: str = scenery.MAP
    walkers: int = 0


WORKS = {
    "1,000 monsters awake": Work(1000, 1000, level=arena.LEVEL),
    "1,000 walkers on an open floor": Work(300, 72, WALKING, walkers=1000),
    "QuakeC: arithmetic": Work(60, 3, 1),
    "QuakeC: calls": Work(60, 3, 2),
    "QuakeC: vectors and fields": Work(60, 3, 3),
    "QuakeC: branches and builtins": Work(60, 3, 4),
}


def time_ticks(launcher: Launcher, program: str, work: Work, progs: bytes) -> Cost:
    # `god` answers only in a running game, so the ending shows that the map lasted.
    script = (
        "host_framerate 0.013888889; host_maxfps 1000; sys_throttle 0; vid_vsync 0; r_norefresh 1; viewsize 120\n"
        "con_notifytime 0; scr_conspeed 1000000; max_edicts 16384\n"
        f"temp1 {work.program}; saved1 {work.walkers}; map {work.level}\n"
        + "wait\n" * 10
        + "god\n"
        + "wait\n" * (WARM_UP_TICKS + work.ticks)
        + "god\n"
    )
    if work.program:
        files = {"progs.dat": progs, f"maps/{scenery.MAP}.bsp": scenery.make_map(scenery.Amount(64))}
    else:
        files = arena.manned(Random(0), arena.herd_of(Random(0), 1))
    run = launcher.run(program, script, files, "320x240", "(?i)godmode off", hurry=True)
    stamps = stamps_in(re.split("(?i)godmode on", run.printed)[-1])[WARM_UP_TICKS:]
    if abs(len(stamps) - work.ticks) > 2:
        raise EngineError(f"{program} took {len(stamps)} frames for {work.ticks} ticks")
    stretch = min(work.stretch, len(stamps) - 1)
    seconds = min(end.thread_cpu - start.thread_cpu for start, end in zip(stamps, stamps[stretch:], strict=False))
    return Cost(1000 * seconds / stretch, run.peak_mib, stamps_in(run.printed)[0].wall - run.launched)
