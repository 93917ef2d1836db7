"""Finds a game's files, loose or in PAKs, as Quake's engines do."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

Entity = dict[str, str]


@dataclass(frozen=True)
class Place:
    path: Path
    start: int
    size: int

    def read(self) -> bytes:
        with self.path.open("rb") as file:
            file.seek(self.start)
            return file.read(self.size)


def list_pak(path: Path) -> dict[str, Place]:
    start, size = struct.unpack("<4xii", Place(path, 0, 12).read())
    entries = reversed(list(struct.iter_unpack("<56sii", Place(path, start, size).read())))
    return {name.split(b"\0")[0].decode("latin-1").lower(): Place(path, at, length) for name, at, length in entries}


def list_game(folder: Path) -> dict[str, Place]:
    """By name in small letters."""
    loose = [path for entry in folder.iterdir() for path in (entry.rglob("*") if entry.is_dir() else [entry])]
    files = {p.relative_to(folder).as_posix().lower(): Place(p, 0, p.stat().st_size) for p in loose if p.is_file()}
    number = 0
    while pak := files.get(f"pak{number}.pak"):
        files |= list_pak(pak.path)
        number += 1
    return files


def read_entities(files: dict[str, Place], level: str) -> list[Entity]:
    bsp = files[f"maps/{level}.bsp"]
    start, size = struct.unpack("<4xii", Place(bsp.path, bsp.start, 12).read())
    text = files.get(f"maps/{level}.ent", Place(bsp.path, bsp.start + start, size)).read().decode("latin-1")
    blocks = re.findall(r'\{((?:"[^"]*"|[^"}])*)\}', text)
    return [dict(re.findall(r'"([^"]*)"\s*"([^"]*)"', block)) for block in blocks]


def list_levels(files: dict[str, Place]) -> list[str]:
    """The maps that have a place for a player to start."""
    names = [found[1] for name in sorted(files) if (found := re.fullmatch(r"maps/([^/]+)\.bsp", name))]
    return [
        name for name in names if any(e.get("classname") == "info_player_start" for e in read_entities(files, name))
    ]
