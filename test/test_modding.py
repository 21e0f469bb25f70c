"""Scripts, tables, new records and whole folders. Results are compared with what the builders write."""

import json
import os
import shutil

import pytest
from PIL import Image

import samples
from adventure_files import FLOOR, ITEM, NONE, TRANSPARENT, Action, Monster, Step, Tile, Writer, Zone
from modding import Mod, set_property
from sample_game import ID, sample_game
from support import RECORD, RETROARC, contents, package, run
from zombie_files import sb0

WHITE = b"\xff" * 1024


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def differences(game, packed, write, daw=False):
    return run(RETROARC, "diff", write(Writer(game, daw).build(), "old"), write(packed), status=None).stdout


@pytest.mark.parametrize("daw", [False, True])
def test_the_tutorials_eight_steps(write, scratch, daw):
    game = sample_game()
    new_tile = len(game.tiles)
    original = write(Writer(game, daw).build(), "game/GAME.DAT").parent
    write(samples.beep(), "game/SFX/BEEP.WAV")
    run(RETROARC, "extract", original, scratch / "mod")
    mod = scratch / "mod/GAME.DAT"

    Image.new("RGB", (32, 32), "white").save(mod / "tiles/0000.png")
    game.tiles[0].pixels = WHITE
    Image.new("RGB", (32, 32), "white").save(mod / f"tiles/{new_tile:04}.png")
    game.tiles.append(Tile(FLOOR, WHITE))

    room = json.loads((mod / "maps/001.tmj").read_text())
    room["layers"][0]["data"][40], room["layers"][1]["data"][41] = new_tile + 1, ID["robot"] + 1
    (mod / "maps/003.tmj").write_text(json.dumps(room))
    grid = list(game.zones[1].grid)
    grid[40 * 3], grid[41 * 3 + 1] = new_tile, ID["robot"]
    speak, give = (0x1C, 0x1D) if daw else (5, 0x1C)
    game.zones.append(Zone(9, 9, grid, type=8, hotspots=game.zones[1].hotspots, actions=[Action(
        [Step(2, [5, 4, ID["robot"]])],
        [Step(speak, [5, 4], b"Take it,\r\nfri\xe9nd."), Step(give, [ID["key"]])])]))
    outside = json.loads((mod / "maps/002.tmj").read_text())
    outside["layers"][3]["objects"].append({
        "id": 9, "type": "door-in", "x": 32, "y": 64, "width": 32, "height": 32,
        "properties": [{"name": "zone", "type": "int", "value": 3}]})
    (mod / "maps/002.tmj").write_text(json.dumps(outside))
    game.zones[2].hotspots = [(9, 1, 2, 3)]
    (mod / "scripts/003.txt").write_text(
        f"action\n when\n  bump x=5 y=4 tile={ID['robot']} (a (new) friend)\n do\n  speak_at y=4 x=5\n"
        f"  > Take it,\n  > friénd.\n  (once would be enough)\n  add_item item={ID['key']}\n")

    edit(mod / "data/characters.json", '"damage": 4', '"damage": 40')
    edit(mod / "data/characters.json", '"health": 6', '"health": 60')
    game.characters[2].damage, game.characters[1].health = 40, 60
    edit(mod / "data/tiles.json", '"Key"', '"Latchkey"')
    game.tiles[ID["key"]].name = b"Latchkey"
    (mod / "sounds/beep.wav").write_bytes(b"RIFF new")

    run(RETROARC, "pack", original, scratch / "mod", scratch / "out")
    result = contents(scratch / "out")
    assert result.keys() == {"GAME.DAT", "SFX/BEEP.WAV"} and result["SFX/BEEP.WAV"] == b"RIFF new"
    assert differences(game, result["GAME.DAT"], write, daw) == ""
    assert differences(sample_game(), result["GAME.DAT"], write, daw).count("\n") == 8


@pytest.mark.parametrize("codec, newline", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_script_keeps_the_bytes_of_what_was_not_edited(write, codec, newline):
    game = sample_game()
    odd = Action([Step(99, [1, 2, 3, 4, 5])], [Step(4, text=b"Ends in a space \r\n\x07\x81\nand odd")])
    game.zones[0].actions = [*game.zones[0].actions, odd, Action([], [Step(9, [3]), Step(9, [4])])]
    mod = Mod(write(Writer(game, stale=True).build()))
    text = (mod.copy / "scripts/000.txt").read_text().replace("(beep.wav)", "(other)").replace(" \n", "\n")
    mod.path("scripts/000.txt").write_bytes(text.replace("\n", newline).encode(codec))
    assert mod.pack() == mod.original.read_bytes()
    mod.path("scripts/000.txt").write_text(text.replace("n=4", "n=5"))
    game.zones[0].actions[2].instructions[1] = Step(9, [5, 0, 0, 0, 0])
    assert mod.pack() == Writer(game, stale=True).build()


def test_an_actions_name_follows_it(write):
    game = sample_game()
    game.zones[0].actions = [Action([], [Step(6, [number])], b"Wait %d" % number) for number in range(3)]
    mod = Mod(write(Writer(game, daw=True).build()))
    mod.path("scripts/000.txt").write_text("action 2\n do\n wait n=7\naction 0\n do\n wait n=0\n")
    script = run(RETROARC, "cat", write(mod.pack()), "scripts/000.txt").stdout
    assert "action 0 (Wait 2)\n  do\n    wait n=7" in script and "action 1 (Wait 0)" in script


@pytest.mark.parametrize("line, cause", [
    ("jump", "no instruction 'jump'"), ("enter", "belongs under 'when'"), ("wait", "wait n=NUMBER"),
    ("wait n=1 x=2", "wait n=NUMBER"), ("wait n=99999", "whole number"), ("when", "one 'when'"),
    ("add_item item=999", "tile 999"), ("play_sound sound=1", "sound 1"), ("place_hero x=9 y=0", "outside"),
    ("enable_hotspot hotspot=1", "hotspot 1"), ("change_zone zone=3 x=1 y=1", "zone 3"),
    ("speak_hero", "needs its words"), ("speak_hero\n> " + "a" * 2048, "at most 2047"),
    ("speak_hero\n> {reward item}{reward item}", "twice"), ("speak_hero\n> Я", "code page"),
    ("wait n=1\n> Hello", "speaks no words")], ids=lambda value: value[:20])
def test_a_scripts_mistake_is_given_by_line(mod, line, cause):
    mod.path("scripts/000.txt").write_text(f"action\n  do\n    {line}\n")
    (message, _) = mod.refusal().splitlines()
    assert "scripts/000.txt: line 3: " in message and cause in message


@pytest.mark.parametrize("change", [{"kind": "item"}, {"flags": ["item"]}, {"flag_bits": ITEM},
                                    {"flags": ["item"], "flag_bits": ITEM}])
def test_a_name_or_its_number_may_be_edited(mod, change):
    mod.table("tiles", json.loads((mod.copy / "data/tiles.json").read_text())[0] | change)
    mod.table("characters", {"id": 1, "movement": "flee", "weapon": {"name": "Wand"}})
    mod.table("puzzles", {"id": 0, "type_id": 1, "items": [{"name": "Wand"}], "texts": {"offer": "a\nb"}})
    game = sample_game()
    game.tiles[0].flags, game.characters[1].movement, game.characters[1].reference = ITEM, 11, 2
    puzzle = game.puzzles[0]
    puzzle.type, puzzle.items, puzzle.texts[2] = 1, (ID["wand"], 0), b"a\r\nb"
    assert mod.pack() == Writer(game).build()


@pytest.mark.parametrize("table, row, cause", [
    ("tiles", {"id": 0, "flags": ["item"], "flag_bits": 4}, "change both"),
    ("tiles", {"id": 0, "flags": ["floor", "keycard"]}, "of its kind"),
    ("tiles", {"id": 0, "name": "x" * 24}, "at most 23"), ("tiles", {"id": 99}, "next free number"),
    ("tiles", {"id": 0, "Name": "x"}, "no place for its 'Name'"),
    ("characters", {"id": 1, "kind": "hero", "kind_id": 4}, "change both"),
    ("characters", {"id": 1, "kind": "boss"}, "one of: hero, enemy, weapon"),
    ("characters", {"id": 1, "kind": "weapon"}, "which is a weapon"),
    ("characters", {"id": 1, "weapon": {"id": 0}}, "not a weapon"),
    ("characters", {"id": 1, "weapon": {"id": 0, "name": "Wand"}}, "not called 'Wand'"),
    ("characters", {"id": 1, "health": 1.5}, "whole number"), ("characters", {"id": 3}, "no 'frames'"),
    ("characters", {"id": 1, "frames": [{"name": "stand-down", "tile": 999}]}, "tile 999"),
    ("puzzles", {"id": 0, "items": [{"tile": 999}]}, "tile 999"),
    ("sounds", {"id": 64, "name": "a.wav"}, "only 64 sounds"), ("sounds", {"name": "a.wav"}, "no 'id'")])
def test_a_record_that_the_game_could_not_use_is_refused(mod, table, row, cause):
    mod.table(table, row)
    assert cause in mod.refusal()


def test_a_record_cannot_be_removed(mod):
    mod.table("tiles", *json.loads((mod.copy / "data/tiles.json").read_text())[1:])
    assert "none can be removed" in mod.refusal()


def test_a_maps_own_properties_pack(mod):
    data, _ = mod.map(0)
    for name, value in (("type", "room"), ("planet_id", 2), ("npcs", "1 (Sand), 2"),
                        ("required_items_ids", "3")):
        set_property(data, name, value)
    mod.save_map(0, data)
    game = sample_game()
    game.zones[0].type, game.zones[0].planet, game.zones[0].tile_lists = 8, 2, ([3], [], [], [1, 2])
    assert mod.pack() == Writer(game).build()
    set_property(data, "type_id", 1)
    mod.save_map(0, data)
    os.unlink(mod.out)
    assert "change both" in mod.refusal()


def test_only_what_an_edit_breaks_is_refused(write):
    game = sample_game()
    game.zones[1].actions, game.zones[1].monsters = [Action([], [Step(0x15, [7])])], [Monster(2, 30, 30)]
    mod = Mod(write(Writer(game).build()))
    data, layers = mod.map(1)
    data["layers"][0]["data"][0] = 3
    mod.save_map(1, data)
    assert mod.pack() != mod.original.read_bytes()
    del layers["hotspots"]["objects"][0]
    mod.save_map(1, data)
    os.unlink(mod.out)
    assert "maps/000.tmj: the door-in hotspot at 5,3 leads to zone 1, which has no door-out" in mod.refusal()


def test_a_patrol_takes_its_route_along_and_a_deleted_monster_its_twin(write):
    game = sample_game()
    game.zones[2].monsters = [Monster(1, 5, 5, waypoints=(5, 5, 6, 5, 6, 6, 5, 6))]
    mod = Mod(write(Writer(game).build()))
    (island, on_island), (orchard, in_orchard) = mod.map(0), mod.map(2)
    on_island["monsters"]["objects"].clear()
    in_orchard["monsters"]["objects"][0]["x"] -= 64
    mod.save_map(0, island)
    mod.save_map(2, orchard)
    game.zones[0].monsters, game.zones[0].grid[(6 * 9 + 2) * 3 + 1] = [], NONE
    game.zones[2].monsters = [Monster(1, 3, 5, waypoints=(3, 5, 4, 5, 4, 6, 3, 6))]
    assert mod.pack() == Writer(game).build()


def test_an_object_may_come_from_a_template(mod):
    data, layers = mod.map(2)
    layers["hotspots"]["objects"].append({"id": 9, "template": "door.tj", "x": 32, "y": 64})
    mod.path("maps/door.tj").write_text(json.dumps({"object": {
        "type": "door-in", "width": 32, "height": 32, "properties": [{"name": "zone", "value": 1}]}}))
    mod.path("maps/all.world").write_text("{}")
    mod.save_map(2, data)
    game = sample_game()
    game.zones[2].hotspots = [(9, 1, 2, 1)]
    assert mod.pack() == Writer(game).build()


def test_the_tileset_repaints_and_adds_tiles(mod):
    game, old = sample_game(), Image.open(mod.copy / "maps/tileset.png").convert("RGBA")
    sheet, columns = Image.new("RGBA", (old.width, old.height + 32)), old.width // 32
    sheet.paste(old)
    row, column = divmod(len(game.tiles), columns)
    sheet.paste("white", (32, 0, 64, 32))
    sheet.paste("white", (column * 32, row * 32, column * 32 + 32, row * 32 + 16))
    sheet.save(mod.path("maps/tileset.png"))
    game.tiles[1].pixels = WHITE
    game.tiles.append(Tile(4 | TRANSPARENT, WHITE[:512] + bytes(512)))
    assert mod.pack() == Writer(game).build()
    Image.new("RGB", (32, 32), "black").save(mod.path("tiles/0001.png"))
    os.unlink(mod.out)
    assert "it disagrees with maps/tileset.png" in mod.refusal()


def test_a_sprites_sheet_repaints_its_frames(sample_sb0, mount):
    mod = Mod(sample_sb0)
    sheet = Image.open(mod.copy / "sprites/SLIME.png")
    frame = json.loads((mod.copy / "sprites/SLIME.json").read_text())["frames"][2]["frame"]
    sheet.putpixel((frame["x"], frame["y"]), 255)
    sheet.save(mod.path("sprites/SLIME.png"))
    assert Image.open(mount(mod.pack()) / "sprites/SLIME/002.png").getpixel((0, 0)) == 255


def test_two_mods_do_not_undo_each_other(mod, scratch):
    shutil.copytree(mod.copy, scratch / "second")
    Image.new("RGB", (32, 32), "white").save(mod.copy / "tiles/0000.png")
    edit(mod.copy / "data/characters.json", '"damage": 4', '"damage": 40')
    edit(scratch / "second/data/characters.json", '"health": 6', '"health": 60')
    mod.original.write_bytes(mod.pack(edits=mod.copy))
    game = sample_game()
    game.tiles[0].pixels, game.characters[2].damage, game.characters[1].health = WHITE, 40, 60
    assert mod.pack(edits=scratch / "second") == Writer(game).build()
    assert len(mod.warned.splitlines()) == 1 and "made from another file" in mod.warned
    os.unlink(scratch / "second" / RECORD)
    result = run(RETROARC, "pack", "-n", mod.original, scratch / "second", mod.out, status=2)
    (line,) = result.stderr.splitlines()
    assert "a copy of another file" in line


def test_extract_writes_a_tile_under_each_name_apart(mod):
    assert (mod.copy / "tiles/0000.png").stat().st_nlink == 1


def test_a_download_becomes_a_folder_whole_or_not_at_all(write, scratch):
    for name in ("GFX", "SFX", "LOCAL"):
        folder = write(sb0([("A.TXT", name.encode())]), f"files/ZW/{name}.SB0").parents[1]
    write(b"Mine", "files/index.html")
    original, edits, out = package(folder, scratch / "P.zip"), scratch / "edits", scratch / "out"
    for name in ("ZW/GFX.SB0/raw/A.TXT", "zw/sfx.sb0/raw/A.TXT", "ZW/NEW/READ.ME"):
        write(b"new", f"edits/{name}")
    bad = write(b"?", "edits/ZW/LOCAL.SB0/raw/MUCH-TOO-LONG.NAME")
    run(RETROARC, "pack", original, edits, out, status=2)
    assert sorted(os.listdir(scratch)) == ["P.zip", "edits", "files"]
    bad.unlink()
    run(RETROARC, "pack", original, edits, out)
    new = sb0([("A.TXT", b"new")])
    assert contents(out) == contents(folder) | {"ZW/GFX.SB0": new, "ZW/SFX.SB0": new,
                                                "ZW/NEW/READ.ME": b"new"}
    run(RETROARC, "pack", "--force", original, edits, out)
    write(b"saved", "out/ZW/GAME1.SAV")
    assert "GAME1.SAV would be lost" in run(RETROARC, "pack", "-f", original, edits, out, status=2).stderr
    assert sorted(os.listdir(scratch)) == ["P.zip", "edits", "files", "out"]
    assert "overlaps" in run(RETROARC, "pack", folder, edits, folder / "out", status=2).stderr


def test_a_translation_gets_its_advice_once(mod):
    mod.path("fr.po").write_text('msgctxt "tile 0"\nmsgid "Grass"\nmsgstr ""\n\n'
                                 '#, fuzzy\nmsgctxt "tile 1"\nmsgid "Sand"\nmsgstr "Sable"\n')
    assert "belongs in text/" in mod.refusal()
    mod.path("fr.po").rename(mod.path("text/fr.po"))
    assert mod.pack() == mod.original.read_bytes() and "1 fuzzy and 1 untranslated" in mod.warned
