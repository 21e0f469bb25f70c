"""DTA and DAW files, built from one model."""

import os
import zlib

import pytest

import generated
from adventure_files import (NONE, Action, Character, Monster, Puzzle, Step, Tile, Writer, Zone,
                             draw_zone, words)
from sample_game import ID, sample_game
from support import (MOUNT, assert_atlas_cuts_frames, assert_indexed, assert_tiled_draws_zone,
                     contents, properties, read_gpl, run, with_crc)

both_games = pytest.mark.parametrize("daw", [False, True], ids=["dta", "daw"])


def script_of(mount, action, *options, daw=False):
    game = sample_game()
    game.zones[0].actions = [action]
    tree = mount(Writer(game, daw).build(), *options)
    assert tree.problems == []
    return [line.strip() for line in (tree / "scripts/000.txt").read_text().splitlines()[2:]]


@both_games
def test_pictures_follow_the_games_rules(mount, rng, daw):
    game = generated.game(rng, tiles=300, zones=6, characters=3)
    game.zones.append(Zone(3, 2, [rng.randrange(300) for _ in range(18)]))
    writer = Writer(game, daw)
    tree = mount(writer.build())
    assert (tree.json("manifest.json")["format"], tree.problems) == ("daw" if daw else "dta", [])
    assert contents(tree / "raw") == {f"{tag.decode()}.bin": body for tag, body in writer.sections()}

    palette = read_gpl(tree / "palettes/game.gpl")
    as_in_executable = b"".join(palette[at:at + 3][::-1] + b"\0" for at in range(0, 768, 3))
    assert zlib.crc32(as_in_executable) == (0x2B15C887 if daw else 0x60CF9F63)
    assert_indexed(tree / "images/startup.png", (288, 288), game.startup, palette)
    for number, tile in enumerate(game.tiles):
        assert_indexed(tree / f"tiles/{number:04}.png", (32, 32), tile.pixels, palette,
                       tile.flags & 1)
    for number, zone in enumerate(game.zones):
        assert_indexed(tree / f"zones/{number:03}.png", (zone.width * 32, zone.height * 32),
                       draw_zone(game.tiles, zone), palette)
    for number in range(3):
        assert_atlas_cuts_frames(tree / f"sprites/00{number}-Someone {number}")


@pytest.mark.parametrize("own_palette", [False, True])
def test_tiled_draws_the_zone_with_opaque_tiles_above_the_floor(mount, write, rng, scratch,
                                                                own_palette):
    game = generated.game(rng, tiles=12, zones=1, characters=1)
    colors = "".join(f"{level} {255 - level} 7\n" for level in range(256))
    options = [f"palette={write(f'GIMP Palette{chr(10)}{colors}'.encode(), 'own.gpl')}"]
    tree = mount(Writer(game).build(), *options * own_palette)
    assert (read_gpl(tree / "palettes/game.gpl")[:3] == b"\0\xff\7") == own_palette
    assert_tiled_draws_zone(tree / "maps", tree / "zones", "000", scratch)


@both_games
def test_map_objects_and_properties(mount, daw):
    game = sample_game()
    game.zones[1].name = b"House"
    game.zones[0].monsters = [Monster(1, 2, 6, ID["key"] + 1, 1, range(1, 9)),
                              Monster(99, 0, 0, 0, 1)]
    game.zones[0].hotspots += [(6, 1, 2, ID["wand"]), (77, 0, 0, 5)]
    tiled = mount(Writer(game, daw).build()).json("maps/000.tmj")
    assert [layer["name"] for layer in tiled["layers"]] == [
        "floor", "objects", "roof", "hotspots", "monsters"]
    door, item, unknown = tiled["layers"][3]["objects"]
    assert (door["name"], door["x"], door["y"]) == ("door-in to zone 1" + " (House)" * daw, 160, 96)
    assert (properties(door)["zone"], properties(door)["map"]) == (1, "001.tmj")
    assert (item["name"], item["x"], item["y"]) == ("item (Wand)", 32, 96)  # by its bottom left corner
    assert (properties(unknown)["type_id"], properties(unknown)["argument"]) == (77, 5)
    crab, stranger = tiled["layers"][4]["objects"]
    assert (crab["name"], stranger["name"]) == ("Crab", "character 99")
    assert [each["id"] for each in (door, item, unknown, crab, stranger)] == [1, 2, 3, 4, 5]
    assert properties(crab) == {"index": 0, "character": 1} | ({} if daw else {
        "loot": "Key", "loot_tile": 9, "waypoints": "1,2 3,4 5,6 7,8"})
    zone = properties(tiled)
    assert (zone["type"], zone["required_items"], zone.get("planet")) == (
        "title", "9 (Key)", None if daw else "forest")


@both_games
def test_a_script_names_its_steps_and_hides_unused_arguments(mount, daw):
    conditions = [Step(0x13 if daw else 0x0A, [9, 1, 2, 0]), Step(0x0A if daw else 0x0D, [-1]),
                  Step(0x11 if daw else 0x0B, [0]), Step(0x99, [1, -2, 3, 4, 5])]
    instructions = [Step(0x1C if daw else 0x05, [3, 4], b"\xa1Ol\xe9, \xa2!\r\n\xa5\x1b\x81"),
                    Step(0x0B if daw else 0x0A, [0]), Step(0x0B if daw else 0x0A, [50]),
                    Step(0x03 if daw else 0x15, [7]), Step(0x0A if daw else 0x0E, [-5])]
    assert script_of(mount, Action(conditions, instructions, b'In/"out"'), daw=daw) == [
        'action 0 (In/"out")' if daw else "action 0", "when",
        "tile_is tile=9 (Key) x=1 y=2 z=0", "has_item item=-1 (reward item)",
        "monster_dead monster=0 (Crab)", "opcode 153 (0x99) 1 -2 3 4 5", "do",
        "speak_at x=3 y=4", "> ¡Olé, {required item}!", "> {reward item}\\x1B\ufffd",
        "play_sound sound=0 (beep.wav)", "play_sound sound=50 (missing)",
        "enable_hotspot hotspot=7 (missing)", "add_counter n=-5"]


@pytest.mark.parametrize("daw, conditions, instructions", [(False, 0x24, 0x26), (True, 0x17, 0x24)])
def test_every_documented_opcode_has_its_own_name(mount, daw, conditions, instructions):
    lines = script_of(mount, Action([Step(code) for code in range(conditions)],
                                    [Step(code) for code in range(instructions)]), daw=daw)
    names = [line.split()[0] for line in lines if line not in ("when", "do")][1:]
    assert "opcode" not in names
    assert len(set(names)) == conditions + instructions - daw  # a DAW has two nops


RUSSIAN = Action([], [Step(0x04, text="Где ".encode("cp1251") + b"\xa2?")])


def test_the_encoding_option(mount, sample_dta, scratch):
    assert script_of(mount, RUSSIAN, "encoding=cp1252")[-1] == "> Ãäå {required item}?"
    assert script_of(mount, RUSSIAN, "encoding=cp1251")[-1] == "> Где {required item}?"
    assert "klingon" in run(MOUNT, sample_dta, scratch, "-oencoding=klingon", status=1).stderr


@pytest.mark.parametrize("encoding, text", [("cp932", "牛丼と"), ("cp950", "世界")])
def test_a_placeholders_byte_inside_a_character_is_no_placeholder(mount, encoding, text):
    assert {0xA2, 0xA5} & set(text.encode(encoding))
    action = Action([], [Step(0x04, text=text.encode(encoding) + b"\xa5!")])
    assert script_of(mount, action, f"encoding={encoding}")[-1] == f"> {text}{{reward item}}!"


@pytest.mark.parametrize("encoding, line", [
    ("CP1251", "Привет! Где мой меч?"), ("CP1250", "Cześć, gdzie jest mój miecz świetlny?"),
    ("CP1250", "Miecz musi być w tym domu, słyszysz?"), ("CP932", "こんにちは。剣はどこにいますか？"),
    *(("CP1252", line) for line in (
        "Hello", "Schlüssel", "café", "It’s “fine”", "Une île !", "C’est très bien, où est l’épée ?",
        "¡Adiós!", "Padmé, ½ done",
        "Grüße aus der Wüste, schön, daß du da bist."))])
def test_an_unknown_release_is_read_in_the_code_page_of_its_text(mount, encoding, line):
    game = sample_game()
    game.zones[1].actions = [Action([], [Step(0x04, text=line.encode(encoding) + b" \xa5")])]
    tree = mount(Writer(game).build())
    assert f"> {line} {{reward item}}\n" in (tree / "scripts/001.txt").read_text()
    manifest = tree.json("manifest.json")
    assert manifest["encoding"] == encoding
    assert ("uchardet" in manifest["encoding_reason"]) == (encoding != "CP1252")


def test_four_types_of_hotspot_start_switched_off(mount):
    game = sample_game()
    game.zones[0].hotspots = [(kind, 0, 0, NONE) for kind in range(16)]
    hotspots = mount(Writer(game).build()).json("maps/000.tmj")["layers"][3]["objects"]
    assert [kind for kind, each in enumerate(hotspots) if not properties(each)["enabled"]] == [0, 1, 2, 5]


def test_zone_types_15_and_16_and_what_only_indy_has(mount):
    game = sample_game()
    game.zones[0].type, game.zones[1].type, game.characters[0].movement = 15, 16, 5
    game.zones[0].hotspots, game.sounds = [(11, 0, 0, NONE)], [b"%d.WAV" % n for n in range(18)]
    game.zones[0].actions = [Action([], [Step(0x0B, [18]), Step(0x1A, [-1, -1, 2, 3, 1])])]
    tree = mount(Writer(game, daw=True).build())
    assert [properties(tree.json(f"maps/00{n}.tmj"))["type"] for n in (0, 1)] == ["use-item", "trade"]
    assert tree.json("maps/000.tmj")["layers"][3]["objects"][0]["name"] == "health-item-spot"
    assert tree.json("data/characters.json")[0]["movement"] == "rolling-rock"
    assert [sound["name"]
            for sound in tree.json("data/sounds.json")[17:]] == ["17.WAV", "EERIE.MID", "EEP.WAV"]
    script = (tree / "scripts/000.txt").read_text()
    assert "sound=18 (EERIE.MID)" in script and "x1=-1 (where he stands)" in script


def test_a_variable_says_what_it_is(mount):
    assert script_of(mount, Action([Step(0x22, [7, 1, 2, 0])], []))[-1] == (
        "variable_is n=7 (a number kept in the cell) x=1 y=2 z=0")


def test_the_russian_release_is_named_and_read_in_its_code_page(mount):
    game = sample_game()
    game.zones[0].actions, game.tiles[9].name = [RUSSIAN], "Ключ".encode("cp1251")
    data = with_crc(Writer(game).build(), 16, 0x2350308B)
    tree = mount(data)
    assert "0009-Ключ.png" in os.listdir(tree / "tiles-by-kind/item")
    assert "Где" in (tree / "scripts/000.txt").read_text()
    assert "Russian" in tree.json("manifest.json")["release"]
    assert "Ãäå" in (mount(data, "encoding=cp1252") / "scripts/000.txt").read_text()


def test_translated_and_fan_edited_files_read_like_clean_ones(mount):
    game = sample_game()
    clean = contents(mount(Writer(game).build()).path)
    genders = words(1, 0x1684, *[0] * (len(game.tiles) - 2))
    tree = mount(Writer(game, stale=True).build([(b"TGEN", genders), (b"my/1", b"ZONE")]))
    assert tree.problems == []
    assert {name for name, data in contents(tree.path).items() if clean.get(name) != data} == {
        "manifest.json", "data/tiles.json", "data/gallery/tiles.js", "data/gallery/files.js",
        *(f"raw/{tag}.bin" for tag in ("TGEN", "my_1", "ZONE", "PUZ2", "CHAR"))}
    assert [tile["gender"] for tile in tree.json("data/tiles.json")[:3]] == [
        "feminine", "unknown", "masculine"]


@both_games
def test_tiles_by_kind_and_their_flags(mount, daw):
    game = sample_game()
    game.tiles = [Tile(flags, bytes(1024), name) for flags, name in [
        (2 | 1 << 16, b""), (4 | 8, b"Crate. "), (16, b"a/b"), (32 | 1 << 31, b""),
        (65 | 1 << 19, b"Caf\xe9"), (129 | 1 << 21, b""), (257, b""), (1 << 9, b"")]]
    tree = mount(Writer(game, daw).build())
    names = ["floor/0000.png", "object/0001-Crate.png", "roof/0002-a_b.png", "map-icon/0003.png",
             "weapon/0004-Café.png", "item/0005.png", "character/0006.png", "other/0007.png"]
    assert sorted(name for name in contents(tree / "tiles-by-kind") if "/" in name) == sorted(names)
    for number, name in enumerate(names):
        assert (tree / "tiles-by-kind" / name).samefile(tree / f"tiles/000{number}.png")
    assert [tile["flags"] for tile in tree.json("data/tiles.json")] == [
        ["floor", "doorway"], ["object", "pushable"], ["roof"], ["map-icon", "you-are-here"],
        ["transparent", "weapon", "whip" if daw else "the-force"],
        ["transparent", "item", "bit-21"], ["transparent", "character"], ["bit-9"]]


@both_games
def test_characters_puzzles_and_sounds(mount, daw):
    game = sample_game()
    game.characters += [Character(b"Fan", 2, [0] * 7 + [60000], movement=12),
                        Character(b"", 1, [NONE] * 10 + [3]), Character(b"Ghost", 2, [])]
    game.characters[2].frames = [*game.characters[2].frames, NONE, NONE, 4]
    game.puzzles.append(Puzzle(3, (9, 10), [b"a", b"b", b"c", b"d\r\n\xe9", b""], name=b"Quest"))
    tree = mount(Writer(game, daw).build())
    assert tree.problems == []
    assert {path.name: os.listdir(path) for path in (tree / "sprites").iterdir() if path.is_dir()} == {
        "000-Robot": ["stand-down.png", "stand-up.png"],
        "001-Crab": ["stand-down.png", "stand-up.png"],
        "002-Wand": ["attack1-reach-up.png", "icon.png", "shot-down.png", "shot-up.png"],
        "003-Fan": [*(f"loop-{number}.png" for number in range(6)), "unused-06.png"],
        "004": ["step1-up-left.png"]}
    robot, _, wand = tree.json("data/characters.json")[:3]
    assert (robot["health"], robot["weapon"], robot["sound"]) == (300, {"id": 2, "name": "Wand"}, None)
    assert (wand["damage"], wand["weapon"], wand["sound"]) == (4, None, {"id": 0, "name": "beep.wav"})
    trade, mission = tree.json("data/puzzles.json")
    assert [item["name"] for item in trade["items"]] == ["Key"]
    assert [item["name"] for item in mission["items"]] == (["Key"] if daw else ["Key", "Wand"])
    assert (mission["texts"]["briefing"], mission["name"]) == ("d\r\né", "Quest" if daw else None)
    assert tree.json("data/sounds.json") == [{"id": 0, "name": "beep.wav"}]


def test_numbers_widen_with_the_highest(mount):
    game = sample_game()
    game.zones = [Zone(1, 1, [0, NONE, NONE], hotspots=[(9, 0, 0, 7)])] * 1001
    tree = mount(Writer(game).build())
    assert os.listdir(tree / "zones")[::1000] == ["0000.png", "1000.png"]
    assert properties(tree.json("maps/0000.tmj")["layers"][3]["objects"][0])["map"] == "0007.tmj"
