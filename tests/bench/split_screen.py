#!/usr/bin/env python3
"""Times whole frames of a running game with one player and with four, in the same window, and prints a Markdown table.

    tests/bench/split_screen.py BASEDIR --maps lq_e0m1 horde --size 1920x1080

The players stand at the map's start, and the game runs at 144 frames to a second of its own time. "horde" is the
generated arena with 1,000 monsters. With no BASEDIR it plays the sample game.
"""

import argparse
import re
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

import settings
from launcher import EngineError, Launcher, stamps_in
from scenes import arena

ROOT = Path(__file__).resolve().parents[2]
HORDE = "horde"
WARM_UP_FRAMES = 60
WANTED = settings.CLASSIC | {"host_framerate": str(1 / 144)}


class FrameCost(NamedTuple):
    """Means, in milliseconds."""

    wall: float
    main_thread: float
    process: float


def time_frames(launcher: Launcher, program: str, level: str, players: int, size: str, frames: int) -> FrameCost:
    files = arena.manned(Random(0), arena.herd_of(Random(0), 1)) if level == HORDE else {}
    files |= settings.script_files(WANTED, "")
    # Only the player's own script may add players.
    files["autoexec.cfg"] = f"splitscreen {players}\n".encode()
    script = (
        f"exec settings.cfg\ncoop 1\nmap {arena.LEVEL if level == HORDE else level}\n"
        + "wait\n" * 10
        + "".join(f"splitplayer {player} notarget 1\n" for player in range(1, players + 1))
        + "status\n"
        + "wait\n" * (WARM_UP_FRAMES + frames)
        + "echo timed\n"
    )
    run = launcher.run(program, script, files, size, "(?m)^timed")
    if not re.search(rf"players: +{players} active", run.printed):
        raise EngineError(f"{level} did not start with {players} players")
    first, *_, last = stamps_in(run.printed)[-frames - 1 :]
    spans = (last.wall - first.wall, last.thread_cpu - first.thread_cpu, last.process_cpu - first.process_cpu)
    return FrameCost(*(1000 * span / frames for span in spans))


def table_row(launcher: Launcher, options: argparse.Namespace, level: str) -> str:
    """The two take turns, and each figure is the least of its runs."""
    runs: dict[int, list[FrameCost]] = {1: [], 4: []}
    for _ in range(options.runs):
        for players, costs in runs.items():
            costs.append(time_frames(launcher, options.program, level, players, options.size, options.frames))
    one, four = ([min(figures) for figures in zip(*costs, strict=True)] for costs in runs.values())
    return (
        f"| {level} | " + " | ".join(f"{a:.3g}, {b:.3g} | {b / a:.1f}×" for a, b in zip(one, four, strict=True)) + " |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("basedir", nargs="?", type=Path, metavar="BASEDIR", help="the folder that holds id1")
    parser.add_argument(
        "--program", type=lambda word: str(Path(word).resolve()), default=str(ROOT / "build/dev/sconce")
    )
    parser.add_argument("--maps", nargs="+", default=["start"], metavar="MAP", help="default: start")
    parser.add_argument("--size", default="1280x720", metavar="WxH", help="default: 1280x720")
    parser.add_argument("--frames", type=int, default=1000, help="default: 1000")
    parser.add_argument("--runs", type=int, default=3, help="default: 3")
    options = parser.parse_args()
    data = next(options.basedir.glob("[iI][dD]1"), None) if options.basedir else ROOT / "sample"
    if not data or min(options.frames, options.runs) < 1:
        parser.error("BASEDIR must hold id1, and there must be at least one frame and one run")
    print("| One view, then four | Frame, ms | Ratio | Main thread, ms | Ratio | All threads, ms | Ratio |")
    print("| --- |" + " ---: |" * 6)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            launcher = Launcher(data, Path(scratch))
            for level in options.maps:
                print(table_row(launcher, options, level), flush=True)
    except EngineError as failure:
        raise SystemExit(str(failure)) from None


if __name__ == "__main__":
    main()
