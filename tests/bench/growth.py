"""Measures how time and memory grow with the size of a generated scene."""

from collections.abc import Callable

import scenery
from demo_speed import Trial, counted_stamps, run_demo
from launcher import Launcher
from results import Cost, Growth
from scenes.demo_file import DEMO
from server_speed import WALKING, Work, time_ticks

MODEL = "progs/flask.mdl"  # the sample game's
FILLING_FRAMES, TIMED_FRAMES = 30, 30  # particles take the first to reach their number
SIZE = "320x240"  # small, so that filling the screen does not hide what grows
COUNTS = {"faces": 20_000, "entities": 300, "lights": 12, "particles": 15_000}
WALKERS = 500


def least(measure: Callable[[], Cost], runs: int) -> Cost:
    costs = [measure() for _ in range(runs)]
    return Cost(min(c.ms for c in costs), min(c.peak_mib for c in costs), min(c.start_s for c in costs))


def scene_files(scene: scenery.Scene) -> dict[str, bytes]:
    demo = scenery.make_demo(scene, MODEL, FILLING_FRAMES + TIMED_FRAMES)
    return {DEMO: demo, f"maps/{scenery.MAP}.bsp": scenery.make_map(scene.faces)}


def of_scenes(launcher: Launcher, program: str, runs: int, by_cpu_time: bool) -> dict[str, Growth]:
    def time_once(files: dict[str, bytes]) -> Cost:
        run = run_demo(launcher, program, Trial(files), SIZE)
        stamps = counted_stamps(program, run)
        times = [stamp.process_cpu if by_cpu_time else stamp.wall - run.launched for stamp in stamps]
        return Cost(1000 * (times[-1] - times[-1 - TIMED_FRAMES]) / TIMED_FRAMES, run.peak_mib, times[0])

    def cost(**amounts: scenery.Amount) -> Cost:
        files = scene_files(scenery.Scene(**amounts))
        return least(lambda: time_once(files), runs)

    none = cost()
    found = {}
    for kind, count in COUNTS.items():
        amounts = (scenery.Amount(count), scenery.Amount(10 * count), scenery.Amount(count, 9 * count))
        found[f"{count:,} {kind}"] = Growth(none, *(cost(**{kind: amount}) for amount in amounts))
    return found


def of_server(launcher: Launcher, program: str, runs: int, progs: bytes) -> dict[str, Growth]:
    def cost(walkers: int) -> Cost:
        return least(lambda: time_ticks(launcher, program, Work(144, 72, WALKING, walkers=walkers), progs), runs)

    return {f"{WALKERS} walkers, on the server": Growth(cost(0), cost(WALKERS), cost(10 * WALKERS), None)}
