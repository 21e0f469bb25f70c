"""Downloads as people really have them, and what is said of those that cannot be opened."""

import gzip
import os
import struct

import pytest

import samples
from adventure_files import Writer
from packages import zipped
from sample_game import sample_game
from support import RETROARC, contents, package, patched, run

DTA = Writer(sample_game()).build()


@pytest.fixture
def folder(write):
    return write(DTA, "files/G.DTA").parent


@pytest.mark.parametrize("kind, prefix", [
    ("zip", b"PK\7\x08"), ("zip", b"PK00"), ("zip", b"HTTP/1.0 200 OK\r\n\r\n"), ("zip", bytes(3_000_000)),
    *((kind, b"MZ Rar!\x1a\7\0 MSCF -lh5- 7z\xbc\xaf\x27\x1c".ljust(70_000, b"\0"))
      for kind in ("rar", "lzh", "cab", "7z"))], ids=lambda value: value if isinstance(value, str) else "")
def test_other_bytes_may_come_first(folder, mount, write, scratch, kind, prefix):
    data = prefix + package(folder, scratch / f"P.{kind}").read_bytes()
    name = "SETUP.EXE" if prefix.startswith(b"MZ") else "game.zip"
    assert "0 problems" in run(RETROARC, "check", write(data)).stdout
    assert len(os.listdir(mount(write(data, f"shelf/{name}").parent) / name / "G.DTA/zones")) == 3


def compressed_by_microsoft(path):
    run("mscompress", path)
    os.unlink(path)
    return path.with_name(f"{path.name}_").rename(path.with_name(f"{path.name[:-1]}_"))


def test_the_floppy_form_opens_as_the_game_with_its_sounds(mount, write, scratch):
    game = write(Writer(sample_game(), daw=True).build(), "floppy/DESKTOP.DAW")
    sound = write(samples.beep(), "floppy/BEEP.WAV")
    expected = contents(mount(game) / "zones")
    packed = compressed_by_microsoft(game)
    compressed_by_microsoft(sound)
    for top in (mount(packed).path, mount(package(game.parent, scratch / "P.7z")) / "DESKTOP.DA_"):
        assert contents(top / "zones") == expected
        assert (top / "sounds/beep.wav").read_bytes() == samples.beep()
    cut = write(packed.read_bytes()[:-99], "CUT.DA_")
    assert "CUT.DA_: it does not unpack" in run(RETROARC, "check", cut, status=1).stdout


@pytest.mark.plain_build
def test_a_floppy_file_that_is_cut_short_is_expanded_only_once(write, scratch):
    packed = compressed_by_microsoft(write(DTA + bytes(200_000), "G.DTA"))
    run("strace", "-fo", scratch / "calls", "-e", "trace=fallocate", RETROARC, "check",
        write(packed.read_bytes()[:-99], "CUT.DT_"), status=1)
    assert (scratch / "calls").read_text().count("fallocate") == 1


def test_a_kwaj_header_that_is_cut_short_is_an_error(write):
    dirty_memory = {**os.environ, "MALLOC_PERTURB_": "85", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    result = run(RETROARC, "check", write(b"KWAJ\x88\xf0\x27\xd1\1\0"), env=dirty_memory, status=2)
    assert "cut short" in result.stderr


def test_kwaj_need_not_state_its_size(mount):
    tree = mount(b"KWAJ\x88\xf0\x27\xd1" + struct.pack("<3H", 1, 14, 0) + bytes(byte ^ 255 for byte in DTA))
    assert len(os.listdir(tree / "zones")) == 3


def test_a_macs_notes_are_no_game(write):
    notes = b"\0\5\x16\7\0\2\0\0".ljust(200, b"\1")
    archive = write(zipped([("G.DTA", DTA), ("__MACOSX/._A.SPR", notes), ("._HARRY.HSB", notes)]))
    assert "0 problems" in run(RETROARC, "check", archive).stdout


@pytest.mark.parametrize("path, code_page", [
    ("ソフト/G.DTA", "cp932"), ("ソフト\\表示\\G.DTA", "cp932"), ("MÜLLER\\GRÖßE\\G.DTA", "cp437"),
    ("CAFÉ\\G.DTA", "cp437"), ("ÅÄÖ/G.DTA", "cp437"), ("ÉTÉ/AÑO/G.DTA", "cp437")])
def test_a_path_is_decoded_before_it_is_split(mount, path, code_page):
    stored = path.encode(code_page)
    tree = mount(zipped([("@" * len(stored), DTA)]).replace(b"@" * len(stored), stored))
    assert (tree / path.replace("\\", "/") / "zones").is_dir()


def test_a_warning_of_libarchive_is_passed_on(write):
    data = zipped([("G.DTA", DTA), ("é.TXT", b"a")]).replace("é.TXT".encode(), b"\xff\xff.TXT")
    assert "cannot be converted" in run(RETROARC, "ls", write(data)).stderr


@pytest.mark.parametrize("kind", ["tgz", "txz", "tar.zst", "tar.bz2", "lzh", "cab", "rar"])
def test_a_changed_byte_is_never_served(folder, write, scratch, rng, kind):
    write(rng.randbytes(300_000), "files/NOISE")
    data = package(folder, scratch / f"P.{kind}").read_bytes()
    changed = write(patched(data, len(data) - 100_000, bytes([data[-100_000] ^ 1])))
    assert run(RETROARC, "cat", changed, "NOISE", status=2).stdout == ""


@pytest.mark.parametrize("kind", ["tar", "tgz", "txz", "tar.zst", "lzh", "rar"])
def test_a_cut_download_keeps_its_whole_members(folder, write, scratch, rng, kind):
    write(rng.randbytes(900_000), "files/NOISE")
    cut = write(package(folder, scratch / f"P.{kind}").read_bytes()[:-100_000])
    assert run(RETROARC, "cat", cut, "G.DTA/raw/VERS.bin").stdout == "\0\2\0\0"
    assert "NOISE" in run(RETROARC, "check", cut, status=1).stdout


@pytest.mark.parametrize("command, name, words", [
    ("arj a P.arj G.DTA", "P.arj", "ARJ"),
    ("/sbin/mkfs.fat -C P.img 1440", "P.img", "floppy"),
    ("7z a -mm=Deflate64 P.zip G.DTA", "P.zip", "deflat"),
    ("7z a -v1k P.7z G.DTA", "P.7z.001", "one volume"),
    ("zip -0 -s 64k P.zip G.DTA", "P.zip", "one volume"),
    ("zip -0 -s 64k P.zip G.DTA", "P.z01", "one volume"),
    ("7z a -m0=Swap4 -m1=LZMA2 P.7z G.DTA", "P.7z", ""),
    ("7z a -mf=IA64 -m0=LZMA P.7z G.DTA", "P.7z", "filter")])
def test_what_is_unsupported_is_named_with_its_command(folder, command, name, words):
    run(*command.split(), cwd=folder)
    message = run(RETROARC, "ls", folder / name, status=None).stderr
    assert words in message and "`7z x`" in message


def test_a_lone_compressed_file_is_not_called_a_damaged_tar(write):
    assert "gzip compressed data, which" in run(RETROARC, "ls", write(gzip.compress(DTA)), status=2).stderr


def test_each_stream_of_a_gzip_file_is_checked(folder, write, scratch):
    tar = package(folder, scratch / "P.tar").read_bytes()
    first, second = gzip.compress(tar[:512]), gzip.compress(tar[512:], 0)
    assert "0 problems" in run(RETROARC, "check", write(first + second + bytes(99))).stdout
    assert "gzip data is damaged" in run(RETROARC, "check", write(first + patched(second, 900, b"\xa5")),
                                         status=2).stderr


def test_a_zip_that_ends_a_self_extractor_is_not_taken_for_all_of_it(folder, write, scratch):
    write(zipped([("A.TXT", b"a")]), "files/Z.ZIP")
    program = b"MZ".ljust(180_000, b"\x90") + package(folder, scratch / "P.rar").read_bytes()
    assert "G.DTA" in run(RETROARC, "ls", write(program)).stdout
    assert "G.DTA" in run(RETROARC, "ls", write(zipped([("SETUP.EXE", program)])), "SETUP.EXE").stdout
