"""Pictures that are too large to keep are exact, and made only once."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from adventure_files import FLOOR, Game, Tile, Writer, Zone
from support import noise, rgba, run


@pytest.fixture
def large_game(write, rng):
    tiles = [Tile(FLOOR | number % 2, rng.randbytes(1024)) for number in range(5000)]
    return write(Writer(Game(tiles, [Zone(1, 1, [0, 0, 0])])).build())


def test_a_large_sheet_is_exact_whole_and_in_pieces(mount, large_game, rng):
    whole = mount(large_game) / "tiles-by-kind/floor.png"
    data = whole.read_bytes()
    assert len(data) == whole.stat().st_size > 5_000_000
    run("pngcheck", "-q", whole)
    assert rgba(whole) == rgba(mount(large_game, "compress") / "tiles-by-kind/floor.png")
    with (mount(large_game) / "tiles-by-kind/floor.png").open("rb", buffering=0) as file:
        for offset in (len(data) - 5, *rng.sample(range(len(data)), 30), 0):
            assert os.pread(file.fileno(), 9000, offset) == data[offset:offset + 9000]


@pytest.mark.parametrize("zero_has_twin", [True, False])
def test_a_large_tileset_keeps_index_0_opaque_in_opaque_tiles(mount, write, zero_has_twin):
    tiles = [Tile(FLOOR | number % 2, bytes([0, number // 16 + 1] * 512)) for number in range(3500)]
    colors = [f"{index} {index} 9" for index in (*range(255), 0 if zero_has_twin else 255)]
    palette = write("\n".join(["GIMP Palette", *colors]).encode(), "colors.gpl")
    game = write(Writer(Game(tiles, [Zone(1, 1, [0, 0, 0])])).build())
    stored, compressed = (mount(game, f"palette={palette}", option) / "maps/tileset.png"
                          for option in ("nocompress", "compress"))
    run("pngcheck", "-q", stored)
    assert rgba(stored) == rgba(compressed)


@pytest.mark.threads
def test_six_readers_of_six_pictures_past_the_cache_cause_six_decodes(mount, rng):
    tree = mount(noise(rng, 6, 3000, 2000), "cache=1M")
    in_step = threading.Barrier(6)

    def read(number):
        with (tree / f"images/{number:02}.png").open("rb", buffering=0) as file:
            while file.read(1 << 20):
                in_step.wait(60)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(read, range(6)))
    assert tree.counters()[0] == 6


def test_pictures_that_are_only_listed_do_not_push_out_one_that_is_being_read(mount, rng):
    tree = mount(noise(rng, 12, 1000, 1000), "compress", "cache=1M")
    with (tree / "images/00.png").open("rb", buffering=0) as file:
        file.read(1)
        run("ls", "-l", tree / "images")
        file.read()
    assert tree.counters()[0] == 12
