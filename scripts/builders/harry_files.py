"""Builds Halloween Harry's files, for the samples, the tests, the fuzzer and the benchmark."""

import random
import struct
from typing import Any, NamedTuple, Sequence

import generated
from zombie_files import Frame

# The first frame of some creatures, and its size. With these, an HSB is taken for the game's.
CREATURE_SIZES = {0: (32, 36), 36: (10, 9), 90: (30, 36), 97: (30, 36), 112: (32, 16), 138: (26, 33),
                  150: (40, 11), 223: (20, 26), 227: (16, 48), 256: (16, 63), 280: (42, 76), 323: (26, 40)}


class Actor(NamedTuple):
    type: int
    x: int
    y: int
    frame: int
    trigger: int = 0
    mirrored: bool = False
    hidden: bool = False
    value: int = 0
    hint: bytes = b""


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


def creatures(rng: random.Random) -> list[Frame]:
    """Frames for an HSB: eight for each of those creatures, and dots for the rest."""
    sizes = {first + step: size for first, size in CREATURE_SIZES.items() for step in range(8)
             if first + step not in (228, 229, 261, 284, 330)}
    return [(width, height, rng.randbytes(width * height))
            for width, height in (sizes.get(number, (1, 1)) for number in range(340))]


def actor_record(actor: Actor) -> bytes:
    """It is 10 by 20, and has a byte that nobody understands."""
    return struct.pack("<Bhh6xHxH?13xBHH?h9x81p", actor.type, actor.x, actor.y, actor.frame, actor.trigger,
                       actor.mirrored, 77, 10, 20, actor.hidden, actor.value, actor.hint)


def level(width: int, height: int, palette: bytes, cells: bytes,
          actors: Sequence[tuple[Any, ...]] = ()) -> bytes:
    """The palette has six bits to a value. The start is at 24,8, and only the odd tiles are solid."""
    records = b"".join(actor_record(Actor(*actor)) for actor in actors)
    return (struct.pack("<22sHH3x768s266sH", b"\x11SubZero Game File", 24, 8, palette, b"\1\0" * 128,
                        len(actors)) + records + struct.pack("<HH", width, height) + cells)


def music(patterns: Sequence[bytes], orders: bytes, length: int, sample: bytes) -> bytes:
    """A 4MD that plays the first `length` orders, with one looped sample."""
    return (struct.pack(">20s22xHBBHH900xBB128s4s", b"tune", len(sample), 0, 64, 0, len(sample), length, 127,
                        orders, b"M.K.") + b"".join(pattern.ljust(1024, b"\0") for pattern in patterns)
            + sample)


def index(entries: Sequence[tuple[str, bytes]]) -> bytes:
    """The FAT of a stored bank."""
    records, offset = [], 0
    for name, data in entries:
        records.append(struct.pack("<13pII", name.encode(), offset + 22, len(data)))
        offset += 22 + len(data)
    return b"".join(records)


def game_entries(rng: random.Random, scale: int = 1) -> list[tuple[str, bytes]]:
    """About as much as the real game has, at scale 1."""
    def six_bits() -> bytes:
        return bytes(value >> 2 for value in rng.randbytes(768))
    picture = pcx(320, 200, rng.randbytes(768), generated.pixels(rng, 64000))
    deltas = [(b"\x40\x1f" + rng.randbytes(32)) * 500 for _ in range(20)]
    return [
        ("MISSION1.CHR", generated.pixels(rng, 255 * 256)),
        ("HARRY.HSB", frames(generated.frames(rng, 400 * scale, 48, 48), bytes(4))),
        *((f"S{number}.4BT", rng.randbytes(2000)) for number in range(20 * scale)),
        *((f"T{number}.4MD", music([generated.pixels(rng, 1024)] * 12, bytes(range(12)), 12,
                                   generated.pixels(rng, 20000))) for number in range(20 * scale)),
        *((f"P{number}.PCX", picture) for number in range(50 * scale)),
        *((f"C{number}.ROB", cutscene(picture, deltas)) for number in range(6 * scale)),
        *((f"M1Z{number}.GMF", level(100, 130, six_bits(), generated.pixels(rng, 26000), [(1, 0, 0, number)]))
          for number in range(20 * scale))
    ]
