"""Damaged files: what is intact is exact, and each fault is one problem."""

import contextlib
import errno
import mmap
import os
import random
import re
import struct
import time

import pytest

import fuzz_seeds
import generated
from adventure_files import NONE, Writer, draw_zone
from sample_game import sample_game
from support import RETROARC, assert_indexed, contents, files_below, patched, rgba, run
from zombie_files import hsi, sb0, sb0_data_offset, sb0_table, spr

PICTURE = hsi(2, 2, bytes(768), b"abcd")
ENTRIES = [("A.RAW", PICTURE), ("B.SPR", spr([(2, 2, b"abcd")] * 3)), ("C.BIN", b"last entry")]
SB0 = sb0(ENTRIES)
START = sb0_data_offset(3)


def u32(value):
    return struct.pack("<I", value)


@pytest.fixture
def damaged(mount, write):
    """Mounts the bytes, and expects one problem in the manifest and from `retroarc check`."""
    def damaged(data, entry, cause, offset=None):
        archive = write(data)
        tree = mount(archive)
        (problem,) = tree.problems
        assert problem["entry"] == entry and cause in problem["message"]
        assert offset is None or problem["offset"] == offset
        line, _ = run(RETROARC, "check", archive, status=1).stdout.splitlines()
        assert line == f"{archive}: {entry} at offset {problem['offset']}: {problem['message']}"
        return tree
    return damaged


def test_an_entry_cut_short(damaged):
    tree = damaged(SB0[:-4], "C.BIN", "6 of its 10 bytes", len(SB0) - 10)
    assert contents(tree / "raw") == dict(ENTRIES[:2]) | {"C.BIN.truncated": b"last e"}
    assert "C.BIN" in tree.log.read_text() and "1 problem" in tree.log.read_text()


def test_a_cut_sprite_keeps_its_whole_frames(damaged):
    assert os.listdir(damaged(sb0(ENTRIES[:2])[:-1], "B.SPR", "cut short") / "sprites/B") == [
        "000.png", "001.png"]


def test_a_sprite_that_does_not_fit(damaged):
    tree = damaged(sb0([("B.SPR", ENTRIES[1][1][:-1])]), "B.SPR", "frame 2", sb0_data_offset(1) + 26)
    assert os.listdir(tree / "sprites/B") == ["000.png", "001.png"]


def test_no_terminator(damaged):
    assert contents(damaged(sb0(ENTRIES, False), "(table)", "no terminator", 74) / "raw") == dict(
        ENTRIES)


@pytest.mark.parametrize("at, new, cause, name", [
    (24, u32(0xFFFFFFFF), "0 of its", "A.RAW.truncated"),
    (28, u32(0xFFFFFFFF), "cut short", "A.RAW.truncated"),
    (24, u32(40), "overlap the table", "A.RAW"),
    (24, u32(START - 5), "overlap the table", "A.RAW"),
    (28, u32(len(SB0) - START), "overlap those of B.SPR", "A.RAW"),
    (11, b"\xc8", "name length is 200", "A.RAW"),
])
def test_one_bad_record_costs_no_other_entry(damaged, at, new, cause, name):
    raw = contents(damaged(patched(SB0, at, new), "A.RAW", cause) / "raw")
    raw.pop(name)
    assert raw == dict(ENTRIES[1:])


@pytest.mark.parametrize("picture, cause", [
    (PICTURE[:-1], "needs 804 bytes, but has 803"), (PICTURE[:20], "inside its header"),
    (patched(PICTURE, 10, bytes(2)), "no pixels"), (patched(PICTURE, 12, b"\1\1"), "257 colours"),
    (patched(PICTURE, 21, b"\1"), "compression 1"), (patched(PICTURE, 8, b"\xff" * 4), "limit"),
    (hsi(0xFFFFFFFF, 0xFFFF, b"", b""), "limit")])
def test_a_bad_picture_keeps_its_raw_entry_and_has_no_png(damaged, picture, cause):
    tree = damaged(sb0([("BAD.RAW", picture), ENTRIES[0]]), "BAD.RAW", cause, sb0_data_offset(2))
    assert (tree / "raw/BAD.RAW").read_bytes() == picture
    assert os.listdir(tree / "images") == ["A.png"]


def test_entries_may_share_their_bytes(damaged):
    table = sb0_table([(name, sb0_data_offset(2), len(PICTURE)) for name in (b"A", b"B")])
    assert_indexed(damaged(table + PICTURE, "A", "overlap") / "images/B.png", (2, 2), b"abcd")


GAME = sample_game()
DTA, DAW = Writer(GAME).build(), Writer(GAME, daw=True).build()
ZONE_1 = DTA.index(b"IZON", DTA.index(b"IZON") + 1) - 8
ZONE_2 = DTA.index(b"IZON", ZONE_1 + 9) - 8


def assert_zones(tree, numbers):
    assert os.listdir(tree / "zones") == [f"00{number}.png" for number in numbers]
    for number in numbers:
        assert_indexed(tree / f"zones/00{number}.png", (288, 288),
                       draw_zone(GAME.tiles, GAME.zones[number]))
    assert len(os.listdir(tree / "tiles")) == len(GAME.tiles)


@pytest.mark.parametrize("into", [0, 5, 20, 100, 540])
def test_a_dta_cut_inside_a_zone_gives_its_tiles_and_whole_zones(damaged, into):
    tree = damaged(DTA[:ZONE_2 + into], "ZONE", "in zone 2 of 3", ZONE_2)
    assert_zones(tree, [0, 1])
    assert (tree / "raw/ZONE.bin.truncated").read_bytes() == DTA[DTA.index(b"ZONE") + 4:ZONE_2 + into]


@pytest.mark.parametrize("at, new, entry, cause, zones", [
    (ZONE_1 + 2, u32(0xFFFFFFFF), "ZONE", "zone 1: its size", [0, 1, 2]),
    (ZONE_1 + 2, u32(9), "ZONE", "zone 1: its size", [0, 1, 2]),
    (ZONE_2 + 2, u32(9), "ZONE", "zone 2: its size", [0, 1, 2]),
    (ZONE_1 + 8, b"????", "ZONE", "zone 1: its IZON tag", [0, 1, 2]),
    (ZONE_1 + 16, b"\xff" * 4, "ZONE", "zone 1: a grid of 65535x65535", [0, 2]),
    (ZONE_1, bytes(200), "ZONE", "zone 1 does not start here", [0, 2]),
    (DTA.index(b"ZONE") + 4, b"\xff\xff", "ZONE", "count is 65535", [0, 1, 2]),
    (DTA.index(b"ZONE") + 4, b"\1\0", "ZONE", "count is 1", [0, 1, 2]),
    (DTA.index(b"IZX2"), b"????", "ZONE", "zone 0: a block", [0, 1, 2]),
    (DTA.index(b"TILE") + 4, u32(0xFFFFFFF0), "TILE", "runs over", [0, 1, 2]),
    (DTA.index(b"SNDS"), bytes(8), "(sections)", "bytes are skipped", [0, 1, 2]),
    (DTA.index(b"IPUZ") + 22, b"\xff\xff", "PUZ2", "middle of a record", [0, 1, 2]),
    (DTA.index(b"ICHA") + 34, b"\0\x70", "CHAR", "tile id 28672", [0, 1, 2]),
    (DTA.index(b"TILE") + 4, u32(1028), "TILE", "stops short", [0, 1, 2]),
    (DTA.index(b"CHAR"), b"\xc3", "CHAR", "tag is damaged", [0, 1, 2]),
    (DTA.index(b"ICHA"), b"J", "CHAR", "tag is damaged", [0, 1, 2]),
    (DTA.index(b"IPUZ") - 2, b"\7", "PUZ2", "out of sequence", [0, 1, 2]),
    (DTA.index(b"CHWP") + 8, b"\7", "CHWP", "for no character", [0, 1, 2]),
    (DTA.index(b"ZONE") + 1, b"X", "ZONE", "tag is damaged", [0, 1, 2]),
    (DTA.index(b"ZONE"), bytes(200), "(sections)", "bytes are skipped", [1, 2]),
    (0, b"W", "VERS", "tag is damaged", [0, 1, 2]),
    (5, b"\3", "VERS", "version", [0, 1, 2]),
    (DTA.index(b"TNAM") + 8, b"\1", "TNAM", "repeats an id", [0, 1, 2]),
    (len(DTA), b"\x1a", "ENDF", "1 bytes follow", [0, 1, 2]),
])
def test_one_fault_in_a_dta_costs_nothing_else(damaged, at, new, entry, cause, zones):
    tree = damaged(patched(DTA, at, new), entry, cause)
    assert_zones(tree, zones)
    assert len(tree.json("data/characters.json")) == 3


def test_a_tile_out_of_range_is_drawn_empty(damaged, mount):
    at = ZONE_1 + 28 + 2
    tree = damaged(patched(DTA, at, struct.pack("<H", len(GAME.tiles))), "ZONE", "out of range", at)
    empty = mount(patched(DTA, at, struct.pack("<H", NONE)))
    assert rgba(tree / "zones/001.png") == rgba(empty / "zones/001.png")
    assert (tree / "maps/001.tmj").read_bytes() == (empty / "maps/001.tmj").read_bytes()


def test_a_daw_cut_in_its_actions_says_so_in_the_script(damaged):
    tree = damaged(DAW[:DAW.index(b"IACT") + 20], "ACTN", "cut short")
    assert_zones(tree, [0, 1, 2])
    assert "damaged" in (tree / "scripts/000.txt").read_text()


@pytest.mark.parametrize("tag, entry", [(b"ACTN", "ACTN"), (b"IACT", "ACTN"), (b"ZONE", "ZONE")])
def test_one_wrong_byte_in_a_daws_tag_loses_nothing(damaged, mount, tag, entry):
    tree = damaged(patched(DAW, DAW.index(tag) + 3, b"\1"), entry, "tag is damaged")
    assert contents(tree / "scripts") == contents(mount(DAW) / "scripts")


def test_a_daw_with_a_bad_zone_keeps_the_others(damaged):
    second = DAW.index(b"IZON", DAW.index(b"IZON") + 1)
    assert_zones(damaged(patched(DAW, second + 8, b"\7"), "ZONE", "zone 1", second), [0, 2])


def test_rubble_is_kept_in_raw_and_its_records_are_salvaged(damaged):
    start, end = DTA.index(b"PUZ2"), DTA.index(b"CHAR")
    data = patched(DTA, start, bytes(8))
    tree = damaged(data, "(sections)", "bytes are skipped", start)
    assert (tree / f"raw/rubble-{start}.bin").read_bytes() == data[start:end]
    assert tree.json("data/puzzles.json")[0]["texts"]["thanks"] == "Thanks!"


@pytest.fixture(scope="module")
def long_daw():
    game = generated.game(random.Random(4), tiles=30, zones=300, characters=2)
    for number, zone in enumerate(game.zones):
        zone.name, zone.width, zone.height, zone.grid = b"Zone %d" % number, 3, 3, zone.grid[:27]
        for index, action in enumerate(zone.actions):
            action.name = b"Act %d.%d" % (number, index)
    return Writer(game, daw=True).build()


def test_a_wrong_count_of_zones_loses_none(damaged, mount, long_daw):
    tree = damaged(patched(long_daw, long_daw.index(b"IZON") - 1, b"\0"), "ZONE", "count is 44")
    assert contents(tree / "scripts") == contents(mount(long_daw) / "scripts")


@pytest.mark.parametrize("tag, most_lost", [(b"ZONE", 9), (b"ZAX2", 0), (b"ACTN", 0), (b"HTSP", 0)])
def test_a_zeroed_sector_in_a_daw_costs_only_the_records_on_it(damaged, mount, long_daw, tag, most_lost):
    at = (re.search(b"[^I]" + tag, long_daw).start() + 1500) // 512 * 512
    tree, clean = damaged(patched(long_daw, at, bytes(512)), tag.decode(), "skipped"), mount(long_daw)
    pictures = contents(tree / "zones")
    assert len(pictures) >= 300 - most_lost and pictures.items() <= contents(clean / "zones").items()
    changed = [data for name, data in contents(tree / "scripts").items()
               if data != (clean / "scripts" / name).read_bytes()]
    assert len(changed) < 55 and (tag == b"ZONE" or all(b"damaged" in data for data in changed))


def test_two_records_with_one_id_are_both_left_out(damaged, long_daw):
    tree = damaged(patched(long_daw, long_daw.index(b"ZNAM") + 8, b"\1"), "ZNAM", "repeats an id")
    assert [(tree / f"scripts/00{n}.txt").read_text().split(":")[0] for n in range(3)] == [
        "zone 0", "zone 1", "zone 2 (Zone 2)"]


def test_a_zeroed_sector_of_puzzle_names(damaged, long_daw):
    damaged(patched(long_daw, (long_daw.index(b"PNAM") // 512 + 2) * 512, bytes(512)), "PNAM", "zeros")


def test_a_zeroed_sector_over_the_headers_of_sounds_and_tiles(damaged):
    tree = damaged(patched(DTA, DTA.index(b"SNDS"), bytes(100)), "(sections)", "skipped")
    assert_indexed(tree / "tiles/0005.png", (32, 32), GAME.tiles[5].pixels)


def test_a_zeroed_first_sector(mount):
    assert_zones(mount(patched(DTA, 0, bytes(2048))), [0, 1, 2])


@pytest.mark.parametrize("at, new, entry, pictures", [
    (3, b"?", "(table)", 1), (START + 1, b"?", "A.RAW", 1), (START, bytes(512), "A.RAW", 0)])
def test_a_damaged_signature(damaged, at, new, entry, pictures):
    tree = damaged(patched(SB0, at, new), entry, "signature")
    assert len(files_below(tree / "images")) == pictures


@pytest.mark.parametrize("tag", [b"ZNAM", b"ANAM"])
@pytest.mark.parametrize("sector", range(1, 7))
def test_a_zeroed_sector_puts_no_name_on_the_wrong_record(damaged, mount, long_daw, tag, sector):
    def headings(tree):
        return {(name, line) for name, data in contents(tree / "scripts").items()
                for line in data.splitlines() if line.startswith((b"zone ", b"action ")) and b"(" in line}
    at = (long_daw.index(tag) // 512 + sector) * 512
    found = headings(damaged(patched(long_daw, at, bytes(512)), tag.decode(), "skipped"))
    clean = headings(mount(long_daw))
    assert found < clean and len(clean - found) < 90


@pytest.mark.parametrize("data", [SB0, DTA, DAW], ids=["sb0", "dta", "daw"])
def test_a_file_cut_anywhere_gives_only_right_pictures(mount, write, scratch, rng, data):
    whole = contents(mount(data).path)
    cuts = [*rng.sample(range(11, len(data)), 8), *rng.sample(range(len(data))[-3000:][11:], 22)]
    for cut in [*cuts, len(data) - 8, len(data) - 1]:
        run(RETROARC, "extract", "-o", "nocompress", write(data[:cut]), scratch / str(cut), status=1)
        for name, found in contents(scratch / str(cut)).items():
            if name.endswith(".truncated"):
                assert whole[name.removesuffix(".truncated")].startswith(found), (cut, name)
            elif name.startswith(("raw/", "images/", "tiles/", "zones/", "animations/tiles/")):
                assert found == whole[name], (cut, name)


@pytest.mark.parametrize("seed", range(4))
def test_random_archives_come_out_as_they_went_in(mount, seed):
    rng = random.Random(seed)
    frames = generated.frames(rng, rng.randint(1, 40), 90, 90)
    entries = [(f"E{number}", b"-" + rng.randbytes(rng.choice([0, 4095, 200_000])))
               for number in range(rng.randint(1, 300))] + [("S.SPR", spr(frames))]
    tree = mount(sb0(entries), rng.choice(["compress", "nocompress"]))
    assert contents(tree / "raw") == dict(entries)
    for number, (width, height, pixels) in enumerate(frames):
        assert_indexed(tree / f"sprites/S/{number:03}.png", (width, height), pixels, None, True)


@pytest.mark.parametrize("kind", ["sb0", "hsi", "spr", "dta", "daw"])
def test_mutated_files_never_crash(write, rng, kind):
    for number in range(150):
        data = bytearray(fuzz_seeds.seeds(rng)[kind])
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data[at:at + rng.randint(0, 4)] = rng.choice([b"", b"\xff" * 4, bytes(2), rng.randbytes(1)])
        write(data + b"\0" * (not data), f"mutants/{number}.{kind}")
    result = run(RETROARC, "check", write(b"", "mutants/none").parent, status=1)
    assert all(" at offset " in line for line in result.stdout.splitlines()[:-1])
    assert "Sanitizer" not in result.stderr and "runtime error" not in result.stderr


def rewrite_in_place(path):
    before = path.stat()
    with path.open("r+b") as file:
        file.write(bytes(before.st_size))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def replace(path):
    path.with_suffix(".new").write_bytes(bytes(path.stat().st_size))
    path.with_suffix(".new").replace(path)


def rename_link_and_tag(path):
    path.chmod(0o444)
    os.link(path, path.with_suffix(".link"))
    run("tar", "--atime-preserve", "-cf", path.with_suffix(".tar"), "-C", path.parent, path.name)
    with contextlib.suppress(OSError):  # not every disk has extended attributes
        os.setxattr(path, "user.tag", b"red")
    path.rename(path.with_suffix(".moved")).touch()


def rewrite_and_delete(path):
    rewrite_in_place(path)
    path.unlink()


@pytest.mark.parametrize("change, survives", [
    (lambda path: os.truncate(path, 100_000), False), (rewrite_in_place, False), (rewrite_and_delete, False),
    (replace, True), (os.unlink, True), (rename_link_and_tag, True)])
def test_a_changing_archive_gives_its_original_bytes_or_an_error(mount, write, medium_dta, change,
                                                                 survives):
    expected, archive = contents(mount(medium_dta).path), write(medium_dta)
    tree = mount(archive)
    assert files_below(tree.path) == list(expected)
    change(archive)
    failures = 0
    for name, data in expected.items():
        try:
            assert (tree / name).read_bytes() == data
        except OSError as error:
            assert error.errno == errno.EIO
            failures += 1
    assert (failures == 0) == survives == ("changed" not in tree.log.read_text())


@pytest.mark.plain_build
def test_a_bad_spot_on_the_disk_fails_only_what_lies_on_it(mount, write, faulty_system, scratch):
    environment = {**faulty_system, "BAD_BYTE": str(START + len(PICTURE) - 1)}
    tree = mount(SB0, env=environment)
    for name in ("raw/A.RAW", "images/A.png"):
        with pytest.raises(OSError) as failure:
            (tree / name).read_bytes()
        assert failure.value.errno == errno.EIO
    assert_indexed(tree / "sprites/B/000.png", (2, 2), b"abcd", transparent=True)
    assert "Input/output error" in run(RETROARC, "check", write(SB0), env=environment, status=2).stdout
    run(RETROARC, "extract", write(SB0), scratch / "out", env=environment, status=2)
    assert contents(scratch / "out/raw") == dict(ENTRIES[1:])


def test_after_a_touch_what_was_read_is_compared_once_for_all_readers(mount, write):
    archive = write(sb0([("BIG", bytes(4 << 20)), *((f"{number}", b"small") for number in range(9))]))
    tree = mount(archive)
    (tree / "raw/BIG").read_bytes()
    archive.touch()
    before = tree.bytes_read
    assert [(tree / f"raw/{number}").read_bytes() for number in range(9)] == [b"small"] * 9
    assert 4 << 20 <= tree.bytes_read - before < 3 * (4 << 20)


def test_a_write_that_goes_on_after_the_times_have_moved_is_noticed(mount, write):
    """Of the writes to a mapped page, only the first moves the file's times."""
    archive = write(SB0)
    tree = mount(archive)
    with archive.open("r+b") as file, mmap.mmap(file.fileno(), 0) as pages:
        pages[12] = pages[12]
        assert (tree / "raw/C.BIN").read_bytes() == b"last entry"
        pages[12] ^= 1
        time.sleep(1.1)
        with pytest.raises(OSError):
            (tree / "raw/A.RAW").read_bytes()


@pytest.mark.parametrize("lost, is_kept", [(8, True), (1500, False)])
def test_tiles_are_not_numbered_back_past_a_loss_that_may_have_swallowed_one(mount, lost, is_kept):
    data = Writer(sample_game()).build()
    start = data.index(b"SNDS")
    sounds = data.index(b"TILE") - start
    tree = mount(patched(data, start, bytes(sounds + lost)))
    assert (tree / "tiles").exists() == is_kept


def test_sounds_whose_header_is_lost_do_not_pass_for_a_first_tile(mount):
    game = sample_game()
    game.sounds = [b"s" * 201] * 5  # with the next header, two bytes more than a tile
    data = Writer(game).build()
    tree = mount(patched(patched(data, data.index(b"SNDS"), bytes(8)), data.index(b"TILE"), bytes(8)))
    assert not (tree / "tiles").exists()
