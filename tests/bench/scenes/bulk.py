"""Large inputs that a player waits for: a texture pack, a heap of loose files, an archive of maps, and many sounds."""

import os
import struct
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from scenes.demo_file import DEMO, Files, Frame, demo

IMAGE_SIDE, DISTINCT_IMAGES = 512, 16
TEXTURES_LUMP, SVC_STATIC_SOUND = 2, 44


def texture_names(bsp: bytes) -> Iterator[str]:
    (lump,) = struct.unpack_from("<i", bsp, 4 + 8 * TEXTURES_LUMP)
    (count,) = struct.unpack_from("<i", bsp, lump)
    for offset in struct.unpack_from(f"<{count}i", bsp, lump + 4):
        if offset >= 0:
            yield bsp[lump + offset : lump + offset + 16].split(b"\0")[0].decode("latin-1")


def texture_pack(folder: Path, maps: Iterable[Path]) -> Path:
    """A TGA, which every engine reads, for each texture but the skies. They are links to a few files."""
    (folder / "textures").mkdir(parents=True)
    header = struct.pack("<2xB9x2H2B", 2, IMAGE_SIDE, IMAGE_SIDE, 24, 0)
    images = [folder / f"{i}.image" for i in range(DISTINCT_IMAGES)]
    for i, image in enumerate(images):
        image.write_bytes(header + Random(i).randbytes(3 * IMAGE_SIDE**2))
    names = {name.replace("*", "#") for path in maps for name in texture_names(path.read_bytes())}
    for i, name in enumerate(sorted(names)):
        if name and "/" not in name and not name.lower().startswith("sky"):
            os.link(images[i % DISTINCT_IMAGES], folder / f"textures/{name}.tga")
    return folder


def loose_files(folder: Path, count: int) -> Path:
    """A hundred empty files to a folder."""
    for i in range(count):
        if i % 100 == 0:
            (folder / f"heap/{i // 100}").mkdir(parents=True)
        (folder / f"heap/{i // 100}/{i}.txt").touch()
    return folder


def map_archive(folder: Path, bsp: bytes, count: int) -> Path:
    folder.mkdir()
    with zipfile.ZipFile(folder / "maps.pk3", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for i in range(count):
            archive.writestr(f"maps/copy{i}.bsp", bsp)
    return folder


def sound_loops(level: str, count: int) -> Files:
    """A demo with a loop of its own at each place, since engines merge ambient sounds that share a file."""
    chunks = struct.pack("<4si2h2i2h4s2i24x", b"fmt ", 16, 1, 1, 11025, 11025, 1, 8, b"cue ", 28, 1)
    chunks += struct.pack("<4si", b"data", 11024) + Random(0).randbytes(11024)
    names = [f"wide/{i}.wav" for i in range(count)]
    files = {f"sound/{name}": struct.pack("<4si4s", b"RIFF", 4 + len(chunks), b"WAVE") + chunks for name in names}
    places = (struct.pack("<B3hH2B", SVC_STATIC_SOUND, 8 * i - 2000, 800, 0, i + 1, 64, 64) for i in range(count))
    return files | {DEMO: demo(level, [], [Frame((0, 0, 64), (1, 0, 64), b"")] * 300, 10, b"".join(places), names)}
