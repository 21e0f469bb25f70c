"""One unreadable sector: each file is either exact or an error, and few are errors."""

import errno
import os
import random
import resource
import tarfile

import pytest

import generated
from adventure_files import Writer
from sample_game import sample_game
from support import RETROARC, contents, run, with_crc
from zombie_files import sb0

pytestmark = pytest.mark.plain_build

SECTOR = 2048
PAGES = ("index.html", "data/gallery/")  # these leave out what cannot be read


def named_game():
    game = generated.game(random.Random(3), tiles=400, zones=300, characters=60)
    for number, zone in enumerate(game.zones):
        zone.name, zone.width, zone.height, zone.grid = b"Zone %d" % number, 3, 3, zone.grid[:27]
        zone.actions = zone.actions[:4]
    for number, tile in enumerate(game.tiles):
        tile.name = b"Tile %d" % number
    return game


FILES = {"dta": Writer(named_game()).build(), "daw": Writer(named_game(), daw=True).build()}


@pytest.fixture
def with_hole(mount, faulty_system):
    """Returns the names that fail, having seen that all other files are as on a good disk."""
    def with_hole(data, offset, *options):
        whole = contents(mount(data, *options).path)
        environment = {**faulty_system, "BAD_BYTE": str(offset // SECTOR * SECTOR), "BAD_LENGTH": str(SECTOR)}
        tree = mount(data, *options, env=environment)
        failed, exact = set(), set()

        def note(error):
            assert error.errno == errno.EIO
            failed.add(os.path.relpath(error.filename, tree.path))
        for folder, _, names in os.walk(tree.path, onerror=note):
            for name in (os.path.relpath(f"{folder}/{name}", tree.path) for name in names):
                try:
                    assert (tree / name).read_bytes() == whole[name] or name.startswith(PAGES), name
                    exact.add(name)
                except OSError as error:
                    note(OSError(error.errno, "", tree / name))
        assert "problem" not in tree.log.read_text() and "index.html" in exact
        lost = whole.keys() - exact
        assert {name.split("/")[0] for name in lost} <= {name.split("/")[0] for name in failed}
        return lost
    return with_hole


def count(names, folder):
    return sum(name.startswith(folder) for name in names)


@pytest.mark.parametrize("kind, tag, folder, most", [
    ("daw", b"ACTN", "scripts/", 12), ("daw", b"ZONE", "zones/", 32), ("dta", b"ZONE", "scripts/", 9),
    ("dta", b"TILE", "tiles/", 3), ("dta", b"TNAM", "tiles-by-kind/", 96), ("daw", b"ZAUX", "maps/", 90),
    ("daw", b"ANAM", "scripts/", 45), ("daw", b"HTSP", "maps/", 90), ("dta", b"PUZ2", "data/puzzles", 1)])
def test_a_hole_inside_a_section_costs_only_its_neighbourhood(with_hole, kind, tag, folder, most):
    data = FILES[kind]
    lost = with_hole(data, data.index(tag, 80000) + 8 + SECTOR)
    assert 0 < count(lost, folder) <= most
    assert "images/startup.png" not in lost and count(lost, "zones/") < 40


@pytest.mark.parametrize("kind, tag", [
    *(("dta", tag) for tag in "SNDS ZONE PUZ2 CHAR CHWP TNAM ENDF".split()),
    *(("daw", tag) for tag in "ZONE ZAUX ZAX4 HTSP ACTN ZNAM PNAM".split())])
def test_a_hole_over_a_sections_header_spares_what_comes_after(with_hole, kind, tag):
    lost = with_hole(FILES[kind], FILES[kind].index(tag.encode(), 80000))
    assert "manifest.json" in lost
    assert tag == "SNDS" or (count(lost, "tiles/") <= 2 and count(lost, "zones/") < 45)


def test_a_hole_that_hides_the_release_spares_its_text(with_hole):
    game = sample_game()
    game.tiles[9].name = "Ключ".encode("cp1251")
    data = with_crc(Writer(game).build(), 16, 0x2350308B)
    assert with_hole(data, 5000) == {"manifest.json", "images/startup.png", "raw/STUP.bin"}


@pytest.mark.parametrize("entry, needy", [("ANI1.RAW", "sprites/FACES/000.png"),
                                          ("PIC20.RAW", "images/PIC20.png"),
                                          ("CHARSEL.SPR", "sprites/CHARSEL.png")])
def test_a_hole_at_the_start_of_an_entry(with_hole, gfx, gfx_entries, entry, needy):
    lost = with_hole(gfx, gfx.index(dict(gfx_entries)[entry]))
    assert needy in lost and count(lost, "images/") <= 2 and "sprites/STATS/000.png" not in lost


def test_a_hole_in_a_long_table_spares_the_other_entries(write, faulty_system, scratch):
    entries = [(f"E{number}", b"%d" % number) for number in range(400)]
    environment = {**faulty_system, "BAD_BYTE": str(SECTOR), "BAD_LENGTH": str(SECTOR)}
    run(RETROARC, "extract", write(sb0(entries)), scratch / "out", env=environment, status=2)
    found = contents(scratch / "out/raw")
    assert len(found) == 302 and found.items() <= dict(entries).items()


def test_a_failure_to_read_is_status_2_and_no_damage(write, faulty_system):
    data = FILES["daw"]
    environment = {**faulty_system, "BAD_BYTE": str(data.index(b"IPUZ"))}
    said = run(RETROARC, "check", write(data), env=environment, status=2).stdout
    assert "Input/output error" in said and "damaged" not in said and " 0 problems" in said
    run(RETROARC, "cat", write(data), "data/puzzles.json", env=environment, status=2)


def test_a_hole_in_the_first_sector(with_hole):
    assert with_hole(FILES["daw"],
                     0) == {"manifest.json", "images/startup.png", "raw/STUP.bin", "raw/VERS.bin"}


def test_running_out_of_memory_is_status_2(write):
    archive = write(sb0([(f"E{number}", b"") for number in range(200_000)]))
    assert "allocate" in run("prlimit", "--data=8000000", RETROARC, "check", archive, status=2).stderr


@pytest.mark.parametrize("most", range(4, 9))
def test_running_out_of_descriptors_is_never_called_damage(write, sample_sb0, most):
    for number in range(12):
        folder = write(sample_sb0.read_bytes(), f"game/{number}.SB0").parent
    result = run(RETROARC, "check", folder, status=None,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (most, most)))
    assert (result.returncode, "Too many open files" in result.stdout + result.stderr) in [(0, False),
                                                                                           (2, True)]


def test_a_hole_among_a_packages_headers_is_not_called_damage(write, faulty_system, scratch):
    write(FILES["dta"], "files/A.DTA")
    write(bytes(200_000), "files/B")
    write(b"last", "files/C")
    run("tar", "-cf", scratch / "all.tar", "-C", scratch / "files", "A.DTA", "B", "C")
    with tarfile.open(scratch / "all.tar") as package:
        hole = {**os.environ, **faulty_system, "BAD_BYTE": str(package.getmember("C").offset)}
    result = run(RETROARC, "check", scratch / "all.tar", env=hole, status=2)
    assert "Input/output error" in result.stdout + result.stderr and "are lost" not in result.stdout
