"""Halloween Harry's sounds, music, story and creatures."""

import os
import wave

import pytest
from PIL import Image, ImageChops, ImageSequence

import harry_files as harry
from small_harry import BANKS, DAY, FRAMES, MUSIC, NIGHT, PICTURE, layers_of, write_game
from packages import zipped
from support import RETROARC, assert_indexed, properties, rgba, run, tiled_picture
from test_harry import widened


@pytest.fixture
def tree(write, mount):
    return mount(write_game(write, packed=True))


def played(module, scratch):
    """The module's sound, from libopenmpt."""
    (scratch / "tune.mod").write_bytes(module.read_bytes())
    run("openmpt123", "--quiet", "--render", "--force", "--no-float", "--samplerate", "8000", "--dither", "0",
        scratch / "tune.mod")
    with wave.open(str(scratch / "tune.mod.wav")) as sound:
        return sound.getnframes() / 8000, sound.readframes(8000)


def test_a_sound_has_the_rate_at_which_the_game_plays_it(tree):
    for name, rate, samples in (("ZAPIN", 19484, b"\0\xf0\x10\x80"), ("BEEP", 8192, b"\x80\x80")):
        with wave.open(str(tree / f"HARRY.-0/sounds/{name}.wav")) as sound:
            assert (sound.getparams()[:3], sound.readframes(9)) == ((1, 1, rate), samples)


def test_music_is_a_module_that_plays(tree, scratch):
    module = tree / "HARRY.-0/music/TUNE.mod"
    assert module.stat().st_size == 1084 + 2048 + 64
    assert module.read_bytes()[952:956] == b"\0\1\0\0"
    assert module.read_bytes().endswith(b"\x70\x70\x70\x70\x90\x90\x90\x90" * 8)
    seconds, sound = played(module, scratch)
    assert seconds == pytest.approx(3 * 7.68, abs=0.3) and len(set(sound)) > 50


@pytest.mark.parametrize("cut, cause, is_kept", [
    (1, "inside its samples", True), (99, "inside its patterns", False), (3000, "not a ProTracker", False)])
def test_music_that_is_cut_keeps_its_notes(mount, cut, cause, is_kept):
    tree = mount(harry.bank([("A.4MD", MUSIC[:-cut])]))
    assert cause in str(tree.problems) and (tree / "music/A.mod").exists() == is_kept


def test_dialogue_help_and_hints_are_plain_text(tree, mount):
    talk = (b"S[diane1.pcx  ];\r\n-Hello.;\r\nP2;\r\n+Hi; you?;\r\n*\x1b[2Jcaf\x82;\r\n/Hm.;\r\n}Bow!;\r\n"
            b"=Later;\r\n-Lost!\r\n-EOT-;\r\n-No;\r\n")
    page = b"*char12.jft;\r\n-\xceKeys;\r\n-\xc8;\r\n^001,002,a.pcc;\r\n-  Up;\r\n!;\r\n\x1a"
    text = mount(harry.bank([("A.PCX", PICTURE), ("A.DLG", talk), ("HELP.INS", page)])) / "text"
    assert (text / "A.txt").read_text().split("\n\n") == [
        "Diane: Hello.", "Harry: Hi; you?", "Diane: [2Jcafé", "Harry: Hm.", "Alien leader: Bow!",
        "Caption: Later", "Diane: Lost\n"]
    assert (text / "HELP.txt").read_text() == "Keys\n\n  Up\n"
    assert os.listdir(tree / "MAPS.-0/text") == ["M1Z1.txt"]
    assert (tree / "MAPS.-0/text/M1Z1.txt").read_text() == "Diane: Look up.\nThen jump.\n"


def test_a_font_is_a_sprite(tree):
    assert len(os.listdir(tree / "HARRY.-0/sprites/FONT-D")) == 91
    assert_indexed(tree / "HARRY.-0/sprites/FONT-D/001.png", (8, 8), bytes(at % 6 for at in range(64, 128)),
                   widened(DAY), True)


def test_actors_are_drawn_between_the_layers_and_tiled_agrees(tree, scratch):
    levels = tree / "MAPS.-0/levels"
    wanted = Image.open(levels / "M1Z1.png").copy()
    front = wanted.crop((0, 48, 480, 64))
    for x, y, number, is_mirrored in ((-7, 30, 91, False), (13, 40, 97, True), (100, 140, 223, False),
                                      (200, 20, 227, False), (470, -9, 325, False), (400, 100, 284, False)):
        width, height, pixels = FRAMES[number]
        frame = Image.frombytes("L", (width, height), pixels)
        frame = frame.transpose(Image.FLIP_LEFT_RIGHT) if is_mirrored else frame
        wanted.paste(Image.frombytes("P", frame.size, frame.tobytes()), (x, y),
                     frame.point([0] + [255] * 255))
    wanted.paste(front, (0, 48), Image.frombytes("L", front.size, b"\xff\0" * (240 * 16)))
    assert_indexed(levels / "M1Z1-actors.png", wanted.size, wanted.tobytes(), widened(DAY))
    drawn = tiled_picture(tree / "MAPS.-0/maps/M1Z1.tmj", scratch, "--hide-layer",
                          "start").crop((0, 0, 56, 160))
    ours = wanted.convert("RGBA").crop((0, 0, 56, 160))
    assert ImageChops.difference(Image.composite(drawn, ours, drawn), ours).convert("RGB").getbbox() is None


def test_a_map_tells_of_its_actors_tiles_and_parallax(tree):
    level = tree.json("MAPS.-0/maps/M1Z1.tmj")
    layers = layers_of(level)
    actors = {each["id"]: each for each in layers["actors"]["objects"]}
    assert [(each["name"], each["visible"], each.get("gid", 0) >> 31) for each in actors.values()] == [
        ("zombie man", True, 0), ("zombie woman", True, 1), ("switch", True, 0), ("door", True, 0),
        ("flying head", False, 0), ("vending machine", True, 0), ("touch trigger", True, 0),
        ("info disk", True, 0)]
    assert {"name": "trigger", "type": "object", "value": 4} in actors[5]["properties"]
    assert properties(actors[9])["hint"] == "Look up.\nThen jump."
    assert [properties(tile)["blocks"] for tile in level["tilesets"][0]["tiles"][:2]] == [False, True]
    assert (layers["back"]["parallaxx"], layers["back"]["parallaxy"]) == (0.25, 0.25)


def test_a_creature_moves_in_one_palette(tree):
    folder = tree / "HARRY.HSB"
    atlas = tree.json("HARRY.HSB/sprites/HARRY.json")
    assert [frame["palette"] for frame in atlas["frames"][279:285]] == [
        "M1Z1.GMF", *["M1Z2.GMF"] * 4, "M1Z1.GMF"]
    assert_indexed(folder / "sprites/HARRY/283.png", (42, 76), FRAMES[283][2], widened(NIGHT), True)
    for name, numbers, duration in (("generator/loop", range(280, 284), 148),
                                    ("hook/swing", [256, 257, 258, 257], 148),
                                    ("flying-head/fly", range(138, 142), 111)):
        assert atlas["animations"][name] == [f"{number}.png" for number in numbers]
        moving = Image.open(folder / f"animations/{name}.png")
        assert moving.info["duration"] == duration
        assert [rgba(frame) for frame in ImageSequence.Iterator(moving)] == [
            rgba(folder / f"sprites/HARRY/{number}.png") for number in numbers]
    assert "zombie-man" in os.listdir(folder / "animations") and not (folder / "animations/turtle").exists()


def test_frames_that_do_not_fit_the_table_keep_plain_numbers(write, mount):
    game = write_game(write, packed=False)
    write(harry.frames(FRAMES[20:], bytes(4)), "game/HARRY.HSB")
    tree = mount(game)
    assert not (tree / "HARRY.HSB/animations").exists()
    assert list(tree.json("HARRY.HSB/sprites/HARRY.json")["animations"]) == ["all"]
    assert layers_of(tree.json("MAPS.-0/maps/M1Z1.tmj"))["actors"]["objects"][0]["name"] == "type 3"


def test_a_lone_picture_or_level_opens_and_lends_its_colours(write, mount):
    game = write_game(write, packed=False)
    picture, level = write(PICTURE, "game/title.pcx"), write(BANKS["MAPS.-0"][0][1], "game/M1Z9.ICO")
    assert rgba(mount(picture) / "images/title.png") == rgba(picture)
    in_bank = mount(game) / "MAPS.-0/levels/M1Z1-actors.png"
    assert rgba(mount(level) / "levels/M1Z9-actors.png") == rgba(in_bank)
    assert_indexed(mount(game / "HARRY.HSB", f"palette={picture}") / "sprites/HARRY/036.png", (10, 9),
                   FRAMES[36][2], PICTURE[-768:], True)
    Image.new("RGB", (4, 4)).save(game / "photo.pcx")
    download = mount(zipped([("A.PCX", PICTURE), ("B.PCX", (game / "photo.pcx").read_bytes())]))
    assert (download / "A.PCX/images/A.png").is_file() and (download / "B.PCX").is_file()


def test_the_freeware_plays_and_speaks(freeware, scratch):
    run(RETROARC, "extract", freeware, scratch / "all", "HARRY.-0/music", "INTRO.-0", "HARRY.HSB/animations")
    assert played(scratch / "all/HARRY.-0/music/ZONE-1A.mod", scratch)[0] > 30
    assert len(list(scratch.glob("all/*/music/*.mod"))) == 21
    assert len(os.listdir(scratch / "all/HARRY.HSB/animations")) == 52
    assert (scratch / "all/INTRO.-0/text/INTRO.txt").read_text().startswith("Diane: ")
