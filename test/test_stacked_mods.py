"""One mod after another, and the slips of a modder in a hurry."""

import io
import json
import shutil

import pytest
from PIL import Image

from adventure_files import NONE, Writer
from modding import Mod, set_property
from sample_game import ID, sample_game
from support import RETROARC, rgba, run


def shown(path, name):
    return run(RETROARC, "cat", path, name, text=False).stdout


def edit_json(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


def stack(mod, first, second, status=0):
    """Each edits a whole copy of its own. Returns the result and the second pack's messages."""
    original = mod.original
    for number, change in enumerate((first, second)):
        copy = shutil.copytree(mod.copy, mod.edits / str(number))
        change(copy)
        result = run(RETROARC, "pack", original, copy, mod.edits / f"{number}.dta", status=status * number)
        original = mod.edits / f"{number}.dta"
    return original, result.stderr


def paint(tile):
    def paint(copy):
        sheet = Image.open(copy / "maps/tileset.png").convert("RGBA")
        columns = sheet.width // 32
        grown = Image.new("RGBA", (sheet.width, max(sheet.height, tile // columns * 32 + 32)))
        grown.paste(sheet)
        grown.paste(Image.open(copy / f"tiles/{ID['water']:04}.png"),
                    (tile % columns * 32, tile // columns * 32))
        grown.save(copy / "maps/tileset.png")
    return paint


def test_two_mods_change_one_record(mod):
    result, _ = stack(mod, *(lambda copy, change=change: edit_json(copy / "data/characters.json",
                                                                   lambda rows: rows[1].update(change))
                             for change in ({"damage": 70}, {"health": 80})))
    crab = json.loads(shown(result, "data/characters.json"))[1]
    assert (crab["damage"], crab["health"]) == (70, 80)


@pytest.mark.parametrize("first", [0, len(ID)])
def test_two_mods_paint_in_the_tileset(mod, first):
    result, _ = stack(mod, paint(first), paint(1))
    assert {rgba(io.BytesIO(shown(result, f"tiles/{tile:04}.png"))) for tile in (first, 1)} == {
        rgba(mod.copy / f"tiles/{ID['water']:04}.png")}


def dot(path, place):
    def dot(copy):
        picture = Image.open(copy / path).convert("RGBA")
        picture.putpixel(place, (255, 255, 255, 255))
        picture.save(copy / path)
    return dot


@pytest.mark.parametrize("second,is_told", [(dot("tiles/0001.png", (9, 9)), True),
                                            (dot("tiles/0000.png", (9, 9)), False),
                                            (dot("maps/tileset.png", (41, 9)), True),
                                            (dot("maps/tileset.png", (9, 9)), False)])
def test_a_picture_that_covers_another_mods_is_named(mod, second, is_told):
    _, message = stack(mod, dot("tiles/0001.png", (5, 5)), second)
    assert ("takes the place of the original's own" in message) == is_told


def test_two_mods_cannot_add_one_number(mod):
    _, message = stack(mod, *(lambda copy, name=name: edit_json(copy / "data/sounds.json",
                                                                lambda rows: rows.append({"id": 1,
                                                                                          "name": name}))
                              for name in ("a.wav", "b.wav")), status=2)
    assert "has one of that number already; the next free one is 2" in message


@pytest.mark.parametrize("second, is_told", [("000", True), ("001", False)])
def test_a_script_that_replaces_another_mods_is_named(mod, second, is_told):
    def add(zone, count):
        def change(copy):
            with (copy / f"scripts/{zone}.txt").open("a") as script:
                script.write(f"action\nwhen\ndo\n(soon) wait n={count}\n")
        return change
    result, message = stack(mod, add("000", 1), add(second, 2))
    assert ("takes the place of the original's own" in message) == is_told
    assert b"wait n=2" in shown(result, f"scripts/{second}.txt")


def test_a_comment_hides_no_step(mod):
    mod.path("scripts/001.txt").write_text("action\nwhen\ndo\nwait n=1 (pause) disable_action (once)\n")
    assert "line 4" in mod.refusal()


def test_a_copied_room_keeps_what_its_objects_mean(write):
    game = sample_game()
    game.zones[0].hotspots = [(11, 1, 1, NONE), (13, 2, 2, NONE)]
    mod = Mod(write(Writer(game).build(), "YODESK.DTA"))
    data, layers = mod.map(0)
    del layers["hotspots"]["objects"][0]
    layers["monsters"]["objects"][0]["x"] += 32
    mod.save_map(3, data)
    mod.path("scripts/003.txt").write_text("action\nwhen\ndo\ndisable_hotspot hotspot=1\n")
    mod.pack()
    assert b"hotspot=0" in shown(mod.out, "scripts/003.txt")
    assert json.loads(shown(mod.out, "maps/003.tmj"))["layers"][1]["data"][6 * 9 + 2:][:2] == [0, ID["crab"]
                                                                                               + 1]


def test_a_new_item_is_as_transparent_as_its_picture(mod):
    shutil.copy(mod.copy / f"tiles/{ID['key']:04}.png", mod.path(f"tiles/{len(ID):04}.png"))
    mod.table("tiles", {"id": len(ID), "name": "Spare", "kind": "item"})
    mod.pack()
    assert json.loads(shown(mod.out, "data/tiles.json"))[-1]["flags"] == ["transparent", "item"]


def test_the_code_page_is_named_once(mod):
    mod.table("tiles", *({"id": number, "name": "Ключ"} for number in range(3)))
    assert mod.refusal().count("-o encoding=cp1251") == 1


def test_contradictions_and_losses_are_refused(mod):
    data, layers = mod.map(2)
    spot = {"id": 9, "type": "teleporter", "x": 0, "y": 0, "width": 32, "height": 32, "properties": []}
    set_property(spot, "type_id", 6)
    layers["hotspots"]["objects"].append(spot)
    mod.save_map(2, data)
    mod.table("characters", {"id": 0, "health": None})
    mod.table("sounds", {"id": 1})
    message = mod.refusal()
    assert all(cause in message
               for cause in ("'type_id' means 'item'", "'health' can be null", "needs a 'name'"))


def test_edits_one_level_too_high_are_not_loose_files(sample_dta, write, scratch):
    write(sample_dta.read_bytes(), "game/YODESK.DTA")
    write(b"words", "edits/YODESK.DTA/sounds/beep.wav")
    write(b"action", "edits/scripts/001.txt")
    message = run(RETROARC, "pack", scratch / "game", scratch / "edits", scratch / "out", status=2).stderr
    assert "001.txt: it belongs in the folder" in message and "beep.wav: it is not a WAV file" in message
