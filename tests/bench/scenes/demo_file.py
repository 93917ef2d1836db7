"""Writes demos in protocol 666, which holds places within 4,096 units of the origin."""

import math
import struct
from collections.abc import Iterable
from typing import NamedTuple

Files = dict[str, bytes]
Place = tuple[float, float, float]

DEMO = "timed.dem"
FRAMES, SIGNON_BLOCKS = 360, 3
EYE_OVER_ORIGIN = 22
PLAYER_MODEL = "progs/player.mdl"  # some engines do not move an eye that has no model
FIRST_MODEL, FIRST_ENTITY = 3, 2  # after the world's and the player's

SVC_SET_VIEW, SVC_TIME, SVC_COMMAND, SVC_SERVER_INFO, SVC_LIGHT_STYLE = 5, 7, 9, 11, 12
SVC_CLIENT_DATA, SVC_TEMP_ENTITY, SVC_SIGNON = 15, 23, 25
EXPLOSION, LAVA_SPLASH, TELEPORT_SPLASH = 3, 10, 11
BLOCK_HEADER = struct.Struct("<i3f")  # the length, and the view's angles
HAS_ITEMS = 1 << 9
UPDATE_BITS = 0x44DF  # a 16-bit number, a model, a frame, an origin and a yaw
STEPS, HAS_EFFECTS, HAS_THIRD_BYTE, HAS_LARGE_MODEL = 1 << 5, 1 << 13, 1 << 15, 1 << 18


class Frame(NamedTuple):
    eye: Place
    target: Place  # what the eye looks at
    messages: bytes


def update(
    number: int, model: int, place: Place, yaw: float = 0, pose: int = 0, effects: int = 0, steps: bool = False
) -> bytes:
    """An entity's state. `steps` is for a monster, which moves ten times a second."""
    bits = (
        UPDATE_BITS | STEPS * steps | HAS_EFFECTS * bool(effects) | (HAS_THIRD_BYTE | HAS_LARGE_MODEL) * (model > 255)
    )
    x, y, z = (round(8 * part) for part in place)
    return (
        bits.to_bytes(3 if model > 255 else 2, "little")
        + struct.pack("<H2B", number, model & 255, pose)
        + (bytes([effects]) if effects else b"")
        + struct.pack("<2hBh", x, y, round(yaw * 256 / 360) & 255, z)
        + (bytes([model >> 8]) if model > 255 else b"")
    )


def burst(kind: int, place: Place) -> bytes:
    return struct.pack("<2B3h", SVC_TEMP_ENTITY, kind, *(round(8 * part) for part in place))


def light_style(style: int, pattern: str) -> bytes:
    return bytes([SVC_LIGHT_STYLE, style]) + pattern.encode() + b"\0"


def on_circle(radius: float, degrees: float, height: float) -> Place:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees)), height


def block(message: bytes, eye: Place, target: Place) -> bytes:
    x, y, z = (to - start for start, to in zip(eye, target, strict=True))
    pitch, yaw = math.degrees(math.atan2(-z, math.hypot(x, y))), math.degrees(math.atan2(y, x))
    return BLOCK_HEADER.pack(len(message), pitch, yaw, 0) + message


def block_start(demo: bytes, number: int) -> int:
    """Or the demo's end, if it has too few blocks."""
    at = demo.index(b"\n") + 1
    while number and at < len(demo):
        at, number = at + BLOCK_HEADER.size + BLOCK_HEADER.unpack_from(demo, at)[0], number - 1
    return at


def thinned(demo: bytes, frames: int) -> bytes:
    """At most so many of a generated demo's frames, evenly spaced."""
    starts = [block_start(demo, SIGNON_BLOCKS + number) for number in range(FRAMES + 1)]
    kept = range(0, FRAMES, math.ceil(FRAMES / frames))
    return demo[: starts[0]] + b"".join(demo[starts[number] : starts[number + 1]] for number in kept)


def with_command(demo: bytes, number: int, command: str) -> bytes:
    """Has the server send a command at the start of a block."""
    at, message = block_start(demo, number), bytes([SVC_COMMAND]) + f"{command}\n\0".encode()
    size, *angles = BLOCK_HEADER.unpack_from(demo, at)
    return demo[:at] + BLOCK_HEADER.pack(size + len(message), *angles) + message + demo[at + BLOCK_HEADER.size :]


def demo(
    level: str, models: Iterable[str], frames: list[Frame], rate: float, setup: bytes = b"", sounds: Iterable[str] = ()
) -> bytes:
    """`rate` is in frames a second, and `setup` holds messages for the signon."""
    names = "".join(f"{name}\0" for name in (f"maps/{level}.bsp", PLAYER_MODEL, *models, "", *sounds))
    start = struct.pack("<BiBB", SVC_SERVER_INFO, 666, 1, 0) + f"\0{names}\0".encode()
    start += struct.pack("<BH", SVC_SET_VIEW, 1)
    signon = (start, b"", light_style(0, "m") + setup)
    blocks = [block(each + bytes([SVC_SIGNON, stage]), *frames[0][:2]) for stage, each in enumerate(signon, 1)]
    healthy = struct.pack("<BHih6x", SVC_CLIENT_DATA, HAS_ITEMS, 0, 100)
    for number, (eye, target, messages) in enumerate(frames):
        player = update(1, FIRST_MODEL - 1, (eye[0], eye[1], eye[2] - EYE_OVER_ORIGIN))
        blocks.append(block(struct.pack("<Bf", SVC_TIME, 1 + number / rate) + healthy + player + messages, eye, target))
    return b"-1\n" + b"".join(blocks)
