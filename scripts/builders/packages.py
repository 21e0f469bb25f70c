"""Builds zips, RAR files and raw CD images, for the tests and the benchmark."""

import io
import struct
import warnings
import zipfile
import zlib
from typing import Iterable

SECTOR = 2048
SYNC = b"\0" + b"\xff" * 10 + b"\0"


def zipped(members: Iterable[tuple[str, bytes]], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    out = io.BytesIO()
    with warnings.catch_warnings(), zipfile.ZipFile(out, "w") as package:
        warnings.simplefilter("ignore")  # a repeated name is on purpose
        for name, data in members:
            package.writestr(zipfile.ZipInfo(name, (1997, 2, 18, 11, 32, 0)), data, method)
    return out.getvalue()


def stored_rar(members: Iterable[tuple[str, bytes]]) -> bytes:
    """In RAR's older format, with nothing compressed: no free program writes more."""
    def block(kind: int, flags: int, body: bytes) -> bytes:
        header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    def member(name: str, data: bytes) -> bytes:
        return block(0x74, 0x8000, struct.pack(
            "<IIBIIBBHI", len(data), len(data), 2, zlib.crc32(data), 0x22525C00, 20, 0x30, len(name), 0x20)
            + name.replace("/", "\\").encode()) + data
    return (b"Rar!\x1a\7\0" + block(0x73, 0, bytes(6)) + b"".join(member(*each) for each in members)
            + block(0x7B, 0x4000, b""))


def crc_of_byte(value: int) -> int:
    for _ in range(8):
        value = value >> 1 ^ (0xD8018001 if value & 1 else 0)
    return value


CRC_TABLE = [crc_of_byte(value) for value in range(256)]


def sector_checksum(data: bytes) -> bytes:
    crc = 0
    for byte in data:
        crc = crc >> 8 ^ CRC_TABLE[(crc ^ byte) & 0xFF]
    return struct.pack("<I", crc)


def raw_image(iso: bytes, mode: int = 1, checksums: bool = False) -> bytes:
    """2,352-byte sectors, without their addresses and error-correcting codes."""
    def sector(data: bytes) -> bytes:
        header = SYNC + bytes([0, 2, 0, mode])
        body = data if mode == 1 else b"\0\0\x08\0" * 2 + data
        checksum = sector_checksum(header + body if mode == 1 else body) if checksums else b""
        return (header + body + checksum).ljust(2352, b"\0")
    return b"".join(sector(iso[at:at + SECTOR].ljust(SECTOR, b"\0")) for at in range(0, len(iso), SECTOR))


def small_iso(name: str, data: bytes) -> bytes:
    """An ISO 9660 image of one file, small enough for a fuzzer to work on."""
    def both(code: str, value: int) -> bytes:
        return struct.pack(f"<{code}", value) + struct.pack(f">{code}", value)

    def record(label: bytes, sector: int, size: int, flags: int) -> bytes:
        body = (both("I", sector) + both("I", size) + bytes([97, 2, 18, 0, 0, 0, 0, flags, 0, 0])
                + both("H", 1) + bytes([len(label)]) + label + bytes(1 - len(label) % 2))
        return bytes([len(body) + 2, 0]) + body
    root = record(b"\0", 19, SECTOR, 2)
    primary = (b"\1CD001\1\0" + b" " * 64 + bytes(8) + both("I", 25) + bytes(32) + both("H", 1) * 2
               + both("H", SECTOR) + both("I", 10) + struct.pack("<I", 18) + bytes(12) + root)
    sectors = [primary.ljust(881, b"\0") + b"\1", b"\xffCD001\1", b"",
               root + record(b"\1", 19, SECTOR, 2) + record(name.encode() + b";1", 20, len(data), 0)]
    return bytes(16 * SECTOR) + b"".join(each.ljust(SECTOR, b"\0")
                                         for each in sectors) + data.ljust(5 * SECTOR, b"\0")
