"""Zones and levels, whose PNG streams are planned from their grids."""

import random
import zlib

import pytest

import harry_files as harry
from adventure_files import NONE, Game, Tile, Writer, Zone, draw_zone
from support import assert_indexed, run


def check(path, size, pixels):
    promised, data = path.stat().st_size, path.read_bytes()
    stream = zlib.decompress(data[data.index(b"IDAT") + 4:-16])
    assert promised == len(data) and len(stream) == (size[0] + 1) * size[1]
    run("pngcheck", "-q", path)
    assert_indexed(path, size, pixels)
    return promised / len(stream)


@pytest.mark.parametrize("seed", range(4))
def test_random_zones_are_exact_and_shrink_when_they_repeat(mount, seed):
    rng = random.Random(seed)
    tiles = [Tile(1, rng.randbytes(1024)) for _ in range(4)]
    sizes = [(18, 18), (9, 9), (1, 5), (31, 3), (32, 3), (rng.randint(1, 40), rng.randint(1, 9))]
    zones = [Zone(w, h, rng.choices([NONE, 0, 1, 2, 3], [20, 3, 1, 1, 1], k=w * h * 3)) for w, h in sizes]
    tree = mount(Writer(Game(tiles, zones)).build())
    shares = [
        check(tree / f"zones/{number:03}.png", (zone.width * 32, zone.height * 32), draw_zone(tiles, zone))
        for number, zone in enumerate(zones)
    ]
    assert shares[0] < 0.6


@pytest.mark.parametrize("width, height, kinds", [(127, 4, 253), (128, 4, 3), (60, 20, 2), (9000, 1, 253)])
def test_random_levels_are_exact(mount, rng, width, height, kinds):
    tiles = rng.randbytes(255 * 256).replace(b"\0", b"\1")
    count = width * height
    back, front = (bytes(rng.randrange(kinds) for _ in range(count)) for _ in range(2))
    if width == 9000:  # no cell repeats, so a scanline is longer than a stored block can be
        back, front = bytes(cell // 253 for cell in range(count)), bytes(cell % 253 for cell in range(count))
    tree = mount(
        harry.bank([("MISSION1.CHR", tiles), ("M1Z1.GMF", harry.level(width, height, b"", back + front))]))
    pixels = b"".join(tiles[tile * 256 + y % 16 * 16:][:16] for y in range(height * 16)
                      for tile in front[y // 16 * width:][:width])
    check(tree / "levels/M1Z1.png", (width * 16, height * 16), pixels)
