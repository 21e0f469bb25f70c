"""Usage: pillow_extract.py FILE DIR. The extractor that `retroarc extract` is measured against.

It writes images/, tiles/ and zones/ of a sound DTA, or images/ and the frames of a sound SB0, as a
plain Python and Pillow script would. PALETTE in the environment names the DTA's palette as a .gpl.
"""

import os
import struct
import sys
from pathlib import Path
from typing import Any

from PIL import Image


def save(path: Path, size: tuple[int, int], pixels: bytes, palette: bytes, **options: Any) -> None:
    image = Image.frombytes("P", size, pixels)
    image.putpalette(palette)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, **options)


def extract_dta(data: bytes, out: Path) -> None:
    lines = Path(os.environ["PALETTE"]).read_text().splitlines()[4:]
    palette = bytes(int(value) for line in lines for value in line.split()[:3])
    save(out / "images/startup.png", (288, 288), data[16:16 + 288 * 288], palette)
    start = data.index(b"TILE", 16 + 288 * 288) + 8
    end = start + struct.unpack_from("<I", data, start - 4)[0]
    tiles = []
    for number, offset in enumerate(range(start, end, 1028)):
        pixels, clear = data[offset + 4:offset + 1028], data[offset] & 1
        save(out / f"tiles/{number:04}.png", (32, 32), pixels, palette,
             **({"transparency": 0} if clear else {}))
        mask = Image.frombytes("L", (32, 32), pixels.translate(b"\0" + b"\xff" * 255))
        tiles.append((Image.frombytes("P", (32, 32), pixels), mask if clear else None))
    offset = end + 6
    for number in range(struct.unpack_from("<H", data, end + 4)[0]):
        size, width, height = struct.unpack_from("<I10x2H", data, offset + 2)
        image = Image.new("P", (width * 32, height * 32))
        for at, tile in enumerate(struct.unpack_from(f"<{width * height * 3}H", data, offset + 28)):
            if tile != 0xFFFF:
                image.paste(tiles[tile][0], (at // 3 % width * 32, at // 3 // width * 32),
                            tiles[tile][1] if at % 3 else None)
        save(out / f"zones/{number:03}.png", image.size, image.tobytes(), palette)
        offset += 6 + size


def extract_sb0(data: bytes, out: Path) -> None:
    palette = b""
    for record in range(11, data.index(b"------------") - 1, 21):
        length, field, offset, size = struct.unpack_from("<B12s2I", data, record)
        name, entry = Path(field[:length].decode("cp437")), data[offset:offset + size]
        if entry.startswith(b"mhwanh"):
            palette = entry[32:800]
            width, height = struct.unpack_from(">2H", entry, 8)
            save(out / f"images/{name.stem}.png", (width, height), entry[800:], palette,
                 dpi=(300, 300))
        at, number = 2, 0
        while name.suffix == ".SPR" and at < size:
            width, height = struct.unpack_from("<2H", entry, at + 4)
            save(out / f"sprites/{name.stem}/{number:03}.png", (width, height),
                 entry[at + 8:at + 8 + width * height], palette, transparency=0)
            at, number = at + 8 + width * height, number + 1


if __name__ == "__main__":
    archive = Path(sys.argv[1]).read_bytes()
    (extract_dta if archive.startswith(b"VERS") else extract_sb0)(archive, Path(sys.argv[2]))
