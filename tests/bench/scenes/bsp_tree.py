"""Compiles upright boxes into a BSP tree, as a map compiler would: the structure splits space before the detail does,
each face lies on its node, buried faces are dropped, and an empty leaf marks the faces that touch it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

Point = tuple[int, ...]
ACROSS = ((1, 2), (0, 2), (0, 1))  # for each axis, the two that lie in its plane
CUT_COST = 5  # cutting a brush is as bad as so many more brushes on one side of a plane


class Brush(NamedTuple):
    """Brushes that are to have faces must not overlap."""

    low: Point
    high: Point
    texture: str
    is_detail: bool = False


@dataclass(slots=True)
class Face:
    low: Point
    high: Point
    axis: int
    looks_back: bool  # towards the axis's low end
    texture: str
    number: int = 0


@dataclass(slots=True)
class Leaf:
    low: Point
    high: Point
    marks: list[Face] = field(default_factory=list)


@dataclass(slots=True)
class Node:
    low: Point
    high: Point
    axis: int
    distance: int
    front: "Tree"
    back: "Tree"
    faces: list[Face] = field(default_factory=list)


Tree = Node | Leaf | None  # None is solid
Patch = tuple[Point, Point, list[Leaf]]  # a rectangle, and the empty leafs that it touches


def moved(point: Point, axis: int, to: int) -> Point:
    x, y, z = point
    return (to, y, z) if axis == 0 else (x, to, z) if axis == 1 else (x, y, to)


def choose_plane(brushes: list[Brush], low: Point, high: Point) -> tuple[int, int] | None:
    """The brush side in the region that cuts least and balances best. None if a brush fills the region."""
    brushes = [brush for brush in brushes if not brush.is_detail] or brushes
    if len(brushes) == 1:
        for axis in (2, 0, 1):
            for distance in (brushes[0].high[axis], brushes[0].low[axis]):
                if low[axis] < distance < high[axis]:
                    return axis, distance
        return None
    best, least = None, (1 << 30, 0)
    for axis in range(3):
        starts = sorted([brush.low[axis] for brush in brushes])
        ends = sorted([brush.high[axis] for brush in brushes])
        for distance in {*starts, *ends}:
            if low[axis] < distance < high[axis]:
                behind, ahead = bisect_left(starts, distance), len(ends) - bisect_right(ends, distance)
                cost = (CUT_COST * (behind + ahead) + abs(behind - ahead), distance)
                if cost < least:
                    best, least = (axis, distance), cost
    return best


def exposed(tree: Tree, low: Point, high: Point) -> list[Patch]:
    """The parts of a rectangle on a tree's boundary that no brush of the tree covers."""
    while isinstance(tree, Node):
        axis, distance = tree.axis, tree.distance
        if high[axis] <= distance:
            tree = tree.back
        elif low[axis] >= distance:
            tree = tree.front
        else:
            behind = exposed(tree.back, low, moved(high, axis, distance))
            ahead = exposed(tree.front, moved(low, axis, distance), high)
            if behind and ahead:
                (start, seam_high, leafs), (seam_low, end, more) = behind[-1], ahead[0]
                if seam_low == moved(start, axis, distance) and seam_high == moved(end, axis, distance):
                    return [*behind[:-1], (start, end, leafs + more), *ahead[1:]]
            return behind + ahead
    return [(low, high, [tree])] if tree else []


def tiles(patch: Patch, axis: int, side: int) -> Iterator[Patch]:
    """Cuts a patch along a grid, so that its lightmaps are of a size that every engine takes."""
    low, high, leafs = patch
    s, t = ACROSS[axis]
    if high[s] - low[s] <= side / 2 >= high[t] - low[t]:
        yield patch
        return
    columns, rows = ([low[a], *range((low[a] // side + 1) * side, high[a], side), high[a]] for a in (s, t))
    for left, right in pairwise(columns):
        in_column = [leaf for leaf in leafs if leaf.low[s] < right and leaf.high[s] > left]
        for top, bottom in pairwise(rows):
            touched = [leaf for leaf in in_column if leaf.low[t] < bottom and leaf.high[t] > top]
            yield moved(moved(low, s, left), t, top), moved(moved(high, s, right), t, bottom), touched


def add_faces(node: Node, brush: Brush, face_side: int) -> None:
    axis, looks_back = node.axis, brush.low[node.axis] == node.distance
    low = moved(tuple(map(max, brush.low, node.low)), axis, node.distance)
    high = moved(tuple(map(min, brush.high, node.high)), axis, node.distance)
    for patch in exposed(node.back if looks_back else node.front, low, high):
        for start, end, leafs in [patch] if brush.texture == "sky" else tiles(patch, axis, face_side):
            node.faces.append(Face(start, end, axis, looks_back, brush.texture))
            for leaf in leafs:
                leaf.marks.append(node.faces[-1])


def build(brushes: list[Brush], low: Point, high: Point, face_side: int) -> Tree:
    """The tree of a region that all the brushes reach into. With a `face_side` of 0 it has no faces."""
    if not brushes:
        return Leaf(low, high)
    plane = choose_plane(brushes, low, high)
    if not plane:
        return None
    axis, distance = plane
    front = build([b for b in brushes if b.high[axis] > distance], moved(low, axis, distance), high, face_side)
    back = build([b for b in brushes if b.low[axis] < distance], low, moved(high, axis, distance), face_side)
    if not front and not back:
        return None
    node = Node(low, high, axis, distance, front, back)
    for brush in brushes if face_side else ():
        if brush.low[axis] == distance or brush.high[axis] == distance:
            add_faces(node, brush, face_side)
    return node


def room(low: Point, high: Point, floor: str, wall: str, ceiling: str) -> list[Brush]:
    """The six brushes that enclose a space."""
    brushes = []
    for axis, textures in enumerate(((wall, wall), (wall, wall), (floor, ceiling))):
        outer_low, outer_high = moved(low, axis, low[axis] - 32), moved(high, axis, high[axis] + 32)
        brushes.append(Brush(outer_low, moved(high, axis, low[axis]), textures[0]))
        brushes.append(Brush(moved(low, axis, high[axis]), outer_high, textures[1]))
        low, high = outer_low, outer_high
    return brushes
