"""Builds Halloween Harry's files, for the samples, the tests, the fuzzer and the benchmark."""

import random
import struct
from typing import Sequence

import generated
from zombie_files import Frame

Actor = tuple[int, int, int, int]  # type, x, y, frame


def dcl(data: bytes) -> bytes:
    """Literal bytes, and copies of three for runs. Bits are listed in the order in which they are read."""
    bits, at = [], 0
    while at < len(data):
        is_run = at > 0 and data[at:at + 3] == data[at - 1:at] * 3
        bits.append("1" + "11" + "11" + "0000" if is_run else "0" + f"{data[at]:08b}"[::-1])
        at += 3 if is_run else 1
    stream = "".join(bits) + "1" + "0000000" + "11111111"
    return b"\0\4" + int(stream[::-1], 2).to_bytes((len(stream) + 7) // 8, "little")


def bank(entries: Sequence[tuple[str, bytes]], packed: bool = False) -> bytes:
    parts = []
    for name, data in entries:
        body, encoded = dcl(data) if packed else data, name.encode("cp437")
        parts += [struct.pack("<5sB12sI", b"\4-ID-", len(encoded), encoded + b"leftoverleft", len(body)),
                  struct.pack("<I", len(data)) if packed else b"", body]
    return b"".join(parts)


def pcx(width: int, height: int, palette: bytes, pixels: bytes) -> bytes:
    padding = bytes(width % 2)
    header = struct.pack("<4B4H53xBH60x", 10, 5, 1, 8, 0, 0, width - 1, height - 1, 1, width + len(padding))
    rows = b"".join(pixels[y * width:(y + 1) * width] + padding for y in range(height))
    runs = b"".join(bytes([0xC1, index] if index >= 0xC0 else [index]) for index in rows)
    return header + runs + b"\x0c" + palette


def frames(pictures: Sequence[Frame], box: bytes = b"") -> bytes:
    """An icon file, or with a `box` of right, left, bottom and top, an HSB."""
    return b"".join(box + struct.pack("<HH", width, height) + pixels for width, height, pixels in pictures)


def cutscene(picture: bytes, deltas: Sequence[bytes]) -> bytes:
    table, offset = b"", 5 + 6 * len(deltas) + len(picture)
    for delta in deltas:
        table += struct.pack("<IH", offset, len(delta))
        offset += len(delta)
    return bytes([len(deltas)]) + table + struct.pack("<I", len(picture)) + picture + b"".join(deltas)


def level(width: int, height: int, palette: bytes, cells: bytes, actors: Sequence[Actor] = ()) -> bytes:
    """The palette has six bits to a value. The start is at 24,8, and each actor is 10 by 20."""
    records = b"".join(struct.pack("<Bhh6xH18xHH93x", *actor, 10, 20) for actor in actors)
    return (struct.pack("<22sHH3x768s266xH", b"\x11SubZero Game File", 24, 8, palette, len(actors))
            + records + struct.pack("<HH", width, height) + cells)


def game_entries(rng: random.Random, scale: int = 1) -> list[tuple[str, bytes]]:
    """About as much as the real game has, at scale 1."""
    def six_bits() -> bytes:
        return bytes(value >> 2 for value in rng.randbytes(768))
    picture = pcx(320, 200, rng.randbytes(768), generated.pixels(rng, 64000))
    deltas = [(b"\x40\x1f" + rng.randbytes(32)) * 500 for _ in range(20)]
    return [
        ("MISSION1.CHR", generated.pixels(rng, 255 * 256)),
        ("HARRY.HSB", frames(generated.frames(rng, 400 * scale, 48, 48),
                             bytes(4))), *((f"P{number}.PCX", picture) for number in range(50 * scale)),
        *((f"C{number}.ROB", cutscene(picture, deltas)) for number in range(6 * scale)),
        *((f"M1Z{number}.GMF", level(100, 130, six_bits(), generated.pixels(rng, 26000), [(1, 0, 0, number)]))
          for number in range(20 * scale))
    ]
