"""Models built from turned parts, and the MDL format. A model faces +x, with +z up."""

import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from forge.brushes import Flat, Point
from forge.paint import ENGINE
from forge.palette import Floats, Pixels

CELL_WIDTH, CELL_HEIGHT = 32, 64  # a skin is a row of cells, one for each material
ROTATES = 8


def rotation(degrees: Point) -> Floats:
    """Turns about x, then y, then z."""
    (cx, cy, cz), (sx, sy, sz) = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return about_z @ about_y @ about_x


@dataclass
class Mesh:
    points: list[Floats] = field(default_factory=list)
    texels: list[tuple[int, int]] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)  # clockwise from outside
    materials: list[str] = field(default_factory=list)

    def lathe(
        self,
        material: str,
        profile: Sequence[Flat],
        at: Point = (0, 0, 0),
        turn: Point = (0, 0, 0),
        squash: Flat = (1, 1),
        sides: int = 8,
    ) -> None:
        """Adds a part with a (radius, height) at each ring, from the bottom up. Its seam is at the back."""
        if material not in self.materials:
            self.materials.append(material)
        left = CELL_WIDTH * self.materials.index(material)
        along = np.cumsum([0, *np.linalg.norm(np.diff(profile, axis=0), axis=1)])
        for ring, (radius, height) in enumerate(profile):
            for side in range(sides + 1):
                angle = 2 * np.pi * side / sides - np.pi
                local = (radius * squash[0] * np.cos(angle), radius * squash[1] * np.sin(angle), height)
                here = len(self.points)
                self.points.append(rotation(turn) @ np.array(local) + at)
                up = along[ring] / along[-1]
                self.texels.append((left + 1 + (CELL_WIDTH - 3) * side // sides, 1 + int((CELL_HEIGHT - 3) * (1 - up))))
                below = here - sides - 1
                if ring and side and radius:
                    self.triangles.append((here, below, here - 1))
                if ring and side and profile[ring - 1][0]:
                    self.triangles.append((below, below - 1, here - 1))

    def normals(self, pose: Floats) -> Floats:
        """Smooth across seams: points that start in one place share a normal."""
        _, welded = np.unique(np.round(self.points, 3) + 0, axis=0, return_inverse=True)
        welded = welded.ravel()
        corners = np.array(self.triangles)
        a, b, c = pose[corners.T]
        sums = np.zeros_like(pose)
        np.add.at(sums, welded[corners], np.cross(c - a, b - a)[:, None])
        sums += (0, 0, 1e-9)
        return (sums / np.linalg.norm(sums, axis=1, keepdims=True))[welded]


def mdl_normals() -> Floats:
    numbers = re.findall(r"(-?\d\.\d+)f", (ENGINE / "formats/models/mdl_normals.c").read_text())
    return np.array(numbers[: 3 * 162], float).reshape(-1, 3)


def write_mdl(
    mesh: Mesh, skins: Sequence[Pixels], poses: dict[str, Floats], flags: int = 0, looping: bool = False
) -> bytes:
    """With `looping`, the poses make one frame that plays by itself."""
    every = np.concatenate(list(poses.values()))
    low, scale = every.min(axis=0), np.ptp(every, axis=0) / 255
    directions = mdl_normals()
    frames = []
    for name, pose in poses.items():
        points = np.column_stack([((pose - low) / scale).round(), (mesh.normals(pose) @ directions.T).argmax(axis=1)])
        packed = points.astype(np.uint8)
        bounds = packed.min(axis=0).tobytes() + packed.max(axis=0).tobytes()
        frames.append(bounds + struct.pack("16s", name.encode()) + packed.tobytes())
    if looping:
        ends = np.arange(1, len(frames) + 1, dtype="<f4") / 10
        frames = [
            struct.pack("<ii8B", 1, len(frames), 0, 0, 0, 0, 255, 255, 255, 0) + ends.tobytes() + b"".join(frames)
        ]
    else:
        frames = [bytes(4) + frame for frame in frames]

    height, width = skins[0].shape
    radius = np.linalg.norm(every, axis=1).max()
    counts = (len(skins), width, height, len(mesh.points), len(mesh.triangles), len(frames))
    return b"".join(
        [
            struct.pack("<4si10f8if", b"IDPO", 6, *scale, *low, radius, 0, 0, 0, *counts, 0, flags, 1),
            *(bytes(4) + skin.tobytes() for skin in skins),
            *(struct.pack("<3i", 0, *texel) for texel in mesh.texels),
            *(struct.pack("<4i", 1, *triangle) for triangle in mesh.triangles),
            *frames,
        ]
    )
