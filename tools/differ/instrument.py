"""Adds to a game's progs.dat, so that two engines have the same luck and stop at the same moment.

`random` becomes a function of where `self` is and of how often it has just asked, so that one difference does not
spread to every other entity. `movetogoal`, whose luck is the engine's own, becomes a step straight ahead. After each
stretch of play, `StartFrame` prints every entity and then the world again, stops time, and runs the alias
`differ_next`."""

import struct
from enum import IntEnum

RETURN, FIRST_ARGUMENT, SECOND_ARGUMENT, SELF, TIME = 1, 4, 7, 28, 31
FUNCTION = struct.Struct("<7i8s")


class Op(IntEnum):
    MULTIPLY = 1
    DOT = 2
    ADD = 6
    SUBTRACT = 8
    SAME_FLOAT = 10
    SAME_ENTITY = 13
    AT_LEAST = 21
    LOAD_FLOAT = 24
    LOAD_VECTOR = 25
    ADDRESS = 30
    STORE = 31
    STORE_AT = 37
    STORE_VECTOR_AT = 38
    RETURN = 43
    IF = 49
    IF_NOT = 50
    CALL = 51
    AND = 62
    BITS = 64


class Builtin(IntEnum):
    RANDOM = 7
    PRINT_ENTITIES = 28
    PRINT_ENTITY = 31
    WALK = 32
    COMMAND = 46
    NEXT_ENTITY = 47
    PURSUE = 67
    SET_CVAR = 72


Statement = tuple[int, ...]


class Program:
    RECORD_SIZES = (8, 8, 8, FUNCTION.size, 1, 4)

    def __init__(self, data: bytes) -> None:
        self.header = struct.unpack_from("<15i", data)
        if self.header[0] != 6:
            raise ValueError(f"progs.dat has version {self.header[0]}, not 6")
        places = zip(self.header[2:14:2], self.header[3:14:2], self.RECORD_SIZES, strict=True)
        self.lumps = [bytearray(data[start : start + count * size]) for start, count, size in places]
        self.statements, _, self.fields, self.functions, self.strings, self.globals = self.lumps

    def to_bytes(self) -> bytes:
        header, body = [*self.header[:2]], b""
        for lump, size in zip(self.lumps, self.RECORD_SIZES, strict=True):
            header += [15 * 4 + len(body), len(lump) // size]
            body += lump + bytes(-len(lump) % 4)
        return struct.pack("<15i", *header, self.header[14]) + body

    def name_at(self, offset: int) -> str:
        return self.strings[offset : self.strings.index(0, offset)].decode("latin-1")

    def add_global(self, *values: float) -> int:
        """Integers go in as integers. There is room for a vector after any global, as a `return` copies one."""
        offset = len(self.globals) // 4
        for value in (*values, 0, 0, 0)[:3]:
            self.globals += struct.pack("<i" if isinstance(value, int) else "<f", value)
        if offset + 3 > 1 << 16:
            raise ValueError("progs.dat has no room for more globals")
        return offset

    def add_text(self, text: str) -> int:
        self.strings += text.encode() + b"\0"
        return self.add_global(len(self.strings) - len(text) - 1)

    def field_offsets(self) -> dict[str, int]:
        return {self.name_at(name): offset for _, offset, name in struct.iter_unpack("<HHi", self.fields)}

    def field(self, name: str) -> int:
        return self.add_global(self.field_offsets()[name])

    def add_function(self, record: bytes) -> int:
        self.functions += record
        return self.add_global(len(self.functions) // FUNCTION.size - 1)

    def builtin(self, number: Builtin) -> int:
        return self.add_function(FUNCTION.pack(-number, 0, 0, 0, 0, 0, 0, b""))

    def records(self) -> list[tuple[int, int, int]]:
        """Each function's place in the lump, its first statement and its name."""
        return [(i * FUNCTION.size, f[0], f[4]) for i, f in enumerate(FUNCTION.iter_unpack(self.functions))]

    def replace(self, places: list[int], code: list[Statement]) -> None:
        first = len(self.statements) // 8
        for statement in code:
            self.statements += struct.pack("<4H", *(*statement, 0, 0, 0)[:4])
        for place in places:
            name, file = struct.unpack_from("<2i", self.functions, place + 16)
            FUNCTION.pack_into(self.functions, place, first, 0, 0, 0, name, file, 0, b"")

    def replace_builtin(self, number: Builtin, code: list[Statement]) -> None:
        self.replace([place for place, first, _ in self.records() if first == -number], code)


def settle_random(program: Program) -> None:
    new = program.add_global
    last_self, last_time, count, a, b = new(), new(), new(), new(), new()
    program.replace_builtin(
        Builtin.RANDOM,
        [
            (Op.SAME_ENTITY, SELF, last_self, a),
            (Op.SAME_FLOAT, TIME, last_time, b),
            (Op.AND, a, b, a),
            (Op.IF, a, 2),
            (Op.STORE, new(), count),
            (Op.STORE, SELF, last_self),
            (Op.STORE, TIME, last_time),
            (Op.ADD, count, new(633.0), count),
            (Op.BITS, count, new(1023.0), count),
            (Op.LOAD_VECTOR, SELF, program.field("origin"), a),
            (Op.DOT, a, new(0.0625, 0.0625, 0.0625), b),
            (Op.BITS, b, new(1023.0), b),
            (Op.MULTIPLY, b, new(389.0), b),
            (Op.ADD, b, count, b),
            (Op.BITS, b, new(1023.0), b),
            (Op.ADD, b, new(0.5), b),
            (Op.MULTIPLY, b, new(1 / 1024), b),
            (Op.RETURN, b),
        ],
    )


def settle_pursuit(program: Program) -> None:
    program.replace_builtin(
        Builtin.PURSUE,
        [
            (Op.STORE, FIRST_ARGUMENT, SECOND_ARGUMENT),
            (Op.LOAD_FLOAT, SELF, program.field("ideal_yaw"), FIRST_ARGUMENT),
            (Op.CALL + 2, program.builtin(Builtin.WALK)),
            (Op.RETURN,),
        ],
    )


def hold_player(program: Program) -> list[Statement]:
    """Players go on moving when time has stopped, for as many frames as each engine's script takes."""
    pointer, flags, noclip, on_ground = program.add_global(), program.add_global(), 8.0, 512
    return [
        (Op.STORE, program.add_global(), FIRST_ARGUMENT),
        (Op.CALL + 1, program.builtin(Builtin.NEXT_ENTITY)),
        (Op.ADDRESS, RETURN, program.field("movetype"), pointer),
        (Op.STORE_AT, program.add_global(noclip), pointer),
        (Op.ADDRESS, RETURN, program.field("velocity"), pointer),
        (Op.STORE_VECTOR_AT, program.add_global(), pointer),
        # On the ground, a view eases up steps, which takes time.
        (Op.LOAD_FLOAT, RETURN, program.field("flags"), flags),
        (Op.BITS, flags, program.add_global(float((1 << 24) - 1 - on_ground)), flags),
        (Op.ADDRESS, RETURN, program.field("flags"), pointer),
        (Op.STORE_AT, flags, pointer),
    ]


def add_stops(program: Program, seconds: float) -> None:
    def call(builtin: Builtin, *texts: str) -> list[Statement]:
        stores: list[Statement] = [(Op.STORE, program.add_text(t), FIRST_ARGUMENT + 3 * i) for i, t in enumerate(texts)]
        return [*stores, (Op.CALL + len(texts), program.builtin(builtin))]

    place = next(place for place, _, name in program.records() if program.name_at(name) == "StartFrame")
    original = program.add_function(bytes(program.functions[place : place + FUNCTION.size]))
    last, due, a = program.add_global(), program.add_global(), program.add_global()
    # Half a tick less, so that rounding does not choose the tick.
    set_due = (Op.ADD, TIME, program.add_global(seconds - 1 / 144), due)
    stop = [set_due, *call(Builtin.PRINT_ENTITIES), (Op.STORE, program.add_global(), FIRST_ARGUMENT)]
    stop += [(Op.CALL + 1, program.builtin(Builtin.PRINT_ENTITY))]
    stop += hold_player(program)
    stop += call(Builtin.SET_CVAR, "sv_freezenonclients", "1") + call(Builtin.COMMAND, "differ_next\n")
    # Time leaps when a level begins, and when a save is loaded.
    code: list[Statement] = [(Op.SUBTRACT, TIME, last, a), (Op.AT_LEAST, a, program.add_global(0.5), a)]
    code += [(Op.IF_NOT, a, 2), set_due, (Op.STORE, TIME, last), (Op.AT_LEAST, TIME, due, a)]
    program.replace([place], [*code, (Op.IF_NOT, a, len(stop) + 1), *stop, (Op.CALL, original), (Op.RETURN,)])


def instrument(progs: bytes, seconds: float) -> bytes:
    program = Program(progs)
    settle_random(program)
    settle_pursuit(program)
    add_stops(program, seconds)
    return program.to_bytes()
