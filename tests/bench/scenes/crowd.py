"""Sets a skeletal model that the user names in the arena's crowd."""

import re
import struct
from pathlib import Path
from random import Random

from scenes import arena
from scenes.demo_file import Files

IMAGES = (".tga", ".png", ".jpg")
IQM_BOUNDS_AT = 104  # the header's field that holds their offset


def crowd(random: Random, count: int, model: Path, stand_in: bytes) -> Files:
    """The images beside the model go with it. Engines load an MD5 model only in place of an MDL, the `stand_in`."""
    files = {f"progs/{path.name}": path.read_bytes() for path in model.parent.iterdir() if path.suffix in IMAGES}
    content = files[f"progs/crowd{model.suffix}"] = model.read_bytes()
    if model.suffix == ".iqm":
        low, high = struct.unpack_from("<8xf8xf", content, *struct.unpack_from("<I", content, IQM_BOUNDS_AT))
        return files | arena.crowd(random, count, "progs/crowd.iqm", high - low, 1)  # its first animation plays itself
    animation = model.with_suffix(".md5anim").read_bytes()
    bounds = re.findall(rb"\(\s*\S+\s+\S+\s+(\S+)\s*\)", animation.partition(b"bounds")[2].partition(b"}")[0])
    low, high = map(float, bounds[:2])
    files |= {"progs/crowd.md5anim": animation, "progs/crowd.mdl": stand_in}
    return files | arena.crowd(random, count, "progs/crowd.mdl", high - low, min(len(bounds) // 2, 256))
