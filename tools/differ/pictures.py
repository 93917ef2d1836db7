"""Compares two screenshots by the mean colours of small squares, which forgives filtering and a pixel's shift."""

import struct
import zlib
from pathlib import Path

SQUARE = 16
MOST_COLOUR_GAP = 12  # of 255
MOST_SQUARES = 0.01  # the share that may differ by more


def read_tga(path: Path) -> list[bytes]:
    """The rows from the top, as blue, green and red."""
    data = path.read_bytes()
    kind, width, height, bits, flags = struct.unpack_from("<2xB9xHHBB", data)
    size, at = bits // 8, 18 + data[0]
    pixels = bytearray(data[at:] if kind == 2 else b"")
    while len(pixels) < width * height * size:
        count, is_run = data[at] % 128 + 1, data[at] >= 128
        end = at + 1 + size * (1 if is_run else count)
        pixels += data[at + 1 : end] * (count if is_run else 1)
        at = end
    if size == 4:
        del pixels[3::4]
    rows = [bytes(pixels[y * width * 3 : (y + 1) * width * 3]) for y in range(height)]
    return rows if flags & 0x20 else rows[::-1]


def square_sums(rows: list[bytes]) -> list[list[int]]:
    sums = []
    for top in range(0, len(rows), SQUARE):
        for left in range(0, len(rows[0]), SQUARE * 3):
            square = b"".join(row[left : left + SQUARE * 3] for row in rows[top : top + SQUARE])
            sums.append([sum(square[channel::3]) for channel in range(3)])
    return sums


def share_that_differs(ours: list[bytes], theirs: list[bytes]) -> float:
    pairs = list(zip(square_sums(ours), square_sums(theirs), strict=True))
    gaps = [max(abs(a - b) for a, b in zip(*pair, strict=True)) / SQUARE**2 for pair in pairs]
    return sum(gap > MOST_COLOUR_GAP for gap in gaps) / len(gaps)


def write_side_by_side(path: Path, ours: list[bytes], theirs: list[bytes]) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = [bytearray(left + right) for left, right in zip(ours, theirs, strict=True)]
    for row in rows:
        row[0::3], row[2::3] = row[2::3], row[0::3]
    header = chunk(b"IHDR", struct.pack(">IIBB3x", len(rows[0]) // 3, len(rows), 8, 2))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows)))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b""))
