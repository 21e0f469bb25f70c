"""Edits go back in. The result is compared with what the builders write for the edited game."""

import base64
import gzip
import json
import os
import random
import shutil
import stat
import struct
import zlib

import pytest
from PIL import Image

import generated
from adventure_files import NONE, Action, Monster, Puzzle, Step, Writer
from modding import Mod, set_property
from sample_game import ID, sample_game
from support import RETROARC, needs_root, patched, run
from zombie_files import hsi, sb0, sb0_data_offset, sb0_table, spr

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=%s\\n"\n\n'
GREETING = ('msgctxt "zone 0 action 0 step 0"\n'
            'msgid "An island!\\nThe {required item} must be in that house."\n')


def encoded(layer, compression):
    packers = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress,
               "zstd": lambda data: run("zstd", input=data, text=False).stdout}
    if compression is not None:
        data = packers[compression](struct.pack(f"<{len(layer['data'])}I", *layer["data"]))
        layer.update(encoding="base64", compression=compression, data=base64.b64encode(data).decode())


@pytest.mark.parametrize("seed", range(10))
def test_random_edits_give_the_file_that_the_edited_game_would_be(write, seed):
    rng = random.Random(seed)
    game = generated.game(rng, tiles=41, zones=6, characters=3)
    for zone in game.zones:
        zone.actions = [Action([], [Step(5, [0] * 5, b"Line")])]
    for character in game.characters:
        character.frames = [40]  # so that no monster has a twin in the objects layer

    def build():
        return Writer(game, daw=seed % 2 == 1).build([(b"TGEN", b"kept")])
    mod = Mod(write(build()))
    for number in rng.sample(range(40), 3):
        picture = Image.open(mod.copy / f"tiles/{number:04}.png")
        picture.putpixel((rng.randrange(32), rng.randrange(32)), 255)
        game.tiles[number].pixels = picture.tobytes()
        picture.convert("RGBA").save(mod.path(f"tiles/{number:04}.png"))
    text = HEADER % "UTF-8"
    for number in rng.sample(range(6), 3):
        zone, (data, layers) = game.zones[number], mod.map(number)
        cell, place, tile = rng.randrange(zone.width * zone.height), rng.randrange(3), rng.randrange(-1, 40)
        data["layers"][place]["data"][cell], zone.grid[cell * 3 + place] = tile + 1, tile & NONE
        for layer in data["layers"][:3]:
            encoded(layer, rng.choice([None, "", "zlib", "gzip", "zstd"]))
        for kind in ("hotspots", "monsters"):
            if getattr(zone, kind):
                del layers[kind]["objects"][0]
                setattr(zone, kind, list(getattr(zone, kind))[1:])
        layers["hotspots"]["objects"].append(
            {"id": 900, "class": "door-out", "x": 70, "y": 30, "width": 32, "height": 32})
        zone.hotspots = [*zone.hotspots, (10, 2, 1, NONE)]
        mod.save_map(number, data)
        line = "é" * rng.randrange(1, 300)
        zone.actions[0].instructions[0].text = line.encode("cp1252")
        text += f'msgctxt "zone {number} action 0 step 0"\nmsgid "Line"\nmsgstr "{line}"\n\n'
    mod.path("text/fr.po").write_text(text)
    assert mod.pack() == build()


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_to_an_sb0_give_the_archive_of_the_edited_entries(write, seed):
    rng = random.Random(seed)
    palette = bytes(value for index in range(256) for value in (index, 255 - index, 7))
    frames, pixels = generated.frames(rng, 4, 9, 9), bytearray(rng.randbytes(12))

    def entries():
        return [("A.RAW", hsi(4, 3, palette, bytes(pixels))), ("B.SPR", spr(frames)), *others.items()]
    others = {"C.TXT": b"old", "D.TXT": b"kept"}
    mod = Mod(write(sb0(entries())))
    picture = Image.open(mod.copy / "images/A.png")
    pixels[5] = rng.randrange(256)
    picture.putpixel((1, 1), pixels[5])
    picture.convert("RGB").save(mod.path("images/A.png"))
    number, size = rng.randrange(4), (rng.randrange(1, 30), rng.randrange(1, 30))
    frames[number] = (*size, rng.randbytes(size[0] * size[1]))
    frame = Image.frombytes("P", size, frames[number][2])
    frame.putpalette(palette)
    frame.save(mod.path(f"sprites/B/{number:03}.png"), transparency=0)
    for name in ("C.TXT", "NEW.TXT"):
        others[name] = rng.randbytes(rng.randrange(1, 99))
        mod.path(f"raw/{name}").write_bytes(others[name])
    assert mod.pack() == sb0(entries())


def test_water_keeps_its_indices_and_a_foreign_colour_is_named(mod):
    name, game = f"tiles/{ID['water']:04}.png", sample_game()
    picture = Image.open(mod.copy / name).convert("RGB")
    picture.putpixel((3, 1), (255, 254, 253))
    picture.save(mod.path(name))
    assert f"{name}: the pixel at 3,1 (#fffefd) is not a colour of the palette" in mod.refusal()
    water = game.tiles[ID["water"]]
    water.pixels = water.pixels[:35] + b"\xff" + water.pixels[36:]
    assert mod.pack("--nearest") == Writer(game).build()


def test_a_png_may_be_16_bit_and_interlaced(mod):
    def chunk(tag, body):
        return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))
    passes = [(4, 4), (4, 4), (8, 4), (8, 8), (16, 8), (16, 16), (32, 16)]
    rows = b"".join((b"\0" + b"\xff" * 6 * width) * height for width, height in passes)
    mod.path("tiles/0000.png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 32, 32, 16, 2, 0, 0, 1))
        + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
    game = sample_game()
    game.tiles[0].pixels = b"\xff" * 1024
    assert mod.pack() == Writer(game).build()


def test_a_map_that_tiled_saved_moves_a_monster_and_adds_one(mod):
    data, layers = mod.map(0)
    crab = layers["monsters"]["objects"][0]
    crab["x"] += 32
    layers["monsters"]["objects"].append({**crab, "id": 99, "y": crab["y"] - 64})
    (mod.copy / "maps/new.tmj").write_text(json.dumps(data))
    run("tiled", "-platform", "offscreen", "--export-map", "json", mod.copy / "maps/new.tmj",
        mod.copy / "maps/000.tmj")
    (mod.copy / "maps/new.tmj").unlink()
    game = sample_game()
    game.zones[0].monsters = [Monster(1, 3, 6), Monster(1, 3, 4)]
    game.zones[0].grid[(6 * 9 + 2) * 3 + 1], game.zones[0].grid[(6 * 9 + 3) * 3 + 1] = NONE, ID["crab"]
    assert mod.pack(edits=mod.copy) == Writer(game).build()


@pytest.mark.parametrize("charset, codec, newline", [("UTF-8", "utf-8", "\n"), ("UTF-8", "utf-8-sig", "\r\n"),
                                                     ("UTF-8", "utf-16", "\r\n"),
                                                     ("CP1252", "cp1252", "\r\n")])
def test_a_translation_keeps_placeholders_and_skips_fuzzy_entries(mod, charset, codec, newline):
    text = HEADER % charset + GREETING + 'msgstr "Une île !\\n{required item}"\n\n'
    text += '#, fuzzy\nmsgctxt "tile 0"\nmsgid "Grass"\nmsgstr "Herbe"\n\n'
    text += 'msgctxt "tile 1"\nmsgid "Sand"\nmsgstr ""\n\nmsgctxt "tile 2"\nmsgid "Water"\nmsgstr "Eau"\n'
    mod.path("text/fr.po").write_bytes(text.replace("\n", newline).encode(codec))
    game = sample_game()
    game.zones[0].actions[0].instructions[0].text = b"Une \xeele !\r\n\xa2"
    game.tiles[2].name = b"Eau\0\0"
    assert mod.pack() == Writer(game).build() and "2 texts translated" in mod.said


def test_every_refusal_is_listed_and_nothing_is_written(write):
    game = sample_game()
    game.zones[1].actions = [Action([], [Step(0x15, [0])])]
    mod = Mod(write(Writer(game).build()))
    Image.new("RGB", (288, 288)).save(mod.path("zones/000.png"))
    mod.path("scripts/000.txt").write_text("new")
    named = next(mod.copy.glob("tiles-by-kind/*/0000*"))
    Image.new("RGB", (32, 32), "white").save(mod.path("tiles/0000.png"))
    shutil.copy(mod.copy / "tiles/0001.png", mod.path(named.relative_to(mod.copy)))
    mod.path("text/ja.po").write_text(
        HEADER % "UTF-8" + GREETING + f'msgstr "島"\n\nmsgctxt "tile 0"\nmsgid "Grass"\nmsgstr "{"g" * 24}"\n')
    maps = [mod.map(number) for number in range(3)]
    maps[0][0]["layers"][0]["data"][1] |= 1 << 31
    del maps[1][1]["hotspots"]["objects"][0]
    maps[2][0]["width"] = 18
    for number, (data, _) in enumerate(maps):
        mod.save_map(number, data)
    message = mod.refusal()
    for cause in ("zones/000.png: it has been changed", "scripts/000.txt: line 1: 'new'",
                  "it disagrees with", "'島' is not in code page CP1252; pack it with -o encoding=cp932",
                  "cell 1,0", "flipped", "edits cannot be packed"):
        assert cause in message


def test_a_script_follows_its_hotspot_when_an_earlier_one_is_removed(write):
    game = sample_game()
    game.zones[1].actions = [Action([], [Step(0x15, [1])])]
    game.zones[1].hotspots = game.zones[1].hotspots[::-1]
    mod = Mod(write(Writer(game).build()))
    data, layers = mod.map(1)
    del layers["hotspots"]["objects"][0]
    mod.save_map(1, data)
    game.zones[1].hotspots, game.zones[1].actions = game.zones[1].hotspots[1:], [
        Action([], [Step(0x15, [0])])
    ]
    assert mod.pack() == Writer(game).build()


def test_the_original_and_other_files_are_safe(mod, write):
    before = mod.original.read_bytes()
    Image.new("RGB", (32, 32), "white").save(mod.path("tiles/0000.png"))
    assert "tiles/0000.png" in run(RETROARC, "pack", "--dry-run", mod.original, mod.edits, mod.out).stdout
    assert not mod.out.exists()
    for words, cause in (((mod.original, mod.edits, write(b"mine", "taken")), "--force"),
                         (("--force", mod.original, mod.edits, mod.original), "the original itself"),
                         ((write(before[:-40], "cut"), mod.edits, mod.out), "damaged")):
        assert cause in run(RETROARC, "pack", *words, status=2).stderr
    assert mod.original.read_bytes() == before and (mod.out.parent / "taken").read_bytes() == b"mine"


@pytest.mark.parametrize("zone, layer, number, name, value, cause", [
    (2, "monsters", 0, "loot", "Wand", "only a label"), (2, "monsters", 0, "Loot_tile", 3, "no place for"),
    (2, "monsters", 0, "waypoints", "1,1 99,1 2,2 1,2", "outside the map"),
    (0, "hotspots", 0, "map", "002.tmj", "only a link"), (0, "hotspots", 0, "enabled", 1, "must be a bool"),
    (1, "hotspots", 1, "zone", 2, "no place for"), (1, "hotspots", 0, "zone", 2, "cannot be set")])
def test_a_property_that_cannot_go_in_is_refused(mod, zone, layer, number, name, value, cause):
    data, layers = mod.map(zone)
    thing = layers[layer]["objects"][number]
    thing["properties"] = [each for each in thing["properties"] if each["name"] != name]
    thing["properties"].append({"name": name, "value": value})
    mod.save_map(zone, data)
    assert cause in mod.refusal()


def test_placeholders_are_checked_by_letter_not_by_byte(mod):
    for wrong in ("{reward item}", "{objet}"):
        mod.path("text/ja.po").write_text(HEADER % "UTF-8" + GREETING + f'msgstr "{wrong}"\n')
        assert "in braces" in mod.refusal()
    mod.path("text/ja.po").write_text(HEADER % "UTF-8" + GREETING + 'msgstr "日本{required item}"\n')
    assert "日本".encode("cp932") + b"\xa2" in mod.pack("-o", "encoding=cp932")


def test_a_link_to_which_tiled_has_added_folders_is_no_edit(mod):
    data, layers = mod.map(0)
    (link,) = (each for each in layers["hotspots"]["objects"][0]["properties"] if each["name"] == "map")
    link["value"] = f"copy/maps/{link['value']}"
    mod.save_map(0, data)
    assert mod.pack() == mod.original.read_bytes()


def test_edits_that_are_a_folder_too_high_get_one_line(mod):
    mod.copy.rename(mod.edits / "GAME.DTA")
    (line,) = mod.refusal().splitlines()
    assert line.endswith(f"did you mean {mod.edits}/GAME.DTA?")


@pytest.mark.parametrize("is_changed", [False, True])
def test_an_animations_last_frame_counts_but_its_compression_does_not(mod, is_changed):
    name = next(mod.copy.glob("animations/*/*.png")).relative_to(mod.copy)
    data = (mod.copy / name).read_bytes()
    start = data.rindex(b"fdAT")
    rows = bytearray(zlib.decompress(data[start + 8:-16]))
    rows[-1] ^= is_changed
    chunk = data[start:start + 8] + zlib.compress(rows, 1)
    mod.path(name).write_bytes(data[:start - 4] + struct.pack(">I", len(chunk) - 4) + chunk
                               + struct.pack(">I", zlib.crc32(chunk)) + data[-12:])
    assert "cannot be put back" in mod.refusal() if is_changed else mod.pack() == mod.original.read_bytes()


def translate(mod, *entries, header=HEADER % "UTF-8"):
    body = "".join(f'{entry}msgstr "{text}"\n\n' for entry, text in entries)
    mod.path("text/xx.po").write_text(header + body)


def test_force_replaces_only_a_regular_file(mod, scratch):
    os.mkfifo(scratch / "pipe")
    (scratch / "link").symlink_to("pipe")
    for name in ("pipe", "link", "copy"):
        said = run(RETROARC, "pack", "--force", mod.original, mod.edits, scratch / name, status=2).stderr
        assert "never replaces" in said
    assert (scratch / "pipe").is_fifo() and (scratch / "link").is_symlink()
    (mod.copy / "manifest.json").unlink()
    os.mkfifo(mod.copy / "manifest.json")
    run(RETROARC, "extract", "--force", mod.original, mod.copy, "manifest.json", status=2)
    assert (mod.copy / "manifest.json").is_fifo()


@pytest.mark.parametrize("original, old, expected", [(0o600, None, 0o600), (0o644, 0o600, 0o600),
                                                     (0o640, 0o666, 0o640), (0o444, None, 0o644)])
def test_the_result_is_as_private_as_the_original_and_what_it_replaces(mod, original, old, expected):
    mod.original.chmod(original)
    if old is not None:
        mod.out.touch()
        mod.out.chmod(old)
    mod.pack()
    assert stat.S_IMODE(mod.out.stat().st_mode) == expected


@needs_root
def test_the_result_keeps_the_owner_and_group_that_its_mode_is_for(mod):
    os.chown(mod.original, 61001, 62001)
    mod.original.chmod(0o640)
    mod.pack()
    assert (mod.out.stat().st_gid, stat.S_IMODE(mod.out.stat().st_mode)) == (62001, 0o640)
    os.chown(mod.out, 61002, 62002)
    mod.pack()
    assert (mod.out.stat().st_uid, stat.S_IMODE(mod.out.stat().st_mode)) == (61002, 0o600)


@pytest.mark.parametrize("encoding, line, is_recognised", [
    ("cp1251", "Привет! Где мой меч?", True), ("cp1250", "Cześć, gdzie jest mój miecz?", True),
    ("cp1254", "Kılıcım nerede, şimdi ağlıyorum", False)])
def test_a_translation_reads_back_or_pack_says_how(mod, encoding, line, is_recognised):
    translate(mod, (GREETING, line))
    mod.pack("-o", f"encoding={encoding}")
    assert (line in run(RETROARC, "cat", mod.out, "scripts/000.txt").stdout) == is_recognised
    assert (f"open it with -o encoding={encoding}" in mod.warned) != is_recognised


@pytest.mark.parametrize("encoding, name", [("cp1251", "Ключ от дома"), ("cp932", "ライトセーバーはどこ")])
def test_a_copy_that_was_made_in_another_code_page_still_packs(write, encoding, name):
    game = sample_game()
    game.tiles[ID["key"]].name = name.encode(encoding)
    game.characters[1].name = name[:4].encode(encoding)
    mod = Mod(write(Writer(game).build()))
    run(RETROARC, "extract", "-o", "encoding=cp1252", mod.original, mod.edits)
    (path,) = mod.edits.glob("tiles-by-kind/item/0009-*")
    assert name not in path.name
    path.unlink()
    Image.new("RGB", (32, 32), "white").save(path)
    game.tiles[ID["key"]].pixels = b"\xff" * 1024
    assert mod.pack() == Writer(game).build()


@pytest.mark.parametrize("is_embedded", [True, False])
@pytest.mark.parametrize("alignment, right, down", [
    ("topleft", 0, 0), ("top", 16, 0), ("topright", 32, 0), ("left", 0, 16), ("center", 16, 16),
    ("right", 32, 16), ("bottomleft", 0, 32), ("bottom", 16, 32), ("bottomright", 32, 32), (None, 0, 32)])
def test_an_object_is_where_its_tilesets_alignment_puts_it(mod, is_embedded, alignment, right, down):
    data, layers = mod.map(0)
    tileset = data["tilesets"][0] | ({"objectalignment": alignment} if alignment else {})
    data["tilesets"] = [tileset if is_embedded else {"firstgid": 1, "source": "tileset.tsj"}]
    mod.path("maps/tileset.tsj").write_text(json.dumps(tileset))
    for offset in (-15, 15):
        layers["monsters"]["objects"][0].update(x=2 * 32 + right + offset, y=6 * 32 + down + offset)
        mod.save_map(0, data)
        assert mod.pack() == mod.original.read_bytes()


def test_objects_whose_tileset_is_missing_are_refused(mod):
    data, _ = mod.map(0)
    mod.save_map(0, data | {"tilesets": [{"firstgid": 1, "source": "tileset.tsx"}]})
    assert "depends on tileset.tsx" in mod.refusal()


def test_enabled_is_named_as_skipped_since_the_game_ignores_it(mod):
    data, layers = mod.map(0)
    set_property(layers["hotspots"]["objects"][0], "enabled", False)
    mod.save_map(0, data)
    assert mod.pack() == mod.original.read_bytes() and "000.tmj: skipped: the 'enabled' of 1" in mod.warned


@pytest.mark.parametrize("name, change", [
    ("data/scripts/000.json", lambda data: data["actions"][0]["do"][0].pop("text")),
    ("maps/tileset.tsj", lambda data: data["tiles"].pop()),
    ("data/zones.json", lambda data: data[0].update(type="unknown"))])
def test_a_changed_text_that_is_not_taken_is_named(mod, name, change):
    data = json.loads((mod.copy / name).read_text())
    change(data)
    mod.path(name).write_text(json.dumps(data))
    assert mod.pack() == mod.original.read_bytes() and f"{name}: skipped: it has been changed" in mod.warned


def test_a_map_without_its_tileset_is_refused(mod):
    data, layers = mod.map(1)
    for name in ("floor", "objects", "roof"):
        layers[name]["data"] = [0] * 81
    mod.save_map(1, data)
    assert "every cell is empty" in mod.refusal()


REQUEST = 'msgctxt "puzzle 0 request"\nmsgid "Have you seen my key?"\n'


@pytest.mark.parametrize("entry, text, cause", [
    (GREETING, "x" * 2046 + "\\n", "2048 bytes, but at most 2047 fit"), (REQUEST, "x" * 2048, "at most 2047"),
    (GREETING, "{required item}, {required item}", "twice"),
    (REQUEST.replace("key", "hat"), "Mon chapeau ?", "translates another text")])
def test_a_text_that_the_game_cannot_show_is_refused(mod, entry, text, cause):
    translate(mod, (entry, text))
    assert cause in mod.refusal()
    assert (mod.copy / "text/game.pot").read_text().count("At most 2047 bytes") == 3


def test_the_longest_puzzle_text_goes_in_from_any_domain(mod):
    translate(mod, (REQUEST, "x" * 2047), header=HEADER % "UTF-8" + 'domain "game"\n\n')
    game = sample_game()
    game.puzzles[0].texts[0] = b"x" * 2047
    assert mod.pack() == Writer(game).build()


def test_a_monster_drops_the_tile_that_its_loot_names(mod):
    data, layers = mod.map(0)
    set_property(layers["monsters"]["objects"][0], "loot_tile", ID["wand"])
    mod.save_map(0, data)
    game = sample_game()
    game.zones[0].monsters = [Monster(1, 2, 6, ID["wand"] + 1, 1)]
    assert mod.pack() == Writer(game).build()


def test_a_picture_of_an_sb0_can_change_its_size_but_not_be_cut(write):
    palette = bytes(3) + b"\xff" * 3
    mod = Mod(write(sb0([("A.RAW", hsi(2, 2, palette, bytes(4))), ("B", b"after")])))
    mod.path("raw/A.RAW").write_bytes((mod.copy / "raw/A.RAW").read_bytes()[:-1])
    assert "A.RAW would be damaged: a 2x2 picture needs" in mod.refusal()
    mod.path("raw/A.RAW").unlink()
    Image.new("RGB", (300, 3), "white").save(mod.path("images/A.png"))
    assert mod.pack() == sb0([("A.RAW", hsi(300, 3, palette, b"\1" * 900)), ("B", b"after")])


@pytest.mark.parametrize("seed", range(8))
def test_an_unedited_model_is_written_back_byte_for_byte(write, scratch, seed):
    """Whatever is in the bytes that mean nothing: stale sizes, leftovers, ids out of order."""
    rng = random.Random(seed)
    game = generated.game(rng, tiles=30, zones=5, characters=3)
    for tile in game.tiles:
        tile.name = b"T\0" + rng.randbytes(13)
    game.puzzles = [Puzzle(rng.randrange(-1, 4), (1, rng.randrange(NONE)), [rng.randbytes(9)] * 5)]
    game.zones[0].actions = [Action([Step(rng.randrange(99), rng.sample(range(NONE), 5), b"x")], [])]
    data = Writer(game, daw=seed % 2 == 1, stale=seed % 4 > 1).build([(b"MORE", rng.randbytes(seed))])
    start, size = data.index(b"TNAM") + 8, 18 if seed % 2 else 26
    names = [data[start + number * size:][:size] for number in rng.sample(range(30), 30)]
    original = write(patched(data, start, b"".join(names)))
    (scratch / "edits").mkdir()
    run(RETROARC, "pack", original, scratch / "edits", scratch / "out")
    assert (scratch / "out").read_bytes() == original.read_bytes()


def test_the_demo_is_written_back_byte_for_byte(corpus, scratch):
    (scratch / "edits").mkdir()
    run(RETROARC, "pack", corpus / "YodaDemo.dta", scratch / "edits", scratch / "out")
    assert (scratch / "out").read_bytes() == (corpus / "YodaDemo.dta").read_bytes()


def test_an_empty_entry_inside_a_replaced_one_stays_in_the_file(write, scratch):
    start = sb0_data_offset(2)
    original = write(sb0_table([(b"A.BIN", start, 400), (b"E.BIN", start, 0)]) + bytes(400), "G.SB0")
    run(RETROARC, "pack", original, write(b"hi", "edits/raw/A.BIN").parents[1], scratch / "out")
    assert (scratch / "out").read_bytes() == sb0([("A.BIN", b"hi"), ("E.BIN", b"")])
