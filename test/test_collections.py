"""Folders of game files, at any depth and on any scale."""

import errno
import os

import pytest

from adventure_files import Writer
from sample_game import sample_game
from support import MOUNT, RETROARC, Mount, contents, files_below, read_gpl, run
from zombie_files import hsi, sb0, sb0_table, spr


@pytest.fixture
def game(scratch, write, sample_sb0, sample_dta):
    write(sample_sb0.read_bytes(), "game/gfx.sb0")
    write(spr([(1, 1, b"\1")]), "game/_H.SPR")
    write(hsi(1, 1, b"rgb", b"\0"), "game/INDEX.HTML")
    os.utime(write(b"MZ", "game/GAME.EXE"), (0, 851_000_000))
    write(b"another game's", "game/OTHER.SB0")
    write(sample_sb0.read_bytes(), "game/deeper/still/SFX.SB0")
    (scratch / "game/renamed").symlink_to(sample_dta)
    (scratch / "game/empty").mkdir()
    os.mkfifo(scratch / "game/pipe.spr")
    for name, target in (("dangling", "nowhere"), ("itself", "itself"), ("deeper/up", "..")):
        (scratch / "game" / name).symlink_to(target)
    return scratch / "game"


def test_games_open_in_place_and_other_files_pass_through(mount, game):
    tree = mount(game)
    assert os.listdir(tree.path) == [
        "GAME.EXE", "INDEX~2.HTML", "OTHER.SB0", "_H.SPR", "deeper", "gfx.sb0", "index.html", "renamed"]
    assert os.listdir(tree / "deeper") == ["index.html", "still"]
    for name in ("_H.SPR", "gfx.sb0", "renamed", "deeper/still/SFX.SB0"):
        assert contents(tree / name / "sprites") == contents(mount(game / name) / "sprites") != {}
    assert ((tree / "GAME.EXE").read_bytes(), (tree / "GAME.EXE").stat().st_mtime) == (b"MZ", 851_000_000)
    assert "0 problems" in run(RETROARC, "check", game).stdout


def test_archives_and_folders_are_read_on_first_use(mount, game, write):
    tree = mount(game)

    assert os.listdir(tree.path) and (tree / "index.html").read_text()
    with (game / "gfx.sb0").open("r+b") as file:
        file.seek(33)
        file.write(b"LATER")
    assert "LATER.SPR" in os.listdir(tree / "gfx.sb0/raw")
    write(b"late", "game/deeper/late")
    assert (tree / "deeper/late").read_bytes() == b"late"


def test_a_file_that_has_been_looked_at_outlives_its_name(mount, game, write):
    tree, sprite = mount(game), (game / "_H.SPR").read_bytes()
    write(b"private 123", "secret").replace(game / "_H.SPR")
    assert (tree / "_H.SPR/raw/_H.SPR").read_bytes() == sprite


@pytest.mark.plain_build
def test_past_the_bound_on_descriptors_a_file_that_is_swapped_fails(mount, game, write):
    for number in range(40):
        write(b"filler", f"game/{number}")
    tree = mount(game, prefix=["prlimit", "--nofile=64"])
    write(b"private 123", "secret").replace(game / "_H.SPR")
    with pytest.raises(OSError) as failure:
        os.listdir(tree / "_H.SPR")
    assert failure.value.errno == errno.EIO
    assert "raw" in os.listdir(tree / "gfx.sb0")


def test_a_palette_from_one_archive_serves_the_others_past_a_bad_one(mount, game, write):
    write(sb0([("TITLE.RAW", b"mhwanh")]), "game/A.SB0")
    write(sb0_table([(b"A", 0, 0)] * 250_001), "game/B.SB0")
    tree = mount(game, "palette=title.raw")
    assert tree.json("_H.SPR/sprites/_H.json")["meta"]["palette"] == "TITLE.RAW"
    assert read_gpl(tree / "renamed/palettes/game.gpl") == read_gpl(tree / "gfx.sb0/palettes/TITLE.gpl")


@pytest.mark.parametrize("point", [".", "deeper"])
def test_links_into_the_mount_itself_are_left_out(game, scratch, point):
    expected = (game / "_H.SPR").read_bytes()
    (game / "sub").mkdir()
    for name in ("L.SB0", "sub/L.SB0", "sub/L.TXT"):
        (game / name).symlink_to(game / "deeper/still/SFX.SB0")
    tree = Mount(game, (game / point).resolve(), log=scratch / "log")
    found = files_below(tree.path)
    assert (tree / "_H.SPR/raw/_H.SPR").read_bytes() == expected
    tree.finish()
    assert not any("L.SB0" in name or "L.TXT" in name for name in found)
    assert ("deeper/index.html" in found) == (point == ".")


def test_a_folder_with_no_game_at_any_depth_is_refused(write, scratch):
    folder = write(b"text", "papers/old/letter.txt").parent.parent
    assert "no readable game file" in run(MOUNT, folder, scratch, status=32).stderr


@pytest.mark.plain_build
def test_thousands_of_archives_need_few_descriptors_and_one_listing(write, sample_sb0, scratch):
    write(sample_sb0.read_bytes(), "shelf/GFX.SB0")
    for number in range(3000):
        write(spr([(1, 1, b"\1")]), f"shelf/{number}.SPR")
    assert "0 problems" in run("prlimit", "--nofile=100", "strace", "-fo", scratch / "calls", "-e",
                               "getdents64", "--seccomp-bpf", RETROARC, "check", scratch / "shelf").stdout
    assert (scratch / "calls").read_text().count("getdents64(") < 20


@pytest.mark.parametrize("daw", [False, True])
def test_sounds_are_found_in_two_places_in_any_case_and_nowhere_else(mount, write, scratch, daw):
    game = sample_game()
    game.sounds = [b"beep.wav", b"Tune.MID", b"BEEP.WAV", b"", b"absent.wav", b"../up.wav", b"deep/down.wav",
                   b"notes.txt", b"link.wav", b"folder.wav", bytes(scratch / "up.wav")]
    archive = write(Writer(game, daw).build(), "game/GAME.DTA")
    assert "sounds" not in os.listdir(mount(archive).path)
    for name in ("SFX/BEEP.WAV", "tune.mid", "../up.wav", "deep/down.wav", "notes.txt", "folder.wav/x"):
        write(name.encode(), f"game/{name}")
    (scratch / "game/link.wav").symlink_to("notes.txt")
    for tree in (mount(archive).path, mount(archive.parent) / "GAME.DTA"):
        assert contents(tree / "sounds") == {"beep.wav": b"SFX/BEEP.WAV", "Tune.MID": b"tune.mid"}


def test_links_that_branch_and_join_do_not_multiply(write, scratch):
    for number in range(30):
        for name in "ab":
            write(b"", f"maze/{number}/file").with_name(name).symlink_to(f"../{number + 1}")
    assert "no readable game file" in run(RETROARC, "ls", scratch / "maze/0", status=2).stderr
