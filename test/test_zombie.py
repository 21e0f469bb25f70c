"""SB0 archives, HSI Raw pictures and SPR sprites."""

import os
import random
import struct

import pytest
from PIL import Image

import generated
from support import (MOUNT, RETROARC, assert_atlas_cuts_frames, assert_indexed, contents, files_below,
                     read_gpl, run)
from zombie_files import hsi, sb0, spr

SPRITE = spr([(2, 1, b"\0\1")])


def picture(seed):
    return hsi(1, 1, random.Random(seed).randbytes(768), b"\0")


def test_the_builder_reproduces_the_real_table(gfx):
    assert gfx.startswith(bytes.fromhex(
        "0A 53 55 42 30 46 49 4C 45 31 30 0B 48 39 35 54 45 53 54 2E 52 41 57 00 C5 06 00 00 20 FD"))
    assert list(struct.iter_unpack("<B12s2I", gfx[11:11 + 8 * 21])) == [
        (11, b"H95TEST.RAW\0", 0x006C5, 64800), (11, b"H95LOAD.RAW\0", 0x103E5, 64800),
        (7, b"WNG.RAW.RAW\0", 0x20105, 64800), (8, b"ANI1.RAWRAW\0", 0x2FE25, 62240),
        (8, b"ANI2.RAWRAW\0", 0x3F145, 49952), (10, b"GWE-L1.RAWW\0", 0x4B465, 64800),
        (12, b"H95TITLE.RAW", 0x5B185, 64800), (11, b"ZW1-CHR.RAWW", 0x6AEA5, 64800)]


@pytest.mark.parametrize("option", ["nocompress", "compress"])
def test_an_archive_like_the_real_one_is_exact(mount, gfx, gfx_entries, option):
    tree, entries = mount(gfx, option), dict(gfx_entries)
    assert contents(tree / "raw") == entries
    assert tree.problems == []
    for name, data in entries.items():
        if name.endswith(".RAW"):
            assert_indexed(tree / f"images/{name[:-4]}.png", struct.unpack_from(">2H", data, 8),
                           data[800:], data[32:800])
            assert read_gpl(tree / f"palettes/{name[:-4]}.gpl") == data[32:800]
    palettes = {"CHARSEL": "CHARSEL1.RAW", "HISCORE": "HISCORE.RAW", "STATS": "STAT1.RAW",
                "STATNUM": "STAT1.RAW"}
    for stem, (count, _, _) in generated.GFX_SPRITES.items():
        data, at, source = entries[f"{stem}.SPR"], 2, palettes.get(stem, "ANI1.RAW")
        assert len(os.listdir(tree / "sprites" / stem)) == count
        for number in range(count):
            size = struct.unpack_from("<2H", data, at + 4)
            at += 8 + size[0] * size[1]
            assert_indexed(tree / f"sprites/{stem}/{number:03}.png", size,
                           data[at - size[0] * size[1]:at], entries[source][32:800], True)
        assert tree.json(f"sprites/{stem}.json")["meta"]["palette"] == source
        assert_atlas_cuts_frames(tree / "sprites" / stem)
    run("pngcheck", "-q", *(n for n in files_below(tree.path) if n.endswith(".png")), cwd=tree.path)


def test_kinds_of_picture(mount, rng):
    rgb, wide = rng.randbytes(18), rng.randbytes(70000 * 2)
    tree = mount(sb0([("RGB.RAW", hsi(3, 2, b"", rgb, dpi=300)),
                      ("XLAT.BIN", hsi(2, 1, b"\1\2\3", b"\0\xff", dpi=-1)),
                      ("WIDE.RAW", hsi(70000, 2, bytes(768), wide)),
                      ("PIC.SPR", picture(1)), ("LEVEL.RAW", b"\4GID2"), ("EMPTY", b"")]))
    image = Image.open(tree / "images/RGB.png")
    assert (image.mode, image.tobytes(), round(image.info["dpi"][0])) == ("RGB", rgb, 300)
    assert_indexed(tree / "images/XLAT.png", (2, 1), b"\0\xff", b"\1\2\3")
    assert "dpi" not in Image.open(tree / "images/XLAT.png").info
    assert_indexed(tree / "images/WIDE.png", (70000, 2), wide)
    assert files_below(tree / "palettes") == ["PIC.gpl", "WIDE.gpl", "XLAT.gpl"]
    assert read_gpl(tree / "palettes/XLAT.gpl") == b"\1\2\3"
    assert not (tree / "sprites").exists() and tree.problems == []


@pytest.mark.parametrize("width, height", [(254, 257), (255, 256), (254, 514), (1, 65535)])
def test_sizes_at_the_edge_of_a_stored_block(mount, rng, width, height):
    pixels = rng.randbytes(width * height)
    path = mount(sb0([("A", hsi(width, height, bytes(3), pixels))])) / "images/A.png"
    assert path.stat().st_size == len(path.read_bytes())
    assert_indexed(path, (width, height), pixels)


def test_kinds_of_sprite(mount):
    frames = [(1, 2, b"\5\6"), (0, 7, b""), (2, 1, b"\7\0")]
    tree = mount(sb0([("bare.spr", spr(frames, counted=False)),
                      ("LIAR.Spr", b"\xff\xff" + spr(frames)[2:] + b"padding"),
                      ("NONE.SPR", spr([])), ("MANY.SPR", spr([(1, 1, b"\1")] * 1001))]))
    for stem in ("bare", "LIAR"):
        assert os.listdir(tree / "sprites" / stem) == ["000.png", "002.png"]
        assert_indexed(tree / f"sprites/{stem}/002.png", (2, 1), b"\7\0", transparent=True)
    assert os.listdir(tree / "sprites/MANY")[::1000] == ["0000.png", "1000.png"]
    assert not (tree / "sprites/NONE").exists() and tree.problems == []


@pytest.mark.parametrize("pictures, expected", [
    (["ANI1.RAW", "FACES2.RAW", "faces.raw"], "faces.raw"),
    (["ANI1.RAW", "FACE.RAW", "FACES2.RAW", "FACES1.RAW"], "FACES2.RAW"),
    (["FAC.RAW", "ani1.raw"], "ani1.raw"),
    (["FIRST.RAW", "FAC.RAW"], "FIRST.RAW"),
])
def test_palette_order_within_an_archive(mount, pictures, expected):
    tree = mount(sb0([("FACES.BIN", hsi(1, 1, b"", b"rgb")), ("FACES.SPR", SPRITE),
                      *((name, picture(name)) for name in pictures)]))
    assert_indexed(tree / "sprites/FACES/000.png", (2, 1), b"\0\1", picture(expected)[32:800], True)
    assert tree.json("sprites/FACES.json")["meta"]["palette"] == expected


def test_a_lone_sprite_is_grey_until_the_main_archive_is_beside_it(mount, write):
    sprite = write(SPRITE, "game/_h.spr")
    grey = mount(sprite)
    assert_indexed(grey / "sprites/_h/000.png", (2, 1), b"\0\1",
                   bytes(level for level in range(256) for _ in "rgb"), True)
    assert "-o palette=" in grey.log.read_text()
    assert (grey.json("manifest.json")["format"], grey.problems) == ("spr", [])

    write(sb0([("ANI1.RAW", picture(1))]), "game/gfx.sb0")
    other = write(sb0([("FIRST.RAW", picture(2)), ("_h.spr", SPRITE)]), "game/LOCAL.SB0")
    for tree in (mount(sprite), mount(other)):
        assert_indexed(tree / "sprites/_h.png", (2, 1), b"\0\1", picture(1)[32:800], True)
        assert tree.log.read_text() == ""


GPL_FILES = {
    "gimp": b"GIMP Palette\nName: Mine\nColumns: 4\n#\n  1   2   3\tIndex 0\n250 251 252\tSky 2\n",
    "windows": b"\xef\xbb\xbfGIMP Palette\r\nName: Caf\xe9\r\n\r\n1 2 3\r\n250\t251\t252",
    "aseprite": b"GIMP Palette\nChannels: RGBA\n#\n  1 2 3   0\tUntitled\n250 251 252 255\tx\n\n",
    "hsi": hsi(1, 1, b"\1\2\3\xfa\xfb\xfc", b"\0"),
}


@pytest.mark.parametrize("kind", GPL_FILES)
def test_a_palette_file_colours_sprites_but_not_pictures(mount, write, kind):
    path = str(write(GPL_FILES[kind], "my,colours.gpl")).replace(",", "\\,")
    tree = mount(sb0([("A.RAW", picture(1)), ("A.SPR", SPRITE)]), f"palette={path}")
    assert_indexed(tree / "sprites/A/000.png", (2, 1), b"\0\1", b"\1\2\3\xfa\xfb\xfc", True)
    assert_indexed(tree / "images/A.png", (1, 1), b"\0", picture(1)[32:800])
    assert tree.json("sprites/A.json")["meta"]["palette"] == "my,colours.gpl"


@pytest.mark.parametrize("name", ["SKY.RAW", "sky", "Sky.png"])
def test_a_palette_named_by_its_picture(mount, name):
    tree = mount(sb0([("A.RAW", picture(1)), ("SKY.SPR", SPRITE), ("SKY.RAW", picture(2)),
                      ("A.SPR", SPRITE)]), f"palette={name}")
    assert_indexed(tree / "sprites/A/000.png", (2, 1), b"\0\1", picture(2)[32:800], True)


@pytest.mark.parametrize("text, complaint", [
    (b"GIMP Palette\n1 2 3\n1 2 256\n", "bad.gpl: line 3"),
    (b"GIMP Palette\n1 2\n", "line 2"),
    (b"GIMP Palette\n0.5 0.5 0.5\n", "line 2"),
    (b"GIMP Palette\n" + b"1 2 3\n" * 257, "at most 256"),
    (b"GIMP Palette\n", "no colours"),
    (b"JASC-PAL\n0100\n", "not a palette"),
    (hsi(1, 1, b"", b"rgb"), "24-bit"),
    (None, "neither a picture in the archive nor a file"),
])
def test_a_bad_palette_is_refused(sample_sb0, write, scratch, text, complaint):
    path = scratch / "bad.gpl" if text is None else write(text, "bad.gpl")
    assert complaint in run(MOUNT, "-f", sample_sb0, scratch, f"-opalette={path}", status=1).stderr


def test_every_entry_is_reachable_under_a_safe_name(mount):
    names = {b"A.RAW": "A.RAW", b"a.raw": "a~2.raw", b"A~2.RAW": "A~2~2.RAW", b"": "_", b"..": "_~2",
             b"../../x": ".._.._x", b'\\:*?"<>|': "________", b"\x1b[2J\0\n": "_[2J__",
             b"dot. ": "dot", b"CAF\x90": "CAFÉ", b"caf\x82": "café~2"}
    tree = mount(sb0([(name, b"of " + name) for name in names]))
    assert contents(tree / "raw") == {shown: b"of " + name for name, shown in names.items()}
    manifest = tree.json("manifest.json")
    assert [entry["path"] for entry in manifest["entries"]] == [f"raw/{n}" for n in names.values()]
    assert len(manifest["problems"]) == len(names) - 2
    assert "\x1b" not in tree.log.read_text()


def test_derived_names_never_hide_one_another(mount):
    tree = mount(sb0([("A.RAW", picture(1)), ("a.BIN", picture(2)), ("B.SPR", SPRITE),
                      ("B.png.SPR", SPRITE), (".SPR", SPRITE)]))
    assert os.listdir(tree / "images") == ["A.png", "a~2.png"]
    assert read_gpl(tree / "palettes/a~2.gpl") == picture(2)[32:800]
    for stem in ("B", "B.png~2", "_"):
        assert_atlas_cuts_frames(tree / "sprites" / stem)


def test_a_palette_option_passes_over_a_namesake_without_colours(mount, write):
    write(sb0([("PIC.RAW", hsi(1, 1, b"", b"rgb"))]), "game/A.SB0")
    write(sb0([("PIC.RAW", picture(1))]), "game/B.SB0")
    run(RETROARC, "ls", "-o", "palette=PIC", write(SPRITE, "game/L.SPR"))
