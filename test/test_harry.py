import ctypes
import io
import json
import struct
import subprocess
import zipfile

import pytest
from PIL import Image, ImageSequence

import harry_files as harry
from packages import zipped
from support import (RETROARC, assert_atlas_cuts_frames, assert_indexed, contents, patched, properties,
                     read_gpl, rgba, run, tiled_picture)

PALETTE = bytes(range(256)) * 3
DAY, NIGHT = (bytes((index * step + 1) % 64 for index in range(768)) for step in (1, 5))
TILES = b"".join(bytes([number, 0] * 128) for number in range(1, 256))
PICTURE = harry.pcx(3, 2, PALETTE, bytes([1, 200, 255, 0, 0, 7]))
CREATURES = harry.frames([(2, 1, b"\1\0"), (1, 1, b"\2"), (1, 1, b"\3"), (0, 0, b""), (1, 1, b"\4"),
                          (2, 1, b"\4\4")], bytes([4, 1, 3, 2]))
ART = [("MISSION1.CHR", TILES), ("TITLE.PCX", PICTURE), ("ADVERT.1", PICTURE), ("A.4BT", bytes(900)),
       ("KEYS.ICO", harry.frames([(2, 2, b"\0\1\2\3")])),
       ("SHIP.ROB", harry.cutscene(PICTURE, [b"\2\1\x09\x08\1", b"\0\0\5\4\0\6"]))]
LEVELS = [("M1Z2.GMF", harry.level(1, 1, NIGHT, b"\0\xfe", [(7, 0, 0, 5)])),
          ("M1Z1.GMF", harry.level(2, 1, DAY, b"\1\xfe\xff\2", [(9, -3, 5, 1), (2, 0, 0, 0xFFFF)]))]


def widened(palette):
    return bytes(value << 2 | value >> 4 for value in palette)


def explode(packed, most):
    """Unpacks with libdynamite, which never stops on a stream with no end unless a write fails."""
    library, source, out = ctypes.CDLL("libdynamite.so.0"), io.BytesIO(packed), bytearray()
    callback = ctypes.CFUNCTYPE(ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)

    def read(buffer, size, _):
        piece = source.read(size)
        ctypes.memmove(buffer, piece, len(piece))
        return len(piece)

    def write(buffer, size, _):
        out.extend(ctypes.string_at(buffer, size))
        return size if len(out) <= most else 0
    library.dynamite_explode(callback(read), callback(write), None)
    return out[:most]


@pytest.fixture(params=[False, True], ids=["stored", "packed"])
def game(request, write):
    write(harry.bank(ART, request.param), "game/harry.-0")
    write(harry.bank(LEVELS, request.param), "game/renamed")
    return write(CREATURES, "game/HARRY.HSB").parent


def test_entries_and_pictures(mount, game):
    tree = mount(game / "harry.-0")
    assert contents(tree / "raw") == dict(ART) and tree.problems == []
    for name in ("TITLE", "ADVERT"):
        assert rgba(tree / f"images/{name}.png") == rgba(Image.frombytes("RGB", (3, 2), b"".join(
            PALETTE[3 * index:3 * index + 3] for index in (1, 200, 255, 0, 0, 7))))
    assert_indexed(tree / "sprites/KEYS/000.png", (2, 2), b"\0\1\2\3", transparent=True)
    assert_indexed(tree / "tiles/MISSION1/254.png", (16, 16), TILES[-256:], widened(DAY), True)
    assert read_gpl(tree / "palettes/TITLE.gpl") == PALETTE


def test_a_cutscene_is_frames_and_an_animation(mount, game):
    tree = mount(game / "harry.-0")
    expected = [bytes([1, 200, 255, 0, 0, 7]), bytes([1, 200, 9, 8, 0, 7]), bytes([5, 200, 9, 8, 0, 6])]
    assert Image.open(tree / "animations/SHIP.png").info["duration"] == 128
    stills = sorted((tree / "sprites/SHIP").iterdir())
    assert [Image.open(path).tobytes() for path in stills] == expected
    assert [rgba(frame) for frame in ImageSequence.Iterator(Image.open(tree / "animations/SHIP.png"))] == [
        rgba(path) for path in stills]


def test_a_level_takes_its_tiles_from_another_bank_and_opens_in_tiled(mount, game, scratch):
    tree = mount(zipped((path.name, path.read_bytes()) for path in game.iterdir())) / "renamed"
    assert_indexed(tree / "levels/M1Z1.png", (32, 16), bytes([2, 0] * 8 + [3, 0] * 8) * 16, widened(DAY))
    drawn = tiled_picture(tree / "maps/M1Z1.tmj", scratch, "--hide-layer", "actors", "--hide-layer", "start")
    assert [drawn.getpixel((x, 3)) for x in (0, 16)] == [
        Image.open(tree / "levels/M1Z1.png").convert("RGBA").getpixel((x, 3)) for x in (0, 16)]
    _, actors, _, start = json.loads((tree / "maps/M1Z1.tmj").read_text())["layers"]
    assert [(each["x"], each["y"], each["height"], properties(each).get("type_id"),
             properties(each).get("frame"))
            for each in actors["objects"] + start["objects"]] == [
                (-3, 6, 1, 9, 1), (0, 0, 20, 2, None), (24 * 16, 8 * 16, 0, None, None)]


def test_each_frame_has_its_box_and_the_colours_of_its_level(mount, game):
    sprites = mount(game / "HARRY.HSB") / "sprites"
    atlas = json.loads((sprites / "HARRY.json").read_text())["frames"]
    assert [(each["filename"], each["palette"], each["paletteReason"].split()[0]) for each in atlas] == [
        ("000.png", "M1Z1.GMF", "the"), ("001.png", "M1Z1.GMF", "this"), ("002.png", "M1Z1.GMF", "the"),
        ("004.png", "M1Z1.GMF", "the"), ("005.png", "M1Z2.GMF", "this")]
    assert atlas[0]["box"] == {"left": 1, "top": 2, "right": 4, "bottom": 3}
    assert_indexed(sprites / "HARRY/005.png", (2, 1), b"\4\4", widened(NIGHT), True)
    assert_atlas_cuts_frames(sprites / "HARRY")
    for name, palette in (("m1z2", widened(NIGHT)), ("TITLE.PCX", PALETTE)):
        chosen = mount(game / "HARRY.HSB", f"palette={name}")
        assert_indexed(chosen / "sprites/HARRY/001.png", (1, 1), b"\2", palette, True)


def test_missing_tiles_are_a_note_and_the_map_has_stand_ins(mount, scratch):
    tree = mount(harry.bank(LEVELS))
    assert tree.problems == [] and "M1Z2, M1Z1" in json.loads(
        (tree / "manifest.json").read_text())["notes"][0]
    assert not (tree / "levels").exists()
    drawn = tiled_picture(tree / "maps/M1Z1.tmj", scratch, "--hide-layer", "actors")
    assert drawn.getpixel((4, 4)) == (160, 160, 160, 255)


def test_the_invisible_wall_is_in_the_map_but_not_drawn(mount):
    tree = mount(harry.bank([ART[0], ("M1Z1.GMF", harry.level(2, 1, DAY, b"\1\xfd\xfd\xfe"))]))
    assert_indexed(tree / "levels/M1Z1.png", (32, 16), bytes([2, 0] * 8 + [0] * 16) * 16)
    assert tree.json("maps/M1Z1.tmj")["layers"][2]["data"] == [0xFD + 1, 0]
    assert Image.open(tree / "maps/M1Z1.tiles.png").crop((208, 240, 256, 256)).tobytes() == bytes(768)


@pytest.mark.parametrize("kind, has_radar", [(27, True), (28, True), (75, True), (26, False)])
def test_the_radar_takes_32_colours_in_a_level_with_a_captive(mount, kind, has_radar):
    tree = mount(harry.bank([("M1Z1.GMF", harry.level(1, 1, DAY, b"\0\0", [(kind, 0, 0, 0)]))]))
    radar = b"".join(bytes([0, 2 * step, 0]) for step in range(8)).ljust(96, b"\0")
    assert read_gpl(tree / "palettes/M1Z1.gpl") == widened(patched(DAY, 223 * 3, radar * has_radar))


def test_an_empty_slot_is_no_actor(mount):
    tree = mount(harry.bank([("A.HSB", CREATURES), LEVELS[0],
                             ("M1Z1.GMF", harry.level(1, 1, DAY, b"\0\0", [(0, 1, 1, 5), (9, 2, 2, 1)]))]))
    level = tree.json("maps/M1Z1.tmj")
    assert [each["id"] for each in level["layers"][1]["objects"]] == [2] and level["nextobjectid"] == 4
    assert tree.json("sprites/A.json")["frames"][-1]["palette"] == "M1Z2.GMF"


@pytest.mark.parametrize("icons, screen", [("CREDIES", "ALIEN-8.PCX"), ("CREDIES", "CREDSCR.PCX"),
                                           ("EOLDIGIT", "ELEVATOR.PCX")])
def test_icons_take_the_colours_of_their_screen(mount, icons, screen):
    tree = mount(harry.bank([("A.PCX", PICTURE), (screen, PICTURE), (f"{icons}.BBK", dict(ART)["KEYS.ICO"])]))
    assert tree.json(f"sprites/{icons}.json")["meta"]["palette"] == screen


def test_a_cutscene_past_the_limit_keeps_its_first_frame(write, scratch):
    huge = harry.cutscene(harry.pcx(1024, 512, PALETTE, bytes(1024 * 512)), [b"\0\0\1"] * 255)
    said = run(RETROARC, "extract", write(harry.bank([("A.ROB", huge)])), scratch / "out", status=1).stderr
    assert "256 frames of 1024x512 are past the limit" in said
    assert list(contents(scratch / "out/sprites/A")) == ["000.png"]


def test_a_windows_icon_is_left_alone(mount, game):
    Image.new("RGB", (16, 16)).save(game / "GAME.ICO")
    (game / "KEYS.ICO").write_bytes(dict(ART)["KEYS.ICO"])
    tree = mount(game)
    assert (tree / "GAME.ICO").is_file() and (tree / "KEYS.ICO/sprites/KEYS/000.png").is_file()


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("damage, cause, kept", [
    (lambda data, at: data[:-9], "cut short", {"A", "B", "C.truncated"}),
    (lambda data, at: patched(data, 18, bytes([data[18] + 4])), "runs past the next entry", {"A", "B", "C"}),
    (lambda data, at: patched(data, at, b"x"), "belong to no entry", {"A", "C"}),
    (lambda data, at: patched(data, at + 20, b"\x7f"), "runs past the next entry", {"A", "B", "C"})])
def test_a_broken_chain_loses_only_what_it_must(mount, rng, packed, damage, cause, kept):
    entries = {name: rng.randbytes(300) for name in "ABC"}
    data = harry.bank(list(entries.items()), packed)
    tree = mount(damage(data, data.index(b"\4-ID-", 1)))
    found = contents(tree / "raw")
    assert set(found) == kept and cause in str(tree.problems)
    assert all(len(data) > 280 and entries[name[0]].startswith(data) for name, data in found.items())


def test_damage_inside_an_entry_is_named_and_the_rest_stays(write, scratch):
    data = harry.bank([("BAD.TXT", b"text"), ("BAD.PCX", PICTURE[:-5]), ("BAD.GMF", LEVELS[0][1][:-1]),
                       ("CUT.ROB", dict(ART)["SHIP.ROB"][:-1]), ("CUT.HSB", CREATURES[:-1]), *ART], True)
    message = run(RETROARC, "extract", write(patched(data, 22, b"\5")), scratch / "out", status=1).stderr
    for cause in ("BAD.TXT", "unpacks to less", "does not end with a palette", "the level needs more",
                  "frame 2 lies past", "frame 5 needs more"):
        assert cause in message
    assert {"sprites/CUT/001.png", "sprites/CUT~2/004.png", "images/TITLE.png"} <= set(
        contents(scratch / "out"))


def test_listing_raw_unpacks_nothing(mount):
    """Unpacking would find that the size is wrong."""
    tree = mount(patched(harry.bank([("A.PCX", PICTURE)], True), 22, struct.pack("<I", 4_000_000_000)))
    assert (tree / "raw/A.PCX").stat().st_size == 4_000_000_000
    with pytest.raises(OSError):
        (tree / "raw/A.PCX").open("rb", buffering=0).read(1)


@pytest.mark.parametrize("head", [b"\0\4", b"\0\5", b"\0\6"])
def test_any_stream_unpacks_as_libdynamite_does(mount, rng, head):
    packed = head + bytes(9000) + rng.randbytes(3000)  # the zeros are literals for copies to draw on
    header = struct.pack("<5sB12sII", b"\4-ID-", 1, b"A", len(packed) + 1, 1 << 20)
    ours = (mount(header + packed) / "raw/A.truncated").read_bytes()
    assert len(ours) > 6000 and ours == explode(packed, len(ours))


def test_the_freeware_release(mount, freeware):
    tree, download = mount(freeware), zipfile.ZipFile(freeware)
    for name, count in (("HARRY.-0", 88), ("INTRO.-0", 14), ("MAPS.-0", 20), ("ORDER.-0", 27), ("SFX.-0",
                                                                                                23)):
        manifest, data = json.loads((tree / name / "manifest.json").read_text()), download.read(name)
        assert len(manifest["entries"]) == count and manifest["problems"] == []
        pictures = {tuple(rgba(path)) for path in (tree / name).glob("images/*.png")}
        for entry in manifest["entries"]:
            path = tree / name / entry["path"]
            assert path.read_bytes() == explode(data[entry["offset"]:entry["offset"] + entry["packed_size"]],
                                                1 << 20)
            assert path.suffix not in (".PCX", ".PCC") or tuple(rgba(path)) in pictures
    assert Image.open(tree / "MAPS.-0/levels/M1Z1.png").size == (60 * 16, 150 * 16)
    assert Image.open(tree / "INTRO.-0/animations/SHIP.png").n_frames == 19
    assert_atlas_cuts_frames(tree / "HARRY.HSB/sprites/HARRY")


def test_a_damaged_neighbour_is_told_of(write, scratch):
    art = write(harry.bank([("MISSION1.CHR", TILES[:512]), ("A.HSB", CREATURES)]), "game/A")
    maps = write(harry.bank([*LEVELS, ("M1Z3.GMF", b"cut")]), "game/B")
    for path, causes in ((art, ("only 2 of its 255 tiles", "M1Z3.GMF in the bank beside")),
                         (maps, ("MISSION1.CHR in the bank beside", ))):
        message = run(RETROARC, "extract", path, scratch / path.name, status=1).stderr
        assert all(cause in message for cause in causes)
    run(RETROARC, "check", write(harry.frames([(2, 2, b"abcd")] * 2)[:-1], "CUT.JFT"), status=1)


def test_icons_tell_of_a_damaged_level_whose_colours_they_would_take(write):
    write(harry.bank([("M1Z1.GMF", b"cut")]), "game/B")
    font = write(harry.frames([(2, 2, b"abcd")]), "game/A.JFT")
    assert "M1Z1.GMF in the bank beside" in run(RETROARC, "check", font).stderr


def test_frames_of_two_cutscenes_are_right_in_any_order(write, rng):
    picture = harry.pcx(8, 1, PALETTE, bytes(8))
    path = write(harry.bank([(f"{ink}.ROB", harry.cutscene(picture, [bytes([x, 0, ink]) for x in range(8)]))
                             for ink in (1, 2)]))
    order = [(rng.choice([1, 1, 1, 2]), rng.randrange(9)) for _ in range(60)]
    files = subprocess.check_output(
        [RETROARC, "cat", path, *(f"sprites/{ink}/{frame:03}.png" for ink, frame in order)])
    size = len(files) // len(order)
    assert [Image.open(io.BytesIO(files[at:at + size])).tobytes() for at in range(0, len(files), size)] == [
        bytes([ink] * frame).ljust(8, b"\0") for ink, frame in order]


@pytest.mark.plain_build
def test_it_is_the_last_sprite_that_is_past_the_limit_on_frames(write):
    sixteenth_of_the_limit = harry.frames([(1, 1, b"\1")]) * 62_500
    path = write(harry.bank([(f"{number:02}.ICO", sixteenth_of_the_limit) for number in range(17)]))
    refused = [line for line in run(RETROARC, "check", path, status=1).stdout.splitlines()
               if "limit of 1000000 frames" in line]
    assert len(refused) == 1 and "16.ICO" in refused[0]


def test_a_bank_is_read_once_however_many_draw_on_it(mount, write, rng):
    tiles = write(harry.bank([("MISSION1.CHR", rng.randbytes(len(TILES)))], packed=True), "game/tiles")
    for number in range(20):
        write(harry.bank(LEVELS), f"game/{number}")
    tree = mount(tiles.parent)
    assert len({(tree / f"{number}/levels/M1Z1.png").read_bytes() for number in range(20)}) == 1
    assert len(TILES) <= tree.store.st_size < 2 * len(TILES)
