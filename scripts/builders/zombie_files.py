"""Builds Zombie Wars files, for the samples, the tests and the benchmark."""

import struct
from typing import Sequence, Union

SB0_SIGNATURE = b"\x0aSUB0FILE10"
SB0_TERMINATOR = b"\x0c------------" + bytes(8)

Frame = tuple[int, int, bytes]


def hsi(width: int, height: int, palette: bytes, pixels: bytes, dpi: int = 0) -> bytes:
    """An empty palette makes a 24-bit picture."""
    wide = width > 0xFFFF
    return struct.pack(">6s4H2h10xI", b"mhwanh", 4, 0 if wide else width, height,
                       len(palette) // 3, dpi, dpi, width if wide else 0) + palette + pixels


def spr(frames: Sequence[Frame], counted: bool = True) -> bytes:
    count = struct.pack("<H", len(frames) & 0xFFFF) if counted else b""
    return count + b"".join(b"\xff" * 4 + struct.pack("<2H", width, height) + pixels
                            for width, height, pixels in frames)


def sb0_table(records: Sequence[tuple[bytes, int, int]], terminated: bool = True) -> bytes:
    """Records are (name, offset, size). As in the game's files, old names show past new ones."""
    table = bytearray(SB0_SIGNATURE)
    field = bytes(12)
    for name, offset, size in records:
        field = name + field[len(name):]
        table += struct.pack("<B12s2I", len(name), field, offset, size)
    return bytes(table) + (SB0_TERMINATOR if terminated else b"")


def sb0_data_offset(entries: int, terminated: bool = True) -> int:
    return len(SB0_SIGNATURE) + (entries + terminated) * len(SB0_TERMINATOR)


def sb0(entries: Sequence[tuple[Union[str, bytes], bytes]], terminated: bool = True) -> bytes:
    records = []
    offset = sb0_data_offset(len(entries), terminated)
    for name, data in entries:
        records.append((name.encode("cp437") if isinstance(name, str) else name, offset, len(data)))
        offset += len(data)
    return sb0_table(records, terminated) + b"".join(data for _, data in entries)
