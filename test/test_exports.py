"""Animations, tables, scripts as JSON and the translators' template."""

import gettext
import hashlib
import json
import os
import re

import pytest
from PIL import Image, ImageSequence

import generated
from adventure_files import NONE, Action, Character, Monster, Step, Tile, Writer
from sample_game import ID, sample_game
from support import (assert_atlas_cuts_frames, assert_indexed, files_below, properties, read_gpl, rgba, run,
                     tiled_picture)

both_games = pytest.mark.parametrize("daw", [False, True], ids=["dta", "daw"])


def frames_of(path):
    with Image.open(path) as image:
        assert image.is_animated and image.info["loop"] == 0 and path.stat().st_size == len(path.read_bytes())
        return [(frame.tobytes(), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]


@pytest.mark.parametrize("option", ["nocompress", "compress"])
def test_walks_attacks_loops_and_turns(mount, rng, option):
    game = generated.game(rng, tiles=24, zones=1, characters=1)
    game.tiles = [Tile(1, bytes([0] + [16 + number] * 1023)) for number in range(24)]
    game.characters = [
        Character(b"Hero", 1, range(24)),
        Character(b"Guard", 2, range(8)),
        Character(b"Fan", 2, range(8), movement=12),
        Character(b"Whip", 4, [NONE] * 8 + [*range(8, 24)]),
        Character(b"Gun", 4, [0] * 8 + [8] + [NONE] * 7 + [16]),
        Character(b"Shot", 4, range(8))
    ]
    tree, tile = mount(Writer(game).build(), option), [each.pixels for each in game.tiles]
    assert [name for name in files_below(tree / "animations") if not name.startswith("000")] == [
        "001-Guard/turn.png", "002-Fan/loop.png",
        *(f"003-Whip/attack-{way}.png" for way in ("down", "left", "right", "up")), "004-Gun/attack-up.png"]

    def beside(left, right):
        return b"".join(tile[left][row:row + 32] + tile[right][row:row + 32] for row in range(0, 1024, 32))
    for name, frames, duration in [
            ("000-Hero/walk-left", [tile[3], tile[11], tile[3], tile[19]], 140),
            ("001-Guard/turn", [tile[number] for number in (1, 4, 3, 2, 0, 5, 6, 7)], 420),
            ("002-Fan/loop", tile[:6], 140), ("004-Gun/attack-up", [tile[8], tile[16]], 140),
            ("003-Whip/attack-up", [tile[10] + tile[8], tile[18] + tile[16]], 140),
            ("003-Whip/attack-down", [tile[9] + tile[12], tile[17] + tile[20]], 140),
            ("003-Whip/attack-left", [beside(13, 11), beside(21, 19)], 140),
            ("003-Whip/attack-right", [beside(14, 15), beside(22, 23)], 140)]:
        assert frames_of(tree / f"animations/{name}.png") == [(frame, duration) for frame in frames], name
    assert tree.json("sprites/003-Whip.json")["animations"]["reach-up"] == [
        "attack1-reach-up.png", "attack2-reach-up.png"
    ]


@pytest.mark.parametrize("daw, indices, ticks", [
    (False, [0x0A], 6), (False, [0xE5, 0x20], 18), (False, [0xE1, 0xE7, 0xF0], 90), (True, [0xEE, 0xA3], 24)])
def test_a_cycling_tile_shows_the_palette_as_the_game_turns_it(mount, daw, indices, ticks):
    game = sample_game()
    game.tiles = [Tile(2, bytes([0x20]) * 1024), Tile(2, bytes(indices * 1024)[:1024])]
    game.characters, game.zones = [], []
    tree = mount(Writer(game, daw).build())
    assert files_below(tree / "animations") == ["tiles/0001.png"]
    cycles = tree.json("data/cycles.json")
    assert (cycles["period_ticks"], cycles["tick_source"]) == ((360, "retroarc") if daw else (180, "game"))
    shown = [
        frame for frame, duration in frames_of(tree / "animations/tiles/0001.png")
        for _ in range(int(duration) // 140)
    ]
    assert len(shown) == ticks

    at_rest = list(range(256))  # for each index, where its present colour rests
    for tick, frame in enumerate(shown, 1):
        assert frame == game.tiles[1].pixels.translate(bytes(at_rest))
        for each in (each for each in cycles["ranges"] if tick % each["ticks_per_step"] == 0):
            part, cut = at_rest[each["first"]:each["last"] + 1], -1 if each["direction"] == "up" else 1
            at_rest[each["first"]:each["last"] + 1] = part[cut:] + part[:cut]
    assert_indexed(tree / "animations/tiles/0001.png", (32, 32), shown[0],
                   read_gpl(tree / "palettes/game.gpl"))


def test_sheets_by_kind(mount, sample_dta):
    tree = mount(sample_dta)
    for kind in ("character", "floor", "item", "object", "roof", "weapon"):
        assert_atlas_cuts_frames(tree / "tiles-by-kind" / kind)


@both_games
def test_maps_say_what_tiles_do_and_show_their_objects(mount, scratch, daw):
    game = sample_game()
    game.zones[2].hotspots = [(9, 0, 0, 1)]
    game.tiles[ID["wall"]].flags |= 8
    game.tiles[ID["boards"]].flags |= 1 << 16
    game.zones[1].monsters, game.zones[1].tile_lists = [Monster(1, 6, 2)], ([9, 10], [], [], [12])
    game.zones[1].hotspots = [(10, 5, 8, NONE), (6, 1, 1, ID["spark"])]
    tree = mount(Writer(game, daw).build())
    room = tree.json("maps/001.tmj")
    described = {tile["id"]: properties(tile) for tile in room["tilesets"][0]["tiles"]}
    assert set(described) == {ID[name] for name in ("boards", "wall", "door", "key", "wand", "spark", "crab")}
    assert described[ID["wall"]] == {"name": "Wall", "blocks": True, "pushable": True, "doorway": False}
    assert described[ID["boards"]] == {"name": "Boards", "blocks": False, "pushable": False, "doorway": True}
    door = properties(room["layers"][3]["objects"][0])
    assert described[ID["crab"]]["blocks"] and door["zone_ids"] == "0,2"
    assert (door["zone"], door["map"], properties(room)["required_items_ids"]) == (0, "000.tmj", "9,10")

    drawn = tiled_picture(tree / "maps/001.tmj", scratch, "--show-layer", "hotspots", "--show-layer",
                          "monsters")
    for name, x, y in (("crab", 6, 2), ("spark", 1, 1)):
        assert rgba(drawn.crop(
            (x * 32, y * 32, x * 32 + 32, y * 32 + 32))) == rgba(tree / f"tiles/{ID[name]:04}.png")


@both_games
def test_zones_scripts_and_usage_as_json(mount, daw):
    game = sample_game()
    standing_on, change_zone, speak, enable_monster = (1, 0x22, 5, 0x16) if daw else (4, 0x21, 4, 0x17)
    game.zones[0].actions = []
    game.zones[2].actions = [
        Action([Step(standing_on, [4, 8, ID["sand"]])], [
            Step(change_zone, [1, 2, 3]),
            Step(speak, text=b'"\xa2"\r\n\xe9'),
            Step(enable_monster, [0]),
            Step(0x99, range(5))
        ])
    ]
    game.tiles.append(Tile(2, bytes(1024)))
    tree = mount(Writer(game, daw).build())
    assert tree.json("data/scripts/002.json") == {
        "zone":
        2,
        "actions": [{
            "when": [{
                "op": "standing_on",
                "x": 4,
                "y": 8,
                "tile": 1
            }],
            "do": [{
                "op": "change_zone",
                "zone": 1,
                "x": 2,
                "y": 3
            }, {
                "op": "speak_hero",
                "text": '"{required item}"\né'
            }, {
                "op": "enable_monster",
                "monster": 0
            }, {
                "op": "unknown",
                "opcode": 153,
                "arguments": [0, 1, 2, 3, 4]
            }]
        }]
    }

    island, house, orchard = tree.json("data/zones.json")
    assert island == {
        "id": 0,
        "type": "title",
        "type_id": 9,
        **({
            "name": None
        } if daw else {
               "planet": "forest"
           }), "width": 9,
        "height": 9,
        "exits": [{
            "x": 5,
            "y": 3,
            "type": "door-in",
            "zone": 1
        }],
        "entered_from": [],
        "required_items": [9],
        "goal_items": [],
        "provided_items": [],
        "npcs": []
    }
    assert (house["exits"], house["entered_from"]) == ([{
        "x": 5,
        "y": 8,
        "type": "door-out",
        "zone": 0
    }], [0, 2])
    assert orchard["exits"] == [{"x": 4, "y": 8, "type": "script", "zone": 1, "action": 0}]

    usage = tree.json("data/usage.json")
    assert usage["tiles"][ID["key"]] == {
        "id": 9,
        "zones": [0, 1] if daw else [0, 1, 2],
        "scripts": [],
        "characters": [],
        "puzzles": [0],
        "unreferenced": False
    }
    assert (usage["tiles"][ID["sand"]]["scripts"], usage["tiles"][ID["spark"]]["characters"]) == ([2], [2])
    assert [tile["id"] for tile in usage["tiles"] if tile["unreferenced"]] == [14]
    assert usage["sounds"] == [{"id": 0, "scripts": [], "characters": [2], "unreferenced": False}]
    assert [(each["zones"], each["scripts"], each["characters"]) for each in usage["characters"]] == [
        ([], [], []), ([0, 2], [2], []), ([], [], [0])]


@both_games
def test_gettext_takes_the_template(mount, scratch, daw):
    game = sample_game()
    game.zones[0].actions = [
        Action([Step(0)], [Step(8), Step(5 if daw else 4, text=b'"\xa2"\\\r\n\xe9\4\r\n')])
    ] * 2
    template = mount(Writer(game, daw).build()) / "text/game.pot"
    run("msgfmt", "--check", "-o", scratch / "empty.mo", template)
    run("msgfmt", "--check", "-o", scratch / "same.mo", "-", input=run("msgen", template).stdout)
    with (scratch / "same.mo").open("rb") as file:
        entries = dict(key.split("\4") for key in gettext.GNUTranslations(file)._catalog if key)
    assert entries == {f"zone 0 action {number} step 1": '"{required item}"\\\né\x1a\n'
                       for number in (0, 1)} | {
                           "puzzle 0 request": "Have you seen my key?",
                           "puzzle 0 thanks": "Thanks!"
                       } | {f"tile {number}": tile.name.decode()
                            for number, tile in enumerate(game.tiles)}
    assert f"#. Tile 9: its name. At most {15 if daw else 23} bytes" in template.read_text()


@pytest.mark.plain_build
def test_the_manifests_checksum_is_not_computed_for_a_listing(mount, gfx):
    tree = mount(gfx)
    run("ls", "-l", tree.path)
    assert tree.bytes_read < len(gfx) / 10
    assert (tree.json("manifest.json")["sha256"],
            tree.json("manifest.json")["notes"]) == (hashlib.sha256(gfx).hexdigest(), [])


def test_every_animation_of_the_demo_starts_with_its_still(corpus, mount):
    tree = mount(corpus / "YodaDemo.dta")
    assert len(os.listdir(tree / "animations/tiles")) == 293
    for name in files_below(tree / "animations"):
        folder, _, move = name.removesuffix(".png").partition("/")
        assert len(frames_of(tree / "animations" / name)) > 1
        first = Image.open(tree / "animations" / name)
        if folder == "tiles":
            assert rgba(first) == rgba(tree / name)
            continue
        corner = (first.width - 32) * (move == "attack-left"), (first.height - 32) * (move == "attack-up")
        still = tree / "sprites" / folder / tree.json(f"sprites/{folder}.json")["animations"][move][0]
        assert rgba(first.crop((*corner, corner[0] + 32, corner[1] + 32))) == rgba(still), name


def test_the_demos_json_scripts_say_what_its_text_scripts_do(corpus, mount, scratch):
    tree, actions = mount(corpus / "YodaDemo.dta"), 0
    for path in (tree / "data/scripts").iterdir():
        script = json.loads(path.read_text())["actions"]
        actions += len(script)
        lines = re.findall(r"^    (\w.*)", (tree / f"scripts/{path.stem}.txt").read_text(), re.M)
        assert [[step.pop("op"), *(f"{key}={value}" for key, value in step.items() if key != "text")]
                for action in script for step in action["when"] + action["do"]] == [
            [line.split()[0], *re.findall(r"\w+=-?\d+", line)] for line in lines]
    assert actions == 8535
    assert "438" in tree.json("manifest.json")["notes"][0]
    figures = {int(frame["filename"][:4]) for frame in tree.json("tiles-by-kind/character.json")["frames"]}
    assert figures == {tile["id"] for tile in tree.json("data/tiles.json") if tile["flag_bits"] & 256}
    run("msgfmt", "--check", "-o", scratch / "demo.mo", tree / "text/game.pot")
