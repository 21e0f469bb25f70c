"""The real files of RETROARC_CORPUS, against checksums and counts found by other means."""

import json
import re
import zlib

import pytest
from PIL import Image

from support import (RETROARC, assert_atlas_cuts_frames, assert_tiled_draws_zone, contents, files_below,
                     package, properties, rgba, run)


@pytest.fixture
def demo(corpus, mount):
    return mount(corpus / "YodaDemo.dta")


@pytest.mark.parametrize("option", ["nocompress", "compress"])
def test_every_picture_of_the_demo_is_exact_and_valid(corpus, mount, option):
    tree = mount(corpus / "YodaDemo.dta", option)
    expected = [line.split() for line in (corpus / "YodaDemo.pixels").read_text().splitlines()]
    assert len(expected) == 2787
    assert [path for crc, path in expected if zlib.crc32(rgba(tree / path)) != int(crc, 16)] == []
    pictures = [name for name in files_below(tree.path) if name.endswith(".png")]
    run("pngcheck", "-q", *pictures, cwd=tree.path)
    total = sum(path.stat().st_size for path in (tree / "zones").iterdir())
    assert total < 25e6 if option == "compress" else total < 75e6


@pytest.mark.parametrize("option", ["nocompress", "compress"])
@pytest.mark.parametrize("stem, crc", [("arpi_osd_a", 0x7576254B), ("arpi_progress_a", 0xB0C1F299)])
def test_real_hsi_raw(corpus, mount, stem, crc, option):
    tree = mount(corpus / f"hsi/{stem}.raw", option)
    assert zlib.crc32(rgba(tree / f"images/{stem}.png")) == crc
    run("pngcheck", "-q", tree / f"images/{stem}.png")


@pytest.mark.parametrize("kinds", ["", "iso", "bin", "iso zip"])
def test_the_download_gives_the_demo_with_its_sounds(corpus, mount, scratch, kinds):
    source, inside = corpus / "yodademo.exe", ""
    run("unzip", "-q", source, "-d", scratch / "files", status=None)
    for number, kind in enumerate(kinds.split()):
        inside = f"{source.name}/" * number
        source = package(source.parent if number else scratch / "files", scratch / f"{number}/demo.{kind}")
    tree = mount(source)
    game = tree / f"{inside}YodaDemo.dta"
    for line in (corpus / "YodaDemo.pixels").read_text().splitlines():
        assert zlib.crc32(rgba(game / line.split()[1])) == int(line.split()[0], 16), line
    named = {sound["name"] for sound in json.loads((game / "data/sounds.json").read_text())} - {""}
    files = {name.lower(): data for name, data in contents(scratch / "files/sfx").items()}
    assert contents(game / "sounds") == {name: files[name.lower()] for name in named}
    assert "438 tiles" in tree.log.read_text()


def test_counts_and_manifest(corpus, demo):
    manifest = demo.json("manifest.json")
    assert (manifest["format"], manifest["release"], manifest["problems"]) == (
        "dta", "Yoda Stories demo", [])
    data = (corpus / "YodaDemo.dta").read_bytes()
    for entry in manifest["entries"]:
        assert (demo / entry["path"]).read_bytes() == data[entry["offset"]:][:entry["size"]]
    assert (demo / "raw/ZONE.bin").stat().st_size == 2262950

    maps = [json.loads(path.read_text()) for path in (demo / "maps").glob("*.tmj")]
    assert [len(maps), *(sum(len(each["layers"][layer]["objects"]) for each in maps)
                         for layer in (3, 4))] == [658, 1558, 2067]
    assert [len(demo.json(f"data/{name}.json")) for name in
            ("tiles", "puzzles", "characters", "sounds")] == [2128, 205, 77, 64]
    assert "0 problems" in run(RETROARC, "check", corpus / "YodaDemo.dta").stdout


def test_the_demo_says_why_it_looks_blank(corpus, demo):
    assert "438 tiles" in demo.log.read_text()
    assert sum(not any(Image.open(path).tobytes()) for path in (demo / "tiles").iterdir()) == 438


def test_locks_are_in_use_item_zones_and_traders_in_trade_zones(demo):
    maps = [json.loads(path.read_text()) for path in sorted((demo / "maps").glob("*.tmj"))]

    def hotspots(tiled, depth=3):
        for spot in tiled["layers"][3]["objects"]:
            yield spot["type"]
            if spot["type"] == "door-in" and depth > 0 and "zone" in properties(spot):
                yield from hotspots(maps[properties(spot)["zone"]], depth - 1)
    for kind, needed in (("use-item", "lock"), ("trade", "npc-spawn-spot")):
        assert {needed in hotspots(each) for each in maps if properties(each)["type"] == kind} == {True}


def test_scripts(demo):
    text = "".join(path.read_text() for path in (demo / "scripts").iterdir())
    assert len(re.findall(r"^action \d+$", text, re.M)) == 8535
    assert (text.count("{required item}"), text.count("{reward item}")) == (95, 56)
    assert "    opcode " not in text and "\\x" not in text
    assert re.search(r"^ +> .*Yoda", text, re.M)


def test_known_records(demo):
    characters = demo.json("data/characters.json")
    assert (characters[9]["damage"], characters[9]["sound"]["id"]) == (4, 7)
    assert (characters[7]["name"], characters[7]["weapon"]["id"], characters[7]["health"]) == (
        "ST-Hard", 11, 6)
    assert demo.json("data/puzzles.json")[0]["items"] == [
        {"tile": 434, "name": "Droid Detector", "class": "valuable", "class_id": 4}]
    assert (demo / "tiles-by-kind/weapon/0512-Blaster.png").samefile(demo / "tiles/0512.png")
    assert rgba(demo / "sprites/009-Blaster/icon.png") == rgba(demo / "tiles/0512.png")
    assert properties(demo.json("maps/000.tmj"))["type"] == "title"


def test_every_json_parses_and_every_atlas_fits(demo):
    names = [name for name in files_below(demo.path) if name.endswith((".json", ".tsj"))]
    assert all(demo.json(name) for name in names)
    sprites = [path for path in (demo / "sprites").iterdir() if path.is_dir()]
    assert len(sprites) == 77
    for sprite in sprites:
        assert_atlas_cuts_frames(sprite)


@pytest.mark.plain_build
def test_tiled_draws_a_copy_of_the_maps_as_the_zones(demo, scratch):
    run("cp", "-r", demo / "maps", scratch / "maps")
    for number in (93, *range(0, 658, 30)):
        assert_tiled_draws_zone(scratch / "maps", demo / "zones", f"{number:03}", scratch)


def test_the_demos_note_is_for_a_mount_and_an_extract_alone(corpus, scratch):
    demo = corpus / "YodaDemo.dta"
    for words in (["ls", demo], ["cat", demo, "manifest.json"], ["check", demo]):
        assert run(RETROARC, *words).stderr == ""
    said = run(RETROARC, "extract", corpus, scratch / "out", "YodaDemo.dta/images",
               "saves/endor.wld/data").stderr
    assert said.count("this is the demo") == 1
