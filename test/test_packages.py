"""Zips, 7z files and disc images, made by other people's programs where one exists."""

import errno
import os
import random
import struct
import zipfile
import zlib
from pathlib import Path

import pytest

import harry_files as harry
import samples
from adventure_files import Writer
from packages import raw_image, zipped
from sample_game import sample_game
from support import MOUNT, RETROARC, contents, files_below, package, patched, run
from zombie_files import sb0

DTA = Writer(sample_game()).build()
FILES = {"GAME/YODESK.DTA": DTA, "GAME/SFX/BEEP.WAV": samples.beep(), "GAME/COPY.WAV": samples.beep(),
         "README.TXT": b"Read me", "EMPTY.TXT": b""}
CAPPED = ["prlimit", "--data=268435456", "--cpu=30"]


@pytest.fixture
def folder(write):
    for name, data in FILES.items():
        top = write(data, f"files/{name}").parents[name.count("/")]
    os.unlink(top / "GAME/COPY.WAV")
    os.link(top / "GAME/SFX/BEEP.WAV", top / "GAME/COPY.WAV")
    return top


def without_pages(top):
    return {
        name: data
        for name, data in contents(top).items() if "index.html" not in name and "gallery" not in name
    }


@pytest.mark.parametrize("kinds", [
    "zip", "exe", "7z", "iso", "bin", "mode2.bin", "iso zip", "bin 7z", "exe iso", "exe zip zip",
    "7z iso bin zip", "rar", "lzh", "cab", "tar", "tar.gz", "tar.bz2", "txz", "tar.zst", "cab lzh rar tgz",
    "zip cab iso lzh", "tgz rar 7z", "bin tgz", "exe 7z"
])
def test_a_package_shows_as_its_folder_would(mount, folder, scratch, kinds):
    expected, inside = without_pages(mount(folder).path), ""
    assert expected["GAME/YODESK.DTA/sounds/beep.wav"] == samples.beep()
    for number, kind in enumerate(kinds.split()):
        made = package(folder, scratch / f"level{number}" / f"P.{kind.upper()}")
        folder, inside = made.parent, f"{made.name}/{inside}"
    assert without_pages(mount(made) / inside.partition("/")[2]) == expected
    assert without_pages(mount(folder) / inside) == expected
    assert "0 problems" in run(RETROARC, "check", made).stdout


def test_a_package_stays_a_file_unless_its_names_suggest_a_game(mount, write):
    plain = {
        "photos.zip": zipped([("a.jpg", b"x"), ("SETUP.EXE", b"MZ"), ("ROM.BIN", bytes(1 << 16))]),
        "broken.docx": b"PK\3\4junk",
        "hidden.zip": zipped([("renamed", DTA)])
    }
    for name, data in {**plain, "game.dat": zipped([("renamed", DTA), ("a.sb0", b"?")])}.items():
        shelf = write(data, f"shelf/{name}").parent
    tree = mount(shelf)
    assert {name: (tree / name).read_bytes() for name in plain} == plain
    assert (tree / "game.dat/renamed/zones").is_dir() and (mount(plain["hidden.zip"])
                                                           / "renamed/zones").is_dir()
    assert "no readable game file" in run(RETROARC, "ls", shelf / "photos.zip", status=2).stderr


def test_names_follow_the_trees_rules_and_members_keep_their_dates(mount):
    names = {
        "../x": "_/x",
        "/abs/./y": "abs/y",
        "a": "a",
        "a/b": "a~2/b",
        "dos\\z": "dos/z",
        "CAF@.TXT": "CAFÉ.TXT",
        "日本.txt": "日本.txt",
        "index.html": "index~2.html",
        "nul": "nul_",
        "\x1b[2J": "_[2J"
    }
    members = [("G.DTA", DTA), *((name, shown.encode()) for name, shown in names.items()), ("a", b"a~3")]
    tree = mount(zipped(members).replace(b"CAF@", b"CAF\x90"), env={"TZ": "UTC", "LC_ALL": "C"})
    found = {name: data for name, data in without_pages(tree.path).items() if "G.DTA" not in name}
    assert found == {shown: shown.encode() for shown in [*names.values(), "a~3"]}
    assert (tree / "a").stat().st_mtime == (tree / "G.DTA/zones/000.png").stat().st_mtime == 856265520


def with_field(data, name, local_offset, new):
    """Changes a field of a zip's member, in both of its headers."""
    return patched(patched(data, data.index(name) - 30 + local_offset, new),
                   data.rindex(name) - 46 + local_offset + 2, new)


@pytest.mark.parametrize("offset, new, cause, status", [
    (14, b"\0\0\0\0", "CRC", 1), (6, b"\1", "encrypted", 2), (8, b"\6", "Unsupported", 2),
    (22, struct.pack("<I", 400_000), "bytes", 1), (22, struct.pack("<I", 0xF0000000), "limit", 1)])
def test_a_bad_member_fails_alone_with_its_cause(mount, write, scratch, rng, offset, new, cause, status):
    data = zipped([("A.TXT", b"before"), ("BAD.WAV", rng.randbytes(600_000)), ("G.DTA", DTA),
                   ("Z.TXT", b"after")])
    archive = write(with_field(data, b"BAD.WAV", offset, new))
    tree = mount(archive)
    with pytest.raises(OSError) as failure, (tree / "BAD.WAV").open("rb") as file:
        file.read(1)
    assert failure.value.errno in (errno.EIO, errno.EFBIG)
    assert [(tree / name).read_bytes() for name in ("A.TXT", "Z.TXT", "G.DTA/raw/VERS.bin")] == [
        b"before", b"after", b"\0\2\0\0"]
    (line, _) = run(RETROARC, "check", archive, status=status).stdout.splitlines()
    assert "BAD.WAV" in line and (cause in line or "size" in line)
    assert run(RETROARC, "extract", archive, scratch / "out", status=None).returncode > 0
    assert "Z.TXT" in files_below(scratch / "out") and "BAD.WAV" not in files_below(scratch / "out")


@pytest.mark.parametrize("kind", ["zip", "7z", "checked.bin"])
def test_a_changed_byte_in_a_game_is_an_error_and_never_a_wrong_picture(folder, write, scratch, kind):
    data = package(folder, scratch / f"P.{kind}", stored=True).read_bytes()
    at = data.index(b"STUP") + 50
    result = run(RETROARC, "cat", write(patched(data, at, bytes([data[at] ^ 1]))),
                 "GAME/YODESK.DTA/images/startup.png", status=2)
    assert result.stdout == "" and ("CRC" in result.stderr or "is damaged" in result.stderr)


def test_an_encrypted_game_is_refused_with_its_cause(folder, scratch):
    run("zip", "-qrP", "secret", scratch / "P.zip", ".", cwd=folder)
    assert "encrypted" in run(MOUNT, scratch / "P.zip", scratch, status=32).stderr


@pytest.mark.parametrize("kind, program", [("zip", b""), ("iso", b""), ("zip", b"MZ PK\3\4" + bytes(9000))],
                         ids=["zip", "iso", "self-extracting"])
def test_a_download_that_was_cut_short_keeps_its_whole_members(mount, write, scratch, rng, kind, program):
    write(DTA, "files/A.DTA")
    last = rng.randbytes(300_000)
    data = package(write(last, "files/Z.WAV").parent, scratch / f"P.{kind}", stored=True).read_bytes()
    archive = write(program + data[:data.index(last[:20]) + 100_000])
    assert len(os.listdir(mount(archive) / "A.DTA/zones")) == 3
    assert "Z.WAV" in run(RETROARC, "check", archive, status=1).stdout


@pytest.mark.plain_build
@pytest.mark.parametrize("kind", ["zip", "7z", "iso"])
def test_copying_in_any_order_reads_the_package_about_once(mount, write, scratch, rng, kind):
    members = {f"{number}.WAV": rng.randbytes(300_000) for number in range(200)}
    for name, data in {**members, "0.DTA": DTA}.items():
        folder = write(data, f"files/{name}").parent
    archive = package(folder, scratch / f"P.{kind}")
    tree = mount(archive, env={"TMPDIR": str(scratch)})
    for name in rng.sample(list(members), len(members)):
        assert (tree / name).read_bytes() == members[name]
    # Each byte is read from the package, perhaps also for its member's head, and back from the store.
    assert tree.bytes_read < 3 * archive.stat().st_size
    assert int(Path(f"/proc/{tree.daemon.pid}/status").read_text().split("VmHWM:")[1].split()[0]) < 58_000


@pytest.mark.plain_build
def test_a_large_member_is_not_unpacked_until_it_is_read(mount, rng):
    large = rng.randbytes(40_000_000)
    tree = mount(
        zipped([("A.AVI", large), ("G.DTA", DTA), ("Z.SB0", sb0([("A", large)]))], zipfile.ZIP_STORED))
    assert (tree / "G.DTA/zones/000.png").read_bytes() and tree.bytes_read < 3_000_000


@pytest.mark.threads
def test_many_readers_share_nested_packages(mount):
    rng = random.Random(1)
    inner = {f"{number}.zip": {"G.DTA": DTA, **{f"{n}.WAV": rng.randbytes(9000) for n in range(9)}}
             for number in range(8)}
    tree = mount(zipped((name, zipped(members.items())) for name, members in inner.items()))
    paths = [(name, f"{number}.WAV") for name in inner for number in range(9)]
    rng.shuffle(paths)
    said = run("xargs", "-P8", "-n3", "cksum", "-a", "crc", input=" ".join(map("/".join, paths)),
               cwd=tree.path)
    assert len(said.stdout.splitlines()) == len(paths)
    assert all((tree / outer / name).read_bytes() == inner[outer][name] for outer, name in paths)


def zeros_as_zip(name, gibibytes):
    """One block of deflate, repeated."""
    packer = zlib.compressobj(9, wbits=-15)
    block = packer.compress(bytes(1 << 24)) + packer.flush(zlib.Z_FULL_FLUSH)
    data = zipped([(name, block * 64 * gibibytes + packer.flush())], zipfile.ZIP_STORED)
    return with_field(with_field(data, name.encode(), 8, b"\x08"), name.encode(), 22,
                      struct.pack("<I", gibibytes << 30))


def nested(data, levels, width):
    for _ in range(levels):
        data = zipped((f"{number}.zip", data) for number in range(width))
    return data


@pytest.mark.plain_build
@pytest.mark.parametrize("make, limit", [(lambda: zeros_as_zip("GAME.SB0", 3), "for a member"),
                                         (lambda: zeros_as_zip("DISC.ISO", 3), "for a member"),
                                         (lambda: nested(zipped([("G.DTA", DTA)]), 4, 1), "nested deeper"),
                                         (lambda: nested(zipped([("a", b"")]), 3, 40), "packages inside"),
                                         (lambda: zipped((f"{number}.SB0", b"")
                                                         for number in range(100_001)), "100000 members")],
                         ids=["game", "disc", "deep", "wide", "many"])
def test_a_bomb_is_refused(write, make, limit):
    assert limit in run(*CAPPED, RETROARC, "check", write(make()), status=2).stderr


def test_a_raw_image_without_checksums_still_notices_a_wiped_sector(folder, write, scratch):
    data = raw_image(package(folder, scratch / "P.iso").read_bytes())
    at = data.index(b"Read me") // 2352 * 2352
    assert "is damaged" in run(RETROARC, "cat", write(patched(data, at, bytes(2352))), "README.TXT",
                               status=2).stderr


def test_a_large_game_with_a_wrong_checksum_is_not_blamed_for_its_size(write):
    data = zipped([("GFX.SB0", sb0([("BIG", bytes(6_000_000))])), ("OK.SB0", sb0([("A", b"a")]))])
    said = run(RETROARC, "check", write(patched(data, 14, b"abcd")), status=1).stdout
    assert "bad CRC" in said and "limit" not in said


def test_a_damaged_header_costs_only_its_member(mount, write):
    data = zipped([("A.TXT", b"a"), ("B.TXT", b"b"), ("G.DTA", DTA), ("Z.TXT", b"z")])
    archive = write(patched(data, data.index(b"B.TXT") - 30, b"Q"))
    tree = mount(archive)
    assert os.listdir(tree.path) == ["A.TXT", "G.DTA", "Z.TXT", "index.html"
                                     ] and (tree / "Z.TXT").read_text() == "z"
    assert "header is damaged" in run(RETROARC, "check", archive, status=1).stdout


@pytest.mark.plain_build
def test_many_failing_members_do_not_each_take_a_pass(mount, write, scratch, rng):
    data = zipped([("0.DTA", DTA), *((f"{number}.X", b"x" * 50) for number in range(1, 2000))],
                  zipfile.ZIP_STORED)
    start = data.index(b"1.X") - 30
    imploded = data[:start] + data[start:].replace(b"PK\3\4\x14\0\0\0\0", b"PK\3\4\x14\0\0\0\6")
    assert mount(imploded).bytes_read < 20 * len(data)

    for number in range(300):
        folder = write(rng.randbytes(20_000).hex().encode(), f"files/{number:03}.SPR").parent
    data = package(folder, scratch / "P.7z").read_bytes()
    tree = mount(patched(data, len(data) // 2, bytes(64)))
    assert (tree / "000.SPR/raw/000.SPR").read_bytes() and not (tree / "299.SPR").is_dir()
    assert tree.bytes_read < 10 * len(data)


@pytest.mark.plain_build
def test_a_shelf_lists_without_unpacking_its_discs_and_outlives_a_move(mount, write, scratch):
    write(DTA, "shelf/G.DTA")
    archive = write(zipped([("CD.ISO", bytes(9_000_000)), ("A.TXT", b"a" * 99)], zipfile.ZIP_STORED),
                    "shelf/cd.zip")
    for number in range(100):
        write(b"x", f"shelf/{number}.txt")
    tree = mount(archive.parent)
    assert tree.bytes_read < 1_000_000 and "A.TXT" in os.listdir(tree / "cd.zip")
    assert all((tree / f"{number}.txt").read_bytes() for number in range(100))
    archive.rename(scratch / "moved.zip")
    assert (tree / "cd.zip/A.TXT").read_bytes() == b"a" * 99


@pytest.mark.parametrize("mode", [1, 2])
def test_a_wrong_bit_in_sector_16_leaves_the_other_checksums_on(folder, write, scratch, mode):
    data = bytearray(raw_image(package(folder, scratch / "P.iso").read_bytes(), mode, checksums=True))
    data[16 * 2352 + 300] ^= 1
    assert "sector 16 is damaged" in run(RETROARC, "check", write(data), status=1).stdout
    assert run(RETROARC, "cat", write(data), "README.TXT").stdout == "Read me"
    data[data.index(b"Read me")] ^= 1
    assert "is damaged" in run(RETROARC, "cat", write(data), "README.TXT", status=2).stderr


@pytest.mark.parametrize("name, make", [
    ("G.DTA", lambda filler: Writer(sample_game()).build([(b"MORE", filler)])),
    ("G.SB0", lambda filler: sb0([("A", bytes(5000)), ("B.SPR", filler)])),
    ("G.BNK", lambda filler: harry.bank([("A", bytes(5000)), ("B.PCX", filler)])),
    ("G.-0", lambda filler: harry.bank([("A", bytes(range(256)) * 20), ("B.PCX", filler)], packed=True))])
def test_a_damaged_sector_is_damage_whatever_lies_on_it(write, scratch, rng, name, make):
    game = make(rng.randbytes(9000))
    iso = package(write(game, f"disc/{name}").parent, scratch / "P.iso").read_bytes()
    raw, first = raw_image(iso, checksums=True), iso.index(game[:2048]) // 2048
    for back in range(1, 7):
        at = (first + (len(game) + 2047) // 2048 - back) * 2352 + 100
        disc = write(patched(raw, at, bytes([raw[at] ^ 1])))
        assert "is damaged" in run(RETROARC, "check", disc, status=1).stdout
        run(RETROARC, "extract", disc, scratch / f"out{back}", status=1)
