"""Discs as they were really mastered and really copied."""

import os
import struct

import pytest

import samples
from packages import raw_image
from support import RETROARC, contents, patched, run

GAME = samples.sample_sb0()


@pytest.fixture
def master(write, scratch):
    def master(*flags, **more):
        for name, data in {"GAME/GFX.SB0": GAME, "GAME/NOTE.TXT": b"hello", **more}.items():
            write(data, f"files/{name}")
        return run("genisoimage", "-quiet", *flags, scratch / "files", text=False).stdout
    return master


def record_of(iso, name):
    return iso.index(bytes([len(name)]) + name, 19 * 2048) - 32


def assert_intact(path):
    assert "0 problems" in run(RETROARC, "check", path).stdout
    assert run(RETROARC, "cat", path, "GAME/NOTE.TXT").stdout == "hello"


def resized(raw, start, end, more=b""):
    return b"".join(raw[at + start:at + end] + more for at in range(0, len(raw), 2352))


@pytest.mark.parametrize("lead_in", [0, 150, 700])
@pytest.mark.parametrize("size, make", [
    (2048, lambda iso: iso),
    (2336, lambda iso: resized(raw_image(iso, 2, True), 16, 2352)),
    (2352, lambda iso: raw_image(iso, 2, True)),
    (2448, lambda iso: resized(raw_image(iso, 1, True), 0, 2352, b"\x40" * 96))])
def test_the_volume_is_found_whatever_the_sectors_and_the_lead_in(master, write, size, make, lead_in):
    image = bytes(lead_in * size) + make(master("-no-pad")) + b"NER5" + bytes(8)
    assert_intact(write(image))
    if size != 2048:
        damaged = write(patched(image, image.index(b"hello"), b"j"))
        assert "is damaged" in run(RETROARC, "check", damaged, status=1).stdout


@pytest.mark.parametrize("offset, new", [(1395, b"Mastered by"), (156, b"\x30"), (188, b"\0"), (881, b"\0")],
                         ids=["reserved text", "long root record", "nameless root", "no version"])
def test_slips_in_the_descriptor_do_not_matter(master, write, offset, new):
    assert_intact(write(patched(master(), 16 * 2048 + offset, new)))


def test_an_audio_track_is_left_out_with_a_note(master, write):
    iso = master(**{"TRACK.CDA": b"x"})
    disc = write(patched(iso, record_of(iso, b"TRACK.CDA;1") + 2, struct.pack("<I", 99_000)))
    assert_intact(disc)
    listing = run(RETROARC, "ls", disc)
    assert "TRACK" not in listing.stdout and "TRACK.CDA" in listing.stderr


def test_a_folder_may_be_stored_before_its_parent(master, write):
    iso = master()
    at = record_of(iso, b"GAME") + 2
    folder = struct.unpack_from("<I", iso, at)[0] * 2048
    moved = patched(patched(iso, 2048, iso[folder:folder + 2048]), folder, bytes(2048))
    assert_intact(write(patched(moved, at, struct.pack("<I", 1))))


def test_a_resource_fork_does_not_take_the_name_of_its_file(master, write):
    iso = master(**{"GAME/NOTE.TXS": b"fork"})
    at = record_of(iso, b"NOTE.TXS;1")
    disc = write(patched(patched(iso, at + 25, b"\4"), at + 33, b"NOTE.TXT"))
    assert_intact(disc)
    assert run(RETROARC, "cat", disc, "GAME/NOTE.TXT.rsrc").stdout == "fork"


def test_a_folder_inside_itself_costs_only_itself(master, write):
    iso = master(**{"LOOP/A.TXT": b"a"})
    disc = write(patched(iso, record_of(iso, b"LOOP") + 2, iso[16 * 2048 + 158:][:4]))
    assert "/LOOP" in run(RETROARC, "check", disc, status=1).stdout
    assert run(RETROARC, "cat", disc, "GAME/NOTE.TXT").stdout == "hello"


@pytest.mark.parametrize("flags, names", [
    (["-J"], ["Long name, with é.text", "no extension"]),
    (["-R", "-J"], ["x" * 200, "a/b/c/d/e/f/g/h/i/j/deep é"]), (["-XA", "-R"], ["lower case"])])
def test_long_names_are_used(master, mount, scratch, flags, names):
    iso = master("-input-charset", "utf-8", *flags, **{name: name.encode() for name in names})
    tree = mount(iso)
    found = {name: data for name, data in contents(tree.path).items()
             if "GAME" not in name and "html" not in name}
    assert found == {name: name.encode() for name in names}
    assert (tree / names[0]).stat().st_mtime == int((scratch / "files" / names[0]).stat().st_mtime)


@pytest.mark.parametrize("sheet", [
    b'FILE "DISC.BIN" BINARY\r\n  TRACK 01 MODE1/2352\r\n',
    b"\xef\xbb\xbffile disc.bin binary\ntrack 1 mode1/2352",
    b'FILE "a.wav" WAVE\n TRACK 01 AUDIO\nFILE "C:\\Old caf\xe9.BIN" BINARY\n TRACK 02 MODE1/2352\n'])
def test_a_cue_sheet_opens_its_image(master, write, sheet):
    image = write(raw_image(master()), "disc.bin")
    assert_intact(write(sheet, "Disc.cue"))
    os.unlink(image)
    assert "is not beside it" in run(RETROARC, "ls", image.with_name("Disc.cue"), status=2).stderr
