"""Pictures that are too large to keep: sheets are made in bands, and the rest only once."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from adventure_files import FLOOR, Game, Tile, Writer, Zone
from support import needs_root, rgba, run
from zombie_files import hsi, sb0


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


def test_the_start_of_a_large_sheet_takes_only_its_first_rows(mount, large_game):
    tree = mount(large_game)
    with (tree / "maps/tileset.png").open("rb", buffering=0) as file:
        before = tree.bytes_read
        assert file.read(4) == b"\x89PNG"
    assert tree.bytes_read - before < large_game.stat().st_size / 3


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


def noise(rng, count, width, height):
    """An archive of pictures that do not compress."""
    picture = hsi(width, height, rng.randbytes(768), rng.randbytes(width * height))
    return sb0([(f"{number:02}.RAW", picture) for number in range(count)])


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


@pytest.mark.threads
@pytest.mark.parametrize("block", ["128K", "512"])
def test_a_reader_that_bypasses_the_page_cache_causes_one_decode(mount, rng, scratch, block):
    tree = mount(noise(rng, 1, 3000, 2000))
    tree.counters()  # waits until the daemon may push
    copy = scratch / "copy.png"
    run("dd", f"if={tree / 'images/00.png'}", f"of={copy}", "iflag=direct", f"bs={block}")
    assert tree.counters() == (1, 0, 0)
    assert copy.read_bytes() == (tree / "images/00.png").read_bytes()


@needs_root
@pytest.mark.plain_build
def test_a_picture_that_is_read_while_it_is_pushed_is_decoded_once(mount, rng, faulty_system,
                                                                   scratch):
    data = noise(rng, 3, 1000, 1000)
    stall = {"BAD_BYTE": str(len(data) - 1), "STALL_UNTIL": str(scratch / "go")}
    tree = mount(data, env={**faulty_system, **stall})
    tree.counters()
    first, second, stalled = sorted((tree / "images").iterdir())
    first.read_bytes()
    second.read_bytes()
    threading.Timer(0.3, (scratch / "go").touch).start()
    assert rgba(stalled) == rgba(first)
    assert tree.counters()[0] == 3


def test_pictures_that_are_only_listed_do_not_push_out_one_that_is_being_read(mount, rng):
    tree = mount(noise(rng, 12, 1000, 1000), "compress", "cache=1M")
    with (tree / "images/00.png").open("rb", buffering=0) as file:
        file.read(1)
        run("ls", "-l", tree / "images")
        file.read()
    assert tree.counters()[0] == 12
