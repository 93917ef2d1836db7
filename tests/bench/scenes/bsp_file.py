"""Writes a map of boxes as a BSP2 file with no vis data, and its coloured light as a .lit file."""

import struct
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import NamedTuple

from scenes.bsp_tree import ACROSS, Brush, Face, Leaf, Node, Point, Tree, build, moved

EMPTY, SOLID = -1, -2
LUXEL_TEXELS, MOST_FACE_TEXELS, NO_STYLE, UNLIT = 16, 240, 255, 1
HULLS = (((-16, -16, -24), (16, 16, 32)), ((-32, -32, -24), (32, 32, 64)))

Colour = tuple[float, float, float]
Entity = dict[str, object]


class Lightmap(NamedTuple):
    style: int
    samples: bytes
    colour: Colour | None = None  # all of a map's lightmaps have one, or none has


# Takes a face, and where its columns and its rows of luxels lie along its two axes.
Lighting = Callable[[Face, range, range], list[Lightmap]]


@dataclass
class Map:
    textures: dict[str, bytes]
    lighting: Lighting
    models: list[list[Brush]]  # the world, which must be closed, and then the brush entities
    entities: list[Entity] = field(default_factory=list)
    texels_a_unit: int = 1


@cache
def dimmer(share: float) -> bytes:
    """A table for `bytes.translate`."""
    return bytes(min(round(level * share), 255) for level in range(256))


def texture_lump(textures: list[bytes]) -> bytes:
    offsets = [4 + 4 * len(textures) + sum(map(len, textures[:i])) for i in range(len(textures))]
    return struct.pack(f"<{1 + len(textures)}i", len(textures), *offsets) + b"".join(textures)


def join_lumps(*lumps: bytes | bytearray) -> bytes:
    header, body = bytearray(b"BSP2"), bytearray()
    for lump in lumps:
        header += struct.pack("<2i", 4 + 8 * len(lumps) + len(body), len(lump))
        body += lump + bytes(-len(lump) % 4)
    return bytes(header + body)


def bounds(brushes: list[Brush], margin: int) -> tuple[Point, Point]:
    low = tuple(min(brush.low[axis] for brush in brushes) - margin for axis in range(3))
    return low, tuple(max(brush.high[axis] for brush in brushes) + margin for axis in range(3))


def corners(face: Face) -> tuple[Point, ...]:
    """Clockwise, seen from the front."""
    s, t = ACROSS[face.axis]
    along_s, along_t = moved(face.low, s, face.high[s]), moved(face.low, t, face.high[t])
    if face.looks_back == (face.axis == 1):
        return face.low, along_t, face.high, along_s
    return face.low, along_s, face.high, along_t


def outlines(faces: list[Face]) -> list[list[Point]]:
    """Each face's corners, and those of its neighbours that lie on its edges, which would otherwise leave cracks."""
    rings = [corners(face) for face in faces]
    lines: list[dict[tuple[int, int], list[Point]]] = [defaultdict(list) for _ in range(3)]
    for point in sorted(set(chain.from_iterable(rings))):
        x, y, z = point
        lines[0][y, z].append(point)
        lines[1][x, z].append(point)
        lines[2][x, y].append(point)
    found = []
    for ring in rings:
        outline: list[Point] = []
        start = ring[-1]
        for end in ring:
            x, y, z = start
            line = lines[0][y, z] if x != end[0] else lines[1][x, z] if y != end[1] else lines[2][x, y]
            if start < end:
                outline += line[bisect_left(line, start) : bisect_left(line, end)]
            else:
                outline += line[bisect_right(line, end) : bisect_right(line, start)][::-1]
            start = end
        found.append(outline)
    return found


class Writer:
    """Gathers the lumps. A dictionary numbers its keys in the order of their arrival."""

    def __init__(self, source: Map) -> None:
        self.source = source
        self.planes: dict[tuple[int, int], int] = {}
        self.vertices: dict[Point, int] = {}
        self.projections: dict[tuple[str, int], int] = {}
        self.unpaired_edges: dict[tuple[int, int], int] = {}
        self.edges, self.face_edges, self.marks = array("i", (0, 0)), array("i"), array("i")
        self.nodes: list[bytes] = []
        self.clip_nodes: list[bytes] = []
        self.leafs = [struct.pack("<2i36x", SOLID, -1)]
        self.faces: list[Face] = []
        self.face_lump, self.light, self.coloured_light, self.models = (bytearray() for _ in range(4))

    def plane(self, axis: int, distance: int) -> int:
        return self.planes.setdefault((axis, distance), len(self.planes))

    def add_tree(self, tree: Tree) -> int:
        if tree is None:
            return ~0
        if isinstance(tree, Leaf):
            self.leafs.append(
                struct.pack("<2i6f2i4x", EMPTY, -1, *tree.low, *tree.high, len(self.marks), len(tree.marks))
            )
            self.marks.extend([face.number for face in tree.marks])
            return ~(len(self.leafs) - 1)
        number, first_face = len(self.nodes), len(self.faces)
        self.nodes.append(b"")
        for face in tree.faces:
            face.number = len(self.faces)
            self.faces.append(face)
        links = self.plane(tree.axis, tree.distance), self.add_tree(tree.front), self.add_tree(tree.back)
        self.nodes[number] = struct.pack("<3i6f2i", *links, *tree.low, *tree.high, first_face, len(tree.faces))
        return number

    def add_hull(self, tree: Tree) -> int:
        if not isinstance(tree, Node):
            return EMPTY if tree else SOLID
        number = len(self.clip_nodes)
        self.clip_nodes.append(b"")
        links = self.plane(tree.axis, tree.distance), self.add_hull(tree.front), self.add_hull(tree.back)
        self.clip_nodes[number] = struct.pack("<3i", *links)
        return number

    def add_edges(self, outline: list[Point]) -> None:
        """Two faces that meet share an edge, which the second walks backwards."""
        numbers = [self.vertices.setdefault(point, len(self.vertices)) for point in outline]
        start = numbers[-1]
        for end in numbers:
            edge = -self.unpaired_edges.pop((end, start), 0)
            if not edge:
                edge = self.unpaired_edges[start, end] = len(self.edges) // 2
                self.edges.extend((start, end))
            self.face_edges.append(edge)
            start = end

    def add_light(self, face: Face) -> bytes:
        """Gives the face's styles, and the place of its samples."""
        if face.texture == "sky":
            return struct.pack("<4Bi", *[NO_STYLE] * 4, -1)
        step, (s, t), start = LUXEL_TEXELS // self.source.texels_a_unit, ACROSS[face.axis], len(self.light)
        columns = range(face.low[s] // step * step, face.high[s] + step, step)
        rows = range(face.low[t] // step * step, face.high[t] + step, step)
        styles = bytearray()
        for style, samples, colour in self.source.lighting(face, columns, rows):
            styles.append(style)
            self.light += samples
            if colour:
                mixed = bytearray(3 * len(samples))
                for channel, share in enumerate(colour):
                    mixed[channel::3] = samples.translate(dimmer(share))
                self.coloured_light += mixed
        return struct.pack("<4si", styles.ljust(4, bytes([NO_STYLE])), start)

    def add_model(self, brushes: list[Brush]) -> None:
        """Detail does not collide."""
        margin = 1 if self.models else 0  # the world has no outside
        first_face, first_leaf = len(self.faces), len(self.leafs)
        face_side = MOST_FACE_TEXELS // self.source.texels_a_unit
        roots = [self.add_tree(build(brushes, *bounds(brushes, margin), face_side))]
        for body_low, body_high in HULLS:
            grown = [
                Brush(tuple(map(int.__sub__, low, body_high)), tuple(map(int.__sub__, high, body_low)), texture)
                for low, high, texture, is_detail in brushes
                if not is_detail
            ]
            roots.append(self.add_hull(build(grown, *bounds(grown, margin), 0)))
        faces = self.faces[first_face:]
        for face, outline in zip(faces, outlines(faces), strict=True):
            projection = self.projections.setdefault((face.texture, face.axis), len(self.projections))
            plane = self.planes[face.axis, face.low[face.axis]]
            self.face_lump += struct.pack("<5i", plane, face.looks_back, len(self.face_edges), len(outline), projection)
            self.face_lump += self.add_light(face)
            self.add_edges(outline)
        counts = len(self.leafs) - first_leaf, first_face, len(faces)
        self.models += struct.pack("<6f12x3i4x3i", *chain(*bounds(brushes, 0)), *roots, *counts)

    def projection(self, texture: str, axis: int) -> bytes:
        s, t = ((*moved((0, 0, 0), along, self.source.texels_a_unit), 0) for along in ACROSS[axis])
        return struct.pack("<8f2i", *s, *t, list(self.source.textures).index(texture), UNLIT * (texture == "sky"))

    def bsp(self) -> bytes:
        entities: list[Entity] = [{"classname": "worldspawn"}, *self.source.entities]
        bodies = ("".join(f'"{key}" "{value}"\n' for key, value in entity.items()) for entity in entities)
        return join_lumps(
            "".join(f"{{\n{body}}}\n" for body in bodies).encode() + b"\0",
            b"".join(struct.pack("<4fi", *moved((0, 0, 0), axis, 1), distance, axis) for axis, distance in self.planes),
            texture_lump(list(self.source.textures.values())),
            array("f", chain.from_iterable(self.vertices)).tobytes(),
            b"",
            b"".join(self.nodes),
            b"".join(self.projection(*key) for key in self.projections),
            self.face_lump,
            self.light,
            b"".join(self.clip_nodes),
            b"".join(self.leafs),
            self.marks.tobytes(),
            self.edges.tobytes(),
            self.face_edges.tobytes(),
            self.models,
        )


def map_files(name: str, source: Map) -> dict[str, bytes]:
    writer = Writer(source)
    for brushes in source.models:
        writer.add_model(brushes)
    lit = {f"maps/{name}.lit": b"QLIT\1\0\0\0" + writer.coloured_light} if writer.coloured_light else {}
    return {f"maps/{name}.bsp": writer.bsp()} | lit
