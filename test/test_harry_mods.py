"""Packing Halloween Harry."""

import copy
import json
import struct
import wave

import pytest
from PIL import Image

import harry_files as harry
from small_harry import (ACTORS, BANKS, CELLS, DAY, FRAMES, HEIGHT, MUSIC, NIGHT, PICTURE, WIDTH, layers_of,
                         write_game)
from modding import Mod, set_property
from support import RETROARC, contents, patched, rgba, run
from test_harry import explode, widened

MAP = "MAPS.-0/maps/M1Z1.tmj"


def entries_of(bank, packed):
    """Read without retroarc."""
    entries, at = {}, 0
    while at < len(bank):
        name, size = struct.unpack_from("<5x13pI", bank, at)
        at += 22 + 4 * packed + size
        entries[name.decode()] = explode(bank[at - size:at], 1 << 20) if packed else bank[at - size:at]
    return entries


class HarryMod(Mod):
    def __init__(self, original, packed):
        super().__init__(original)
        self.packed = packed
        self.level = json.loads((self.copy / MAP).read_text())
        self.layers = layers_of(self.level)
        self.actors = {each["id"]: each for each in self.layers["actors"]["objects"]}

    def save_level(self):
        self.path(MAP).write_text(json.dumps(self.level))

    def entries(self, bank):
        run(RETROARC, "pack", self.original, self.edits, self.out)
        return entries_of((self.out / bank).read_bytes(), self.packed)


@pytest.fixture
def mod(write):
    return HarryMod(write_game(write, True), True)


@pytest.mark.parametrize("packed", [False, True])
def test_raw_entries_are_replaced_and_added(write, packed):
    mod = HarryMod(write_game(write, packed), packed)
    mod.path("HARRY.-0/raw/BEEP.4BT").write_bytes(bytes(range(256)))
    mod.path("HARRY.-0/raw/new.dlg").write_bytes(b"-Hi;")
    wanted = [*BANKS["HARRY.-0"][:-1], ("BEEP.4BT", bytes(range(256))), ("NEW.DLG", b"-Hi;")]
    assert list(mod.entries("HARRY.-0").items()) == wanted
    before, after = contents(mod.original), contents(mod.out)
    assert after.pop("HARRY.-0").startswith(harry.bank(wanted[:-2], packed))
    assert packed or after.pop("harry.fat") == harry.index(wanted)
    assert after.items() <= before.items() and len(after) == 3 - packed
    run(RETROARC, "diff", mod.original, mod.out, mod.out.parent / "again", status=1)
    run(RETROARC, "pack", mod.original, mod.out.parent / "again", mod.out.parent / "same")
    assert contents(mod.out.parent / "same") == contents(mod.out)


def test_a_bank_is_not_parted_from_its_index(write, scratch):
    bank = write_game(write, False) / "HARRY.-0"
    write(b"\1", "edits/raw/ZAPIN.4BT")
    assert "harry.fat would have to change too" in run(RETROARC, "pack", bank, scratch / "edits",
                                                       scratch / "out", status=2).stderr
    write(b"\1\2", "edits/raw/ZAPIN.4BT")
    run(RETROARC, "pack", bank, scratch / "edits", scratch / "out")


def test_pictures_tiles_and_frames(mod):
    names = ["images/TITLE", "tiles/MISSION1/007", "sprites/FONT-D/002", "sprites/SHIP/000",
             "sprites/SHIP/001"]
    for name in names:
        mod.repaint(f"HARRY.-0/{name}.png", (6, 1))
    Image.open(mod.copy / "HARRY.HSB/sprites/HARRY/281.png").crop((0, 0, 9, 5)).save(
        mod.path("HARRY.HSB/sprites/HARRY/281.png"))
    entries = mod.entries("HARRY.-0")
    (mod.edits.parent / "a.pcx").write_bytes(entries["TITLE.PCX"])
    assert rgba(mod.edits.parent / "a.pcx") == rgba(mod.edits / "HARRY.-0/images/TITLE.png")
    run(RETROARC, "extract", mod.out, mod.edits.parent / "result")
    for name in [*contents(mod.edits), "HARRY.-0/sprites/SHIP/002.png", "HARRY.HSB/sprites/HARRY/282.png"]:
        wanted = mod.edits / name if (mod.edits / name).exists() else mod.copy / name
        assert rgba(mod.edits.parent / "result" / name) == rgba(wanted), name


def test_a_frame_in_another_levels_colours_is_no_edit(mod):
    frame = Image.frombytes("P", (30, 36), FRAMES[90][2])
    frame.putpalette(widened(NIGHT))
    frame.save(mod.path("HARRY.HSB/sprites/HARRY/090.png"), transparency=0)
    mod.entries("MAPS.-0")
    assert contents(mod.out) == contents(mod.original)


def test_a_sound_is_brought_to_the_games_rate(mod):
    with wave.open(str(mod.path("HARRY.-0/sounds/BEEP.wav")), "wb") as sound:
        sound.setparams((2, 2, 16384, 0, "NONE", ""))
        sound.writeframes(struct.pack("<12h", *[32767] * 4, -32768, 0, -32768, 0, *[4000] * 4))
    module = (mod.copy / "HARRY.-0/music/TUNE.mod").read_bytes()
    mod.path("HARRY.-0/music/TUNE.mod").write_bytes(module[:-2] + b"\x7f\xf1")
    entries = mod.entries("HARRY.-0")
    assert entries["BEEP.4BT"] == b"\xf4\x98"
    assert entries["TUNE.4MD"] == patched(MUSIC, 955, b"\0")[:-1] + b"\x7f"


def test_a_level_takes_its_walls_and_actors(mod):
    mod.layers["front"]["data"][1], mod.layers["back"]["data"][0] = 8, 0
    mod.actors[1].update(x=40.4, gid=mod.actors[1]["gid"] | 1 << 31)
    mod.actors[6]["visible"] = True
    mod.actors[8].update(width=33)
    set_property(mod.actors[7], "frame", 324)
    set_property(mod.actors[9], "hint", "Run\nnow")
    mod.layers["actors"]["objects"].append(dict(copy.deepcopy(mod.actors[4]), id=77, x=5))
    set_property(mod.actors[5], "trigger", 77)
    mod.layers["actors"]["objects"].remove(mod.actors[3])
    mod.layers["start"]["objects"][0]["x"] = 32
    set_property(mod.level["tilesets"][0]["tiles"][0], "blocks", True)
    del mod.layers["back"]["parallaxx"], mod.layers["back"]["parallaxy"]
    mod.save_level()
    actors = [*ACTORS, ACTORS[3]._replace(x=5)]
    for at, changes in {0: dict(x=39, mirrored=True), 2: dict(type=0), 4: dict(trigger=10),
                        5: dict(hidden=False),
                        6: dict(frame=324, value=1)}.items():
        actors[at] = actors[at]._replace(**changes)
    wanted = harry.level(WIDTH, HEIGHT, DAY, patched(patched(CELLS, 0, b"\xfe"), WIDTH * HEIGHT + 1, b"\7"),
                         actors)
    for at, data in ((22, b"\2"), (28, b"\1"), (797, b"\0"), (1065 + 7 * 128 + 31, b"\x21"),
                     (1065 + 8 * 128 + 47, b"\7Run^now")):
        wanted = patched(wanted, at, data)
    assert mod.entries("MAPS.-0")["M1Z1.GMF"] == wanted


def test_a_copied_actor_keeps_the_value_that_it_is_given(mod):
    twin = dict(copy.deepcopy(mod.actors[7]), id=50)
    set_property(twin, "value_1", 4)
    mod.layers["actors"]["objects"].append(twin)
    mod.save_level()
    assert mod.entries("MAPS.-0")["M1Z1.GMF"][1065 + 9 * 128 + 36] == 4


def test_a_map_of_version_0_2_changes_only_what_was_edited(mod):
    def plain(slot, actor):
        return {"id": slot, "name": "", "x": actor.x, "y": actor.y, "width": 10, "height": 20,
                "visible": True,
                "properties": [{"name": "type_id", "value": actor.type},
                               {"name": "frame", "value": actor.frame}]}
    mod.layers["actors"]["objects"] = [plain(slot, actor._replace(y=31) if slot == 1 else actor)
                                       for slot, actor in enumerate(ACTORS, 1)]
    mod.layers["start"]["objects"][0].update(x=24, y=8)
    for tile in mod.level["tilesets"][0]["tiles"]:
        set_property(tile, "blocks", None)
    del mod.layers["back"]["parallaxx"], mod.layers["back"]["parallaxy"]
    mod.save_level()
    assert mod.entries("MAPS.-0")["M1Z1.GMF"] == patched(BANKS["MAPS.-0"][0][1], 1065 + 3, b"\x1f")


@pytest.mark.parametrize("change, cause", [
    (lambda mod: mod.layers["actors"]["objects"].remove(mod.actors[4]),
     "object 5: its trigger, object 4, is no actor"),
    (lambda mod: mod.layers["actors"]["objects"].extend([mod.actors[1]] * 103), "111 actors"),
    (lambda mod: mod.layers["actors"]["objects"].append({"id": 50, "x": 1, "y": 1}), "no type_id"),
    (lambda mod: mod.actors[1].update(x=5000), "outside the level"),
    (lambda mod: mod.actors[1].update(width=60), "stretched"),
    (lambda mod: mod.actors[1].update(name="slug"), "type_id is not 5"),
    (lambda mod: mod.actors[1].update(gid=3), "not from the game's tileset"),
    (lambda mod: set_property(mod.actors[1], "frame", 999), "no such frame"),
    (lambda mod: set_property(mod.actors[1], "health", 200), "health cannot be 200"),
    (lambda mod: set_property(mod.actors[1], "armour", 1), "no place for its property 'armour'"),
    (lambda mod: set_property(mod.actors[9], "hint", "x" * 81), "80 fit"),
    (lambda mod: mod.layers["front"].update(parallaxx=0.25, parallaxy=0.25), "only for the back layer"),
    (lambda mod: mod.layers["front"].update(data=[258] * 300), "layer 'front', cell 0,0"),
    (lambda mod: mod.layers["start"]["objects"][0].update(y=900), "start is outside"),
    (lambda mod: mod.level.update(width=200, height=200), "at most 16875"),
    (lambda mod: mod.level.update(properties=[{"name": "music", "value": 1}]), "a map's own properties"),
    (lambda mod: set_property(mod.level["tilesets"][0]["tiles"][3], "flags", 256), "tile 3 can have only"),
    (lambda mod: mod.actors[1].update(type="zombie"), "its class is 'zombie'"),
    (lambda mod: set_property(mod.actors[1], "type_id", 250), "has the type_id 250"),
    (lambda mod: set_property(mod.layers["start"]["objects"][0], "lives", 9), "properties of the start"),
    (lambda mod: set_property(mod.actors[1], "hint", "Boo"), "only an info disk"),
    (lambda mod: set_property(mod.actors[1], "trigger", 4), "has no trigger"),
    (lambda mod: mod.repaint("HARRY.-0/tiles/MISSION1/253.png"), "blanks tile 253"),
    (lambda mod: mod.path("MAPS.-0/raw/M1Z2.GMF").write_bytes(harry.level(1, 1, DAY, b"ab",
                                                                          [ACTORS[0]] * 111)),
     "M1Z2.GMF has 111 actors"),
    (lambda mod: mod.repaint("MAPS.-0/maps/M1Z1.tiles.png"), "edit that in tiles/"),
    (lambda mod: mod.path("HARRY.-0/sounds/BEEP.wav").write_bytes(b"ID3"), "not a WAV file"),
    (lambda mod: mod.path("HARRY.-0/music/TUNE.mod").write_bytes(MUSIC), "cut short"),
    (lambda mod: Image.new("RGB", (9, 9)).save(mod.path("HARRY.-0/images/TITLE.png")), "the game's is 65x2"),
])
def test_what_the_game_cannot_take_is_refused(mod, change, cause):
    change(mod)
    mod.save_level()
    assert cause in mod.refusal()


def test_the_very_first_frame_can_be_flipped(mod):
    frames = mod.level["tilesets"][1]
    frames["tiles"].append({"id": 0, "image": "M1Z1.actors/000.png"})
    mod.actors[1]["gid"] = frames["firstgid"] | 0x80000000
    mod.save_level()
    flipped = ACTORS[0]._replace(x=-8, frame=0, mirrored=True)
    wanted = harry.level(WIDTH, HEIGHT, DAY, CELLS, [flipped, *ACTORS[1:]])
    assert mod.entries("MAPS.-0")["M1Z1.GMF"] == wanted


def test_a_lone_picture_is_packed(write):
    mod = Mod(write(PICTURE, "A.PCX"))
    mod.repaint("images/A.png")
    mod.pack()
    assert rgba(mod.out) == rgba(mod.edits / "images/A.png") != rgba(mod.original)


def test_the_freewares_maps_and_sounds_go_back_as_they_were(freeware, write):
    mod = Mod(write(freeware.read_bytes(), "harry.zip"))
    for path in mod.copy.glob("MAPS.-0/maps/*.tmj"):
        mod.path(path.relative_to(mod.copy)).write_text(json.dumps(json.loads(path.read_text())))
    for path in mod.copy.glob("SFX.-0/sounds/*.wav"):
        mod.path(path.relative_to(mod.copy)).write_bytes(path.read_bytes() + b"LIST\0\0\0\0")
    assert len(contents(mod.edits)) == 43
    run(RETROARC, "pack", mod.original, mod.edits, mod.out)
    assert run(RETROARC, "diff", mod.original, mod.out).stdout == ""
