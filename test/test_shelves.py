"""Many downloads in one folder: the cost follows what is used, and a full disk passes."""

import errno
import os
import tarfile
import zipfile

import pytest

import harry_files as harry
import samples
from adventure_files import Writer
from packages import small_iso, zipped
from sample_game import sample_game
from support import MOUNT, RETROARC, contents, package, run

DTA = Writer(sample_game()).build()
pytestmark = pytest.mark.plain_build


def test_a_large_shelf_is_not_opened_to_mount_it_or_unpacked_to_list_it(mount, write, rng):
    for number in range(150):
        program = b"MZ" + rng.randbytes(20_000).hex().encode()
        shelf = write(zipped([("RUN.EXE", program)]), f"shelf/{number}.zip").parent
    write(zipped([("G.DTA", DTA)]), "shelf/yoda.zip")
    tree = mount(shelf)
    assert tree.bytes_read < 200_000
    assert len(run("ls", "-l", tree.path).stdout.splitlines()) == 153
    assert (tree / "0.zip").is_file() and (tree / "yoda.zip/G.DTA").is_dir() and tree.store is None


@pytest.mark.parametrize("outer", ["zip", "7z", "rar"])
@pytest.mark.parametrize("inner", ["ISO", "BIN", "ZIP", "TGZ"])
def test_listing_a_package_unpacks_no_package_inside(mount, write, scratch, outer, inner):
    write(DTA, "shelf/G.DTA")
    disc = package(write(DTA, "files/G.DTA").parent, scratch / "disc" / f"CD.{inner}")
    tree = mount(package(write(b"Hello", "disc/READ.ME").parent, scratch / "shelf" / f"cd.{outer}").parent)
    run("ls", "-l", tree.path, tree / f"cd.{outer}")
    assert (tree / f"cd.{outer}/{disc.name}").is_dir() and tree.store is None
    assert len(os.listdir(tree / f"cd.{outer}/{disc.name}/G.DTA/zones")) == 3


def test_what_only_seemed_a_package_is_still_there(mount, rng):
    disc = rng.randbytes(600_000)
    tree = mount(zipped([("G.DTA", DTA), ("CD.ISO", disc)]))
    assert (tree / "CD.ISO/CD.ISO").read_bytes() == disc


def test_a_disc_may_hold_any_number_of_programs_and_downloads(write, scratch):
    for number in range(1200):
        write(b"MZ" + bytes(99), f"files/{number}.EXE")
        write(zipped([("A.TXT", b"a")]), f"files/{number}.ZIP")
    disc = package(write(zipped([("G.DTA", DTA)]), "files/Z.ZIP").parent, scratch / "P.iso")
    assert "0 problems" in run(RETROARC, "check", disc).stdout


@pytest.fixture
def disk(write, faulty_system):
    """The environment for a temporary folder whose size can be changed, and the way to change it."""
    size = write(b"", "disk-size")
    return {**faulty_system, "DISK_SIZE_FILE": str(size)}, lambda count: os.truncate(size, count)


@pytest.mark.parametrize("kind", ["zip", "7z"])
def test_a_shelf_larger_than_the_temporary_folder_is_copied_whole(mount, write, scratch, rng, disk, kind):
    environment, resize = disk
    resize(1_000_000)
    write(DTA, "files/G.DTA")
    sounds = {f"{number}.WAV": rng.randbytes(300_000) for number in range(8)}
    for name, data in sounds.items():
        folder = write(data, f"files/{name}").parent
    for number in range(3):
        shelf = package(folder, scratch / f"shelf/{number}.{kind}").parent
    tree = mount(shelf, env=environment)
    run("tar", "-cf", scratch / "all.tar", "-C", tree.path, ".")
    with tarfile.open(scratch / "all.tar") as copy:
        assert all(copy.extractfile(f"./2.{kind}/{name}").read() == data for name, data in sounds.items())
    assert tree.store.st_blocks * 512 < 1_100_000 < 7_000_000 < tree.store.st_size


@pytest.mark.plain_build
def test_a_game_that_cannot_be_unpacked_is_not_searched_for_what_is_left(write, scratch):
    """Each try at unpacking it opens the temporary folder."""
    archive = write(zipped([("G.DTA", DTA + bytes(2_000_000))]))
    result = run("strace", "-f", "-o", scratch / "calls", "-e", "trace=openat", RETROARC, "check", archive,
                 env={**os.environ, "TMPDIR": str(scratch / "absent")}, status=2)
    assert "TMPDIR names another folder" in result.stderr
    assert 0 < (scratch / "calls").read_text().count("absent") < 20


GAMES = {
    "G.DTA": DTA,
    "G.SB0": samples.sample_sb0(),
    "CD.ISO": small_iso("A.SPR", b"\1\0\1\0\1\0\7"),
    "G.-0": harry.bank([("MISSION1.CHR", bytes(range(256)) * 192),
                        ("M1Z1.GMF", harry.level(2, 1, b"", b"\0\1\xfe\7", []))], packed=True),
}


@pytest.mark.parametrize("depth", range(3))
def test_a_full_disk_is_forgotten_once_there_is_room(mount, write, rng, disk, depth):
    """The disk fills up after folders have been listed to this depth, and then everything is tried."""
    def try_all(folder, levels, reads):
        codes = set()
        try:
            for path in folder.iterdir():
                if path.is_dir():
                    codes |= try_all(path, levels - 1, reads) if levels > 0 else set()
                elif reads:
                    codes |= try_one(path)
        except OSError as failure:
            codes.add(failure.errno)
        return codes

    def try_one(path):
        try:
            path.read_bytes()
            return set()
        except OSError as failure:
            return {failure.errno}

    environment, resize = disk
    resize(1 << 30)
    archive = write(zipped([*GAMES.items(), ("BIG", rng.randbytes(99_000))], zipfile.ZIP_STORED))
    expected = contents(mount(archive).path)
    tree = mount(archive, env=environment)
    assert try_all(tree.path, depth, False) == set()
    resize(0)
    assert try_one(tree / "BIG") == {errno.ENOSPC} and errno.ENOSPC in try_all(tree.path, 9, True)
    resize(1 << 30)
    assert contents(tree.path) == expected


def test_a_refused_folder_names_what_may_hold_a_game(write, scratch):
    write(b"Hello", "shelf/READ.ME")
    run("arj", "a", scratch / "shelf/GAME.ARJ", write(DTA, "G.DTA"))
    message = run(MOUNT, scratch / "shelf", scratch, status=32).stderr
    assert "inside GAME.ARJ (ARJ archive data: `7z x`)" in message and "READ.ME" not in message


def test_check_searches_even_a_large_folder_for_a_game(write):
    for number in range(101):
        folder = write(b"MZ", f"programs/{number}.EXE").parent
    assert "no readable game file" in run(RETROARC, "check", folder, status=2).stderr
