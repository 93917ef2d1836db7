"""The benchmark's heavy scenes. Each is a map and a demo, made from a seed."""

import hashlib
import zipfile
from collections.abc import Callable
from pathlib import Path
from random import Random

from scenes import arena, city, hall, mods
from scenes.demo_file import Files

# The second argument is the share of the full size to make.
MAKERS: dict[str, Callable[[Random, float], Files]] = {
    "styles": hall.styles,
    "city": city.city,
    "horde": arena.horde,
    "particles": arena.particles,
    "rain": mods.rain,
}


def cached(name: str, seed: int, share: float, cache: Path) -> Files:
    """A scene is made again when any of this package's code has changed."""
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    path = cache / f"{name}-{seed}-{share}-{hashlib.sha256(code).hexdigest()[:12]}.zip"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(path.with_suffix(".part"), "w") as archive:
            for entry, content in MAKERS[name](Random(seed), share).items():
                archive.writestr(entry, content)
        path.with_suffix(".part").replace(path)
    with zipfile.ZipFile(path) as archive:
        return {entry: archive.read(entry) for entry in archive.namelist()}
