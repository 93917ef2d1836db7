#!/usr/bin/env python3
"""Plays each map of a game in Sconce and in QuakeSpasm, and lists where their entities or their pictures differ.

The exit status is 1 if there is a difference. docs/compatibility.md has the method."""

import argparse
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pictures
from game_files import Place, list_game, list_levels, read_entities
from instrument import Program, instrument
from play import WAYS, Sight, play, write_script
from worlds import Difference, as_after_a_load, compare_worlds

HERE = Path(__file__).resolve().parent
EYE_HEIGHT = 22


@dataclass
class Trial:
    options: argparse.Namespace
    files: dict[str, Place]
    progs: bytes
    scratch: Path

    def cameras(self, level: str) -> list[str]:
        found = []
        for entity in read_entities(self.files, level):
            if entity.get("classname") == "info_intermission":
                x, y, z = [*map(float, entity.get("origin", "").split()), 0, 0, 0][:3]
                pitch, yaw = [*map(float, entity.get("mangle", "").split()), 0, 0][:2]
                found.append(f"{x} {y} {z - EYE_HEIGHT} {pitch} {yaw} 0")
        return found

    def start_up_script(self) -> str:
        """The game's own, but for what would start a game."""
        text = self.files["quake.rc"].read().decode("latin-1") if "quake.rc" in self.files else ""
        starts = r'(?im)(^|;)\s*(startdemos|playdemo|stuffcmds|map|menu_\w+|togglemenu|exec "?autoexec)\b[^;\n]*'
        return re.sub(starts, "", text) + "\nexec autoexec.cfg\n"

    def run(self, level: str, is_other: bool, home: Path) -> Sight:
        sconce = self.options.other_sconce if is_other else self.options.sconce
        is_peer = sconce is None
        game: Path = self.options.game
        folder = home / (".quakespasm" if is_peer else "") / game.name
        folder.mkdir(parents=True)
        (folder / "progs.dat").write_bytes(self.progs)
        scripts = write_script(level, self.cameras(level), self.options.seconds, is_peer)
        for name, text in (scripts | {"quake.rc": self.start_up_script(), "config.cfg": ""}).items():
            (folder / name).write_text(text, encoding="latin-1")
        command = [str(self.options.peer)] if is_peer else [str(sconce), "-userdir", str(home)]
        command += ["-basedir", str(game.parent), *(["-game", game.name] if game.name.lower() != "id1" else [])]
        # Each load in QuakeSpasm takes more letters from the paths in `wad`, which no game reads.
        return play(command, home, self.scratch / "preload.so", set(Program(self.progs).field_offsets()) - {"wad"})

    def compare_pictures(self, level: str, ours: Sight, theirs: Sight) -> list[str]:
        views = [
            f"{way.name}, {view}"
            for way in WAYS
            for view in ["start", *(f"camera {i + 1}" for i in range(len(self.cameras(level))) if way.has_cameras)]
        ]
        found = []
        for view, *paths in zip(views, ours.pictures, theirs.pictures, strict=False):
            left, right = map(pictures.read_tga, paths)
            share = pictures.share_that_differs(left, right)
            if share > pictures.MOST_SQUARES:
                path = self.options.out / (re.sub(r"\W+", "_", f"{level} {view}") + ".png")
                path.parent.mkdir(parents=True, exist_ok=True)
                pictures.write_side_by_side(path, left, right)
                found.append(f"{view}: {share:.0%} of the picture differs: {path}")
        return found

    def compare(self, level: str) -> list[str]:
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder, ThreadPoolExecutor() as pool:
            ours, theirs = pool.map(lambda other: self.run(level, other, Path(folder, str(other))), (False, True))
            found = self.compare_pictures(level, ours, theirs)
        earlier = set[Difference]()
        for i, (way, world, other) in enumerate(zip(WAYS, ours.worlds, theirs.worlds, strict=False)):
            if way.is_load:
                world, other = [as_after_a_load(each, world, other, theirs.worlds[i - 1]) for each in (world, other)]
            every = compare_worlds(world, other) if way.compares_entities else []
            new = [difference for difference in every if difference not in earlier]
            earlier.update(new)
            found += [f"{way.name}: {difference}" for difference in new[: self.options.most]]
            if len(new) > self.options.most:
                found.append(f"{way.name}: and {len(new) - self.options.most} more")
        for name, sight in (
            ("Sconce", ours),
            ("The other Sconce" if self.options.other_sconce else "QuakeSpasm", theirs),
        ):
            if len(sight.worlds) != len(WAYS) or len(sight.pictures) < len(WAYS) or not all(sight.worlds):
                last_words = " / ".join(sight.printed.strip().splitlines()[-4:])
                found.append(f"{name} came to {len(sight.worlds)} stops, not {len(WAYS)}: {last_words}")
        count = sum(bool(entity) for world in ours.worlds for entity in world)
        print(f"{level}: {count} entities and {len(ours.pictures)} pictures; {len(found) or 'no'} findings")
        return found


def main() -> int:
    def path(text: str) -> Path:
        return Path(text).absolute()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=path, help="id1, or a mod's folder beside it")
    parser.add_argument("maps", nargs="*", help="every level in that folder, if none is named")
    parser.add_argument("--sconce", type=path, default=HERE.parents[1] / "build/sconce")
    parser.add_argument("--peer", type=path, default=Path("/usr/games/quakespasm"), help="Debian's build")
    parser.add_argument("--other-sconce", type=path, help="a build to compare with, in place of the peer")
    parser.add_argument("--seconds", type=float, default=3, help="of play before each comparison")
    parser.add_argument("--out", type=path, default=path("differences"), help="for pictures: Sconce's, then the peer's")
    parser.add_argument("--most", type=int, default=10, help="differences to list for each way in")
    options = parser.parse_args()
    bases = [folder for folder in options.game.parent.glob("[iI][dD]1") if options.game.is_dir()]
    if not bases:
        parser.error(f"{options.game} is not a folder beside an id1")
    own = list_game(options.game)
    files = list_game(bases[0]) | own
    levels = [name.lower() for name in options.maps] or list_levels(own)
    for name in ["progs.dat", *(f"maps/{level}.bsp" for level in levels or ["*"])]:
        if name not in files:
            parser.error(f"{options.game} has no {name}")

    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        sources = [HERE / "home.c", HERE.parents[1] / "tests/bench/clock/frame_clock.c"]
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", *sources, "-o", f"{scratch}/preload.so", "-ldl"], check=True)
        trial = Trial(options, files, instrument(files["progs.dat"].read(), options.seconds), Path(scratch))
        for level in levels:
            found = trial.compare(level)
            print("".join(f"  {line}\n" for line in found), end="", flush=True)
            failed += bool(found)
    print(f"{len(levels) - failed} of {len(levels)} maps agree")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
