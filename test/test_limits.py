"""Files at and past the limits, under a cap on memory and processor time."""

import json
import os

import pytest

from adventure_files import NONE, Action, Step, Writer, Zone
from sample_game import sample_game
from support import RETROARC, run
from zombie_files import hsi, sb0, sb0_data_offset, sb0_table, spr

pytestmark = pytest.mark.plain_build

CAPPED = ["prlimit", "--data=536870912", "--cpu=60"]


def sharing(data, names):
    offset = sb0_data_offset(len(names))
    return sb0_table([(name, offset, len(data)) for name in names]) + data


def problems(archive):
    manifest = json.loads(run(*CAPPED, RETROARC, "cat", archive, "manifest.json").stdout)
    return [problem["message"] for problem in manifest["problems"]]


@pytest.mark.parametrize("name, data, folder", [
    (b"SAME.RAW", hsi(1, 1, b"rgb", b"\0"), "images"), (b"SAME.SPR", spr([(1, 1, b"\1")]), "raw")],
    ids=["pictures", "sprites"])
def test_100000_entries_with_one_name_and_one_range(mount, name, data, folder):
    tree = mount(sharing(data, [name] * 100_000), prefix=CAPPED)
    assert len(os.listdir(tree / folder)) == 100_000
    assert (tree / f"raw/SAME~100000{name[4:].decode()}").read_bytes() == data
    assert len(tree.problems) == 2 * 99_999
    assert len(tree.log.read_text().splitlines()) < 10


def test_many_sprites_choose_among_many_palettes(write):
    entries = [(f"PICT{number}", hsi(1, 1, b"rgb", b"\0")) for number in range(50_000)]
    entries += [(f"PICT{number:X}.SPR", spr([(1, 1, b"\1")])) for number in range(50_000)]
    assert "0 problems" in run(*CAPPED, RETROARC, "check", write(sb0(entries))).stdout


def test_too_many_entries_refuse_the_file(write):
    assert problems(write(sb0_table([(b"%d" % n, 0, 0) for n in range(250_000)]))) == []
    archive = write(sb0_table([(b"A", 0, 0)] * 250_001))
    assert "limit of 250000 entries" in run(*CAPPED, RETROARC, "ls", archive, status=2).stderr


def test_too_many_frames_refuse_the_sprite(write):
    (message,) = problems(write(sb0([("A.SPR", bytes(10_000_000))])))
    assert "limit of 65535 frames" in message
    names = [b"%d.SPR" % number for number in range(100_000)]
    messages = problems(write(sharing(spr([(1, 1, b"\1")] * 1000), names)))
    assert sum("limit of 1000000 frames" in message for message in messages) == 99_000


def test_a_sheet_past_the_limit_leaves_the_frames(write):
    archive = write(spr([(1, 65535, bytes(65535)), (65535, 1, bytes(65535))]), "A.SPR")
    assert "sheet" in problems(archive)[0]
    assert run(*CAPPED, RETROARC, "ls", "-R", archive, "sprites").stdout.split() == [
        "sprites/A", "sprites/A/000.png", "sprites/A/001.png"]


def test_the_largest_picture_fits_the_cap(write):
    archive = write(hsi(8192, 8192, bytes(3), bytes(8192 * 8192)))
    assert "0 problems" in run(*CAPPED, RETROARC, "check", archive).stdout


def test_too_many_nodes_refuse_the_folders_past_the_limit(write, scratch):
    data = sharing(spr([(1, 1, b"\1")] * 50_000), [b"%d.SPR" % number for number in range(20)])
    for name in "ABC":
        write(data, f"game/{name}")
    result = run("prlimit", "--data=1073741824", "--cpu=60", RETROARC, "ls", "-R", scratch / "game",
                 status=2)
    assert "limit of 2000000 files" in result.stderr and "A/sprites/9/49999.png" in result.stdout


@pytest.mark.parametrize("zone", [
    Zone(257, 256, [NONE] * 257 * 256 * 3),
    Zone(1, 1, [0] * 3, hotspots=[(0, 0, 0, 0)] * 4097),
    Zone(1, 1, [0] * 3, actions=[Action([], [Step(4, text=bytes(65535))] * 70)])])
def test_a_zone_past_a_limit(write, zone):
    game = sample_game()
    game.zones[1] = zone
    (message,) = problems(write(Writer(game).build()))
    assert "zone 1" in message and "limit" in message


def test_too_many_sections(write):
    (message,) = problems(write(Writer(sample_game()).build([(b"MORE", b"")] * 100_000)))
    assert "limit of 4096 sections" in message
