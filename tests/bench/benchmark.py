#!/usr/bin/env python3
"""Measures Sconce, alone or beside other engines, and prints the tables as Markdown. Runs on Linux, and needs `cc`.

    tests/bench/benchmark.py
    tests/bench/benchmark.py BASEDIR quakespasm=/usr/games/quakespasm --json run.json
    tests/bench/benchmark.py --from run.json --chart docs/images/performance.svg

With no BASEDIR it plays the sample game. The engines take turns, so that a change in the machine's load falls on all of
them. A demo's figures are medians of its runs, and the others are the least of theirs.
"""

import argparse
import os
import re
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import chart
import growth
import server_speed
import tables
import wide
from launcher import EngineError, Launcher
from race import note, race, take_turns
from results import OURS, Results
from scenes.arena import MONSTERS

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "sample"
PARTS = ("demos", "server", "wide", "growth")


def measure_server(launcher: Launcher, options: argparse.Namespace, progs: bytes, results: Results) -> None:
    for title, work in server_speed.WORKS.items():
        if progs if work.program else all(map(launcher.read, ["progs.dat", *(each.model for each in MONSTERS)])):
            note(title)
            run = partial(server_speed.time_ticks, launcher, work=work, progs=progs)
            costs = take_turns(options.engines, options.runs, run)
            results.ticks[title] = {engine: min(cost.ms for cost in each) for engine, each in costs.items()}


def measure(options: argparse.Namespace, scratch: Path, results: Results) -> None:
    launcher = Launcher(options.data, scratch)
    progs = options.progs.read_bytes() if options.progs.is_file() else b""
    if not progs and options.only != ["demos"]:
        note(f"There is no {options.progs}, so the rows that need it are left out. The dev preset builds it.")
    if "demos" in options.only:
        race(launcher, options, results)
    if "server" in options.only:
        measure_server(launcher, options, progs, results)
    if "wide" in options.only:
        wide.measure(launcher, options, results)
    if "growth" in options.only:
        note("Growth")
        launcher.data = SAMPLE
        results.growth |= growth.of_scenes(launcher, options.engines[OURS], options.runs, options.cpu_time)
        if progs:
            results.growth |= growth.of_server(launcher, options.engines[OURS], options.runs, progs)


def positive(word: str) -> int:
    if int(word) < 1:
        raise ValueError(word)
    return int(word)


def share(word: str) -> float:
    if not 0.001 <= float(word) <= 1:
        raise ValueError(word)
    return float(word)


def skeletal_model(word: str) -> Path:
    model = Path(word)
    parts = {".iqm": [model], ".md5mesh": [model, model.with_suffix(".md5anim")]}.get(model.suffix)
    if not parts or not all(part.is_file() for part in parts):
        raise argparse.ArgumentTypeError(f"{word} is neither an .iqm file, nor an .md5mesh beside its .md5anim")
    return model


def setting(words: str) -> tuple[str, str]:
    cvar, value = words.split()
    return cvar, value


def folder(word: str) -> Path:
    if not Path(word).is_dir():
        raise ValueError(word)
    return Path(word)


def window_size(word: str) -> str:
    if not re.fullmatch(r"\d+x\d+", word):
        raise ValueError(word)
    return word


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("words", nargs="*", metavar="[BASEDIR] NAME=PROGRAM", help="`sconce=` names our own build")
    add("--only", nargs="+", choices=PARTS, default=PARTS)
    add("--demos", nargs="*", metavar="NAME", help="default: demo1 to demo4, and the generated scenes")
    add(
        "--effects", nargs="*", default=["particles"], metavar="NAME", help="also race these with r_oit 1, and Enhanced"
    )
    add("--crowd", nargs="+", type=skeletal_model, default=[], metavar="MODEL", help="an .iqm or .md5mesh to crowd")
    add("--mods", nargs="+", type=folder, default=[], metavar="FOLDER", help="for `wide`: also time these mods")
    add("--waits", nargs="+", choices=wide.GROUPS, default=wide.GROUPS, help="for `wide`: time only these")
    add("--vary", nargs="+", type=setting, default=[], metavar="'CVAR VALUE'", help="also play Sconce with each")
    add("--seed", type=int, default=1, help="of the generated scenes; default: 1")
    add("--share", type=share, default=1.0, help="of their full size, for a quick trial; default: 1")
    add("--cache", type=Path, default=ROOT / "build/scenes", help="the folder that keeps them; default: build/scenes")
    add("--shots", type=Path, metavar="FOLDER", help="save a frame of every row from each engine")
    add("--sizes", nargs="+", type=window_size, default=["640x480"], metavar="WxH", help="default: 640x480")
    add("--frames", type=positive, default=1500, help="the most that is played of a demo; default: 1500")
    add("--runs", type=positive, default=3, help="default: 3")
    add("--cpu-time", action="store_true", help="time growth by CPU time, on a busy machine with no GPU")
    add("--progs", type=Path, default=ROOT / "build/dev/tests/progs/bench.dat", help="tests/quakec/bench, compiled")
    add("--from", dest="sources", nargs="+", type=Path, metavar="JSON", help="measure nothing, and show these")
    add("--json", type=Path, help="save the figures")
    add("--chart", type=Path, metavar="SVG", help="draw the ratios to the best peer")
    options = parser.parse_intermixed_args()
    if options.sources:
        return options

    folders = [Path(word) for word in options.words if "=" not in word]
    options.data = next(folders[0].glob("[iI][dD]1"), None) if folders else SAMPLE
    if len(folders) > 1 or not options.data:
        parser.error("give one BASEDIR, which holds id1, and each engine as NAME=PROGRAM")
    release = ROOT / "build/sconce"
    options.engines = {OURS: str(release if release.exists() else ROOT / "build/dev/sconce")}
    options.engines |= dict(word.split("=", 1) for word in options.words if "=" in word)
    for name, program in options.engines.items():
        options.engines[name] = os.path.abspath(shutil.which(program) or parser.error(f"cannot run {program}"))
    return options


def main() -> None:
    options = read_options()
    results = Results()
    for source in options.sources or ():
        try:
            results.add_file(source)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as fault:
            raise SystemExit(f"{source}: not a benchmark's figures ({fault!r})") from None
    try:
        if not options.sources:
            with tempfile.TemporaryDirectory() as scratch:
                measure(options, Path(scratch), results)
    except EngineError as failure:
        raise SystemExit(str(failure)) from None
    finally:
        print(tables.markdown(results))
        if options.json:
            results.save(options.json)
    if options.chart:
        picture = chart.draw(results) or sys.exit("There is no chart to draw, since no peer ran.")
        options.chart.write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
