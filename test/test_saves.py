"""Saved games of Yoda Stories and Indiana Jones."""

import json
import os
import re
import struct
from dataclasses import replace

import pytest
from PIL import Image

from adventure_files import Writer, Zone, draw_zone
from sample_world import TILE, sample_world
from save_files import SaveWriter, Sector
from support import (NOBODY, RETROARC, as_user, assert_indexed, assert_tiled_draws_zone, needs_root, package,
                     patched, properties, rgba, run, tiled_picture)

both_games = pytest.mark.parametrize("indy", [False, True])


@pytest.fixture
def saved(write):
    """Writes a save beside its data file."""
    def saved(game, save, indy=False, folder="game"):
        write(Writer(game, indy).build(), f"{folder}/{'DESKTOP.DAW' if indy else 'YODESK.DTA'}")
        return write(SaveWriter(save, game, indy).build(), f"{folder}/GAME.WLD")
    return saved


def cat(path, name, *options):
    return run(RETROARC, "cat", *options, path, name).stdout


def described(path, *options):
    return json.loads(cat(path, "data/save.json", *options))


def assert_can_be_played(save):
    """Plays the steps by rules of its own: a blockade guards what lies in its direction."""
    sectors = {(each["world"], each["x"], each["y"]): each for each in save["sectors"]}
    given = {tile for each in sectors.values() for tile in each["gives"]}
    held, opened = set(), set()
    ways = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}

    def reachable():
        found = [key for key, each in sectors.items() if key[0] == "dagobah" or each["type"] == "town"]
        for world, x, y in found:
            here, is_open = sectors[world, x, y], (world, x, y) in opened
            onward = [(world, x + dx, y + dy) for name, (dx, dy) in ways.items()
                      if is_open or here["type"] != f"blockade-{name}"]
            onward += [key for key, each in sectors.items() if is_open and here["type"] == "travel-start"
                       and (each["type"], each["needs"]) == ("travel-end", here["needs"])]
            found += [key for key in onward if key in sectors and key not in found]
        return found

    steps = [step for step in save["steps"] if not step["optional"]]
    for step in steps:
        key = step["world"], step["x"], step["y"]
        assert key in reachable() and set(sectors[key]["needs"]) & given <= held, step
        held.update(sectors[key]["gives"])
        opened.add(key)
    assert sectors[key]["type"] == "goal"
    assert {key for key, each in sectors.items() if each["needs"] and each["type"] != "travel-end"} <= opened
    assert [step["done"] for step in steps] == sorted((step["done"] for step in steps), reverse=True)


@both_games
def test_a_world_is_drawn_as_it_was_left(saved, mount, scratch, indy):
    game, save = sample_world()
    town = save.planet[4, 5].zone
    save.grids[town][1::3] = [TILE["gem"]] * 324
    save.grids[1] = [TILE["water"], TILE["key"], 0xFFFF] * 81
    tree = mount(saved(game, save, indy))
    assert [os.stat(tree / "images/world.png").st_size > 0, tree.counters()[0]] == [True, 0]
    palette = bytes(Image.open(tree / "zones/001.png").getpalette())
    for name, sectors, start, side in [("world", save.planet, 0, 10),
                                       ("dagobah", save.dagobah, 4, 2)][:2 - indy]:
        wanted = Image.new("P", (576 * side, 576 * side))
        for (x, y), sector in sectors.items():
            zone = game.zones[sector.zone]
            pixels = draw_zone(game.tiles, replace(zone, grid=save.grids.get(sector.zone, zone.grid)))
            wanted.paste(Image.frombytes("P", (576, 576), pixels), ((x - start) * 576, (y - start) * 576))
        assert_indexed(tree / f"images/{name}.png", wanted.size, wanted.tobytes(), palette)
    assert_indexed(tree / "zones/001.png", (288, 288), draw_zone(game.tiles, Zone(9, 9, save.grids[1])))
    assert len(os.listdir(tree / "zones")) == len(save.planet) + 1 + 4 * (not indy)
    assert os.path.exists(tree / "images/dagobah.png") != indy
    assert_tiled_draws_zone(tree / "maps", tree / "zones", f"{town:03}", scratch)
    assert tree.problems == []
    assert tree.json("manifest.json")["data_file"] == ("DESKTOP.DAW" if indy else "YODESK.DTA")
    assert b"".join((tree / entry["path"]).read_bytes() for entry in tree.json("manifest.json")["entries"]
                    ) == (scratch / "game/GAME.WLD").read_bytes()


def test_tiled_lays_out_the_world(saved, mount, scratch):
    tree = mount(saved(*sample_world()))
    shown = tiled_picture(tree / "maps/world.world", scratch, "--hide-layer", "hotspots", "--hide-layer",
                          "monsters")
    world = Image.open(tree / "images/world.png").crop((2 * 576, 2 * 576, 9 * 576, 8 * 576))
    assert Image.alpha_composite(Image.new("RGBA", shown.size, "black"), shown).tobytes() == rgba(world)


@both_games
def test_maps_have_the_saved_objects(saved, indy):
    game, save = sample_world()
    path = saved(game, save, indy)

    def objects(place):
        layers = json.loads(cat(path, f"maps/{save.planet[place].zone:03}.tmj"))["layers"]
        return layers[3]["objects"], layers[4]["objects"]
    (spot,), _ = objects((5, 7))
    assert (properties(spot)["enabled"], properties(spot)["tile"]) == (True, TILE["oar"])
    (spot, _), (crab,) = objects((4, 5))
    assert (properties(spot)["enabled"], crab["x"]) == (False, 9 * 32)


@both_games
def test_save_json(saved, indy):
    game, save = sample_world()
    found = described(saved(game, save, indy))
    assert (found["seed"], found["planet"], found["mission"]) == (4_000_000_000, None if indy else "forest",
                                                                  1)
    assert found["hero"] == {"world": "world", "x": 4, "y": 5, "zone": save.planet[4, 5].zone,
                             "cell": {"x": 9, "y": 9}, "health": 250}
    assert found["inventory"] == [{"tile": TILE[name.lower()], "name": name} for name in ("Shell", "Axe")]
    assert len(found["sectors"]) == len(save.planet) + 4 * (not indy)
    assert {"world": "world", "x": 8, "y": 5, "zone": save.planet[8, 5].zone, "type": "trade",
            "visited": False,
            "solved": False, "npc": TILE["crab"], "needs": [TILE["shell"]], "gives": [TILE["lantern"]],
            "rooms": [1]} in found["sectors"]
    assert [(each["x"], each["y"]) for each in found["sectors"] if each["solved"]] == [(3, 5),
                                                                                       (4, 4)][:2 - indy]
    assert_can_be_played(found)


def test_the_walkthrough(saved):
    text = cat(saved(*sample_world()), "walkthrough.txt")
    assert "The wand is lost.\nBring it back" in text
    steps = re.findall(r"^ ?\d+\. (.*?)(?: Look.*)?$", re.sub(r" \([^)]*\)", "", text), re.M)
    assert steps == [
        "[done] Get Shell from Robot in sector 4,4 of Dagobah.", "[done] Find Axe in sector 3,5.",
        "[NEXT] Use Axe in sector 6,5, to open the way east.",
        "[    ] Give Shell to Crab in sector 8,5, to get Lantern.", "[    ] Find Oar in sector 5,7.",
        "[    ] Use Oar in sector 3,7, to travel to sector 8,2.",
        "[    ] Use Lantern in sector 8,3, to get Gem.",
        "[    ] Find Key in sector 2,3.",
        "[    ] Use Gem and Key in sector 7,3, which is the mission's goal.",
        "[    ] Find Map in sector 4,6."]
    assert "5,7 (1 east and 2 south of the town). Look at cell 10,10 in zone" in text


def test_what_lies_behind_a_blockade_waits_for_it(saved):
    game, save = sample_world()
    save.planet[3, 5].gives, save.planet[2, 3].gives = [TILE["key"]], [TILE["axe"]]
    save.inventory, save.hero = [TILE["shell"]], (5, 5)
    found = described(saved(game, save))
    assert_can_be_played(found)
    order = [(step["x"], step["y"]) for step in found["steps"]]
    assert order.index((2, 3)) < order.index((6, 5)) < order.index((8, 5))


def test_what_the_save_does_not_tell_is_said(saved):
    game, save = sample_world()
    save.inventory = []
    assert "does not tell where to get Shell; ask in the town" in cat(saved(game, save, True),
                                                                      "walkthrough.txt")
    del save.planet[7, 5]
    lost = cat(saved(game, save), "walkthrough.txt").split("does not tell how to reach these")[1]
    assert re.findall(r"\] (\w+ \w+)", lost) == ["Use Gem", "Use Lantern", "Give Shell", "Find Map"]
    del save.planet[7, 3]
    assert "has no goal" in cat(saved(game, save), "walkthrough.txt")


def test_the_data_file_is_found_by_game_and_by_fit(write, mount, scratch):
    game, save = sample_world()
    write(SaveWriter(save, game).build(), "shelf/in/saves/a.wld")
    write(SaveWriter(save, game, indy=True).build(), "shelf/in/saves/renamed")
    write(Writer(replace(game, zones=game.zones[:9])).build(), "shelf/in/saves/YODESK.DTA")
    for name in ("MOD.DTA", "yodesk.dta"):
        write(Writer(game).build(), f"shelf/in/{name}")
    write(Writer(game, daw=True).build(), "shelf/indy")
    for source in (scratch / "shelf", package(scratch / "shelf", scratch / "shelf.zip")):
        tree = mount(source)
        assert [tree.json(f"in/saves/{name}/manifest.json")["data_file"] for name in ("a.wld", "renamed")
                ] == ["yodesk.dta", "indy"]
    assert [path.is_file() for path in sorted((mount(scratch / "shelf/in/saves").path).iterdir())
            ] == [False, True, True, True]
    lone = write(SaveWriter(save, game).build(), "lone/a.wld")
    for source in (lone, lone.parent):
        assert "needs that game's data file, YODESK.DTA" in run(RETROARC, "ls", source, status=2).stderr
    for named in ("shelf/in/MOD.DTA", "shelf.zip"):
        assert described(lone, "-o", f"game={scratch / named}")["mission"] == 1
    assert "no such file" in run(RETROARC, "ls", "-o", f"game={scratch}/shelf/indy", lone, status=2).stderr


@pytest.mark.parametrize("change, cause", [
    (lambda game: replace(game, zones=game.zones[:9]), "zone 26, which does not exist"),
    (lambda game: replace(game, tiles=game.tiles[:14]), "tile 14, which does not exist"),
    (lambda game: replace(game, zones=[game.zones[0]] * 40), "which is not 18 by 18"),
    (lambda game: replace(game, zones=[replace(zone, planet=1) for zone in game.zones]), "of another planet"),
    (lambda game: replace(game, zones=[replace(zone, type=8) for zone in game.zones]), "of another type"),
])
def test_a_save_that_does_not_fit_is_refused(saved, write, change, cause):
    game, save = sample_world()
    path = saved(game, save)
    write(Writer(change(game)).build(), "game/YODESK.DTA")
    message = run(RETROARC, "ls", path, status=2).stderr
    assert "GAME.WLD: it does not fit YODESK.DTA" in message and cause in message


@both_games
def test_a_cut_save_keeps_its_sectors(saved, indy):
    path = saved(*sample_world(), indy)
    data, whole = path.read_bytes(), described(path)
    planet = next(entry for entry in json.loads(cat(path, "manifest.json"))["entries"] if entry["name"]
                  == "world")
    end_of_sectors = planet["offset"] + (1800 if indy else 4200)
    for size in (end_of_sectors, end_of_sectors + 3000, len(data) - 40, len(data) - 1):
        path.write_bytes(data[:size])
        assert "ends in the middle" in run(RETROARC, "check", path, status=1).stdout
        found = described(path)
        assert [dict(each, rooms=0) for each in found["sectors"]] == [dict(each, rooms=0)
                                                                      for each in whole["sectors"]]
        assert found["hero"] == (whole["hero"] if size == len(data) - 1 else None)
    path.write_bytes(data[:end_of_sectors - 1])
    assert "cut short" in run(RETROARC, "ls", path, status=None).stderr


def test_a_save_that_is_cut_on_dagobah_is_damaged(saved):
    path = saved(*sample_world())
    path.write_bytes(path.read_bytes()[:33 + 4 * 42 + 30])
    assert "ends in the middle" in run(RETROARC, "check", path.parent, status=1).stdout


def test_a_folder_with_a_save_is_packed_and_compared(saved, write, scratch):
    path = saved(*sample_world())
    write(b"hello", "edits/NOTES.TXT")
    run(RETROARC, "pack", path.parent, scratch / "edits", scratch / "out")
    assert (scratch / "out/GAME.WLD").read_bytes() == path.read_bytes()
    assert run(RETROARC, "diff", path.parent, scratch / "out", status=1).stdout == "NOTES.TXT: added\n"


def test_what_was_had_and_is_gone_has_been_used(saved):
    game, save = sample_world()
    save.inventory = [TILE["axe"], TILE["map"]]
    text = cat(saved(game, save), "walkthrough.txt")
    assert "You have had Shell and no longer carry it" in text and "[done] Find Map" in text


def test_a_huge_count_on_dagobah_spares_the_planet(saved):
    path = saved(*sample_world())
    whole = described(path)
    first_count = 33 + 4 * 42 + 18
    path.write_bytes(patched(path.read_bytes(), first_count, struct.pack("<i", 2**31 - 1)))
    assert f"dagobah at offset {first_count + 4}: a count is past" in run(RETROARC, "check", path,
                                                                          status=1).stdout
    assert described(path) == whole


def test_a_room_of_another_size_is_not_drawn_from_the_save(saved, write):
    game, save = sample_world()
    save.grids[1] = [TILE["water"]] * 243
    path = saved(game, save)
    game.zones[1] = game.zones[5]
    write(Writer(game).build(), "game/YODESK.DTA")
    assert "was not saved with YODESK.DTA" in run(RETROARC, "check", path, status=1).stdout
    assert "001.png" not in run(RETROARC, "ls", path, "zones").stdout


def test_rooms_without_end(saved):
    game, save = sample_world()
    save.planet, save.dagobah = {(4, 5): Sector(save.planet[4, 5].zone, 11)}, {}
    path = saved(game, save)
    start = path.read_bytes().split(SaveWriter(save, game).room(1))[0]
    path.write_bytes(start + struct.pack("<h3iHhI2h", 1, 0, 0, 1, 1, 1, 9, 0, 0) * 100_000)
    assert "without end" in run(RETROARC, "check", path, status=1).stdout


def test_a_changed_data_file_fails_the_save(saved, mount, scratch):
    tree = mount(saved(*sample_world()))
    (tree / "zones/003.png").read_bytes()
    data_file = scratch / "game/YODESK.DTA"
    data_file.write_bytes(bytes(data_file.stat().st_size + 1))
    with pytest.raises(OSError):
        (tree / "zones/004.png").read_bytes()


@needs_root
@pytest.mark.parametrize("private", ["", "GAME.WLD", "YODESK.DTA"])
@pytest.mark.parametrize("how", ["named", "in a folder", "option"])
def test_it_is_as_private_as_either_file(saved, mount, private, how):
    path = saved(*sample_world())
    if private:
        (path.parent / private).chmod(0o600)
    options = [f"game={path.parent / 'YODESK.DTA'}"] * (how == "option")
    top = mount(path.parent, "allow_other") / "GAME.WLD" if how == "in a folder" else mount(
        path, "allow_other", *options).path
    for command, name in (("ls", ""), ("cat", "walkthrough.txt"), ("head", "-c0 zones/003.png")):
        words = [*name.split()[:-1], top / (name.split() or [""])[-1]]
        assert (run(*as_user(NOBODY), command, *words, status=None).returncode != 0) == bool(private)


@pytest.mark.parametrize("name", ["endor", "wandering", "y-wing"])
def test_real_saves(corpus, name):
    path, option = corpus / f"saves/{name}.wld", ("-o", f"game={corpus / 'YodaDemo.dta'}")
    assert "intact" in run(RETROARC, "check", *option, path).stdout
    assert_can_be_played(described(path, *option))
    text = cat(path, "walkthrough.txt", *option)
    assert text.count("[NEXT]") == 1 and "does not tell" not in text
