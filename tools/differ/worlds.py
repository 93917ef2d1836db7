"""Compares every field of every entity, as two engines printed them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from game_files import Entity

NUMBERS = re.compile(r"'?( *-?(\d+(\.\d*)?(e[-+]\d+)?|nan|inf))+'?")


@dataclass(frozen=True)
class Difference:
    number: int
    classname: str
    field: str
    ours: str
    theirs: str

    def __str__(self) -> str:
        return f"{self.classname} {self.number}: {self.field} is {self.ours or 'unset'}, not {self.theirs or 'unset'}"


def as_printed(text: str, is_plain: bool) -> str:
    """QuakeSpasm cuts a long text short, and Sconce prints Quake's coloured letters as plain ones."""
    letters = "".join(chr(ord(letter) % 128) for letter in text[:500])
    return letters if is_plain else re.sub("[^A-Za-z]", "", letters)


def agree(ours: str, theirs: str) -> bool:
    """QuakeSpasm prints numbers to one decimal place, and leaves out what is zero."""
    if ours == theirs:
        return True
    if not all(NUMBERS.fullmatch(text) for text in (ours, theirs) if text):
        return as_printed(ours, theirs.isascii()) == as_printed(theirs, theirs.isascii())
    numbers = [[float(word) for word in text.strip("'").split()] for text in (ours, theirs)]
    return all(
        abs(a - b) <= 0.11 + abs(b) * 1e-6 or repr(a) == repr(b) for a, b in zip_longest(*numbers, fillvalue=0.0)
    )


def without_box(entity: Entity) -> Entity:
    return {field: value for field, value in entity.items() if field not in ("absmin", "absmax")}


def as_after_a_load(world: list[Entity], *others: list[Entity]) -> list[Entity]:
    """A load changes the slots that new entities get, so those are only counted. It also links every box afresh."""
    slots = zip(world, *others, strict=False)
    old = [slot[0] if len({entity.get("classname") for entity in slot}) == 1 else {} for slot in slots]
    counts = Counter(entity.get("classname", "entity") for entity in map(without_box, world) if entity)
    return [*map(without_box, old), {"classname": "count"} | {f"of {name}": str(n) for name, n in counts.items()}]


def compare_worlds(ours: list[Entity], theirs: list[Entity]) -> list[Difference]:
    found = []
    nothing: Entity = {}
    for number, (a, b) in enumerate(zip_longest(ours, theirs, fillvalue=nothing)):
        classname = b.get("classname", a.get("classname", "entity"))
        fields = ["classname"] if a.get("classname") != b.get("classname") else sorted(a.keys() | b.keys())
        for field in fields if a != b else []:
            if not agree(a.get(field, ""), b.get(field, "")):
                found.append(Difference(number, classname, field, a.get(field, ""), b.get(field, "")))
    return found
