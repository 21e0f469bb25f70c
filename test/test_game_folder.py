"""A folder of game files as one tree."""

import errno
import os
from pathlib import Path

import pytest

from support import MOUNT, RETROARC, contents, read_gpl, run
from zombie_files import hsi, spr


@pytest.fixture
def game(scratch, write, sample_sb0, sample_dta):
    write(sample_sb0.read_bytes(), "game/gfx.sb0")
    write(spr([(1, 1, b"\1")]), "game/_H.SPR")
    write(hsi(1, 1, b"rgb", b"\0"), "game/INDEX.HTML")
    write(b"MZ", "game/GAME.EXE")
    write(b"another game's", "game/OTHER.SB0")
    write(sample_sb0.read_bytes(), "game/deeper/SFX.SB0")
    (scratch / "game/renamed").symlink_to(sample_dta)
    os.mkfifo(scratch / "game/pipe.spr")
    return scratch / "game"


def test_each_recognised_file_is_the_tree_it_would_be_alone(mount, game):
    tree = mount(game)
    assert os.listdir(tree.path) == ["INDEX~2.HTML", "_H.SPR", "gfx.sb0", "index.html", "renamed"]
    for name in ("_H.SPR", "gfx.sb0", "renamed"):
        assert contents(tree / name) == contents(mount(game / name).path)
    assert "sound" in run(RETROARC, "check", game).stdout


def test_archives_are_opened_on_first_use(mount, game):
    tree = mount(game)

    def open_archives():
        return {path.resolve().name for path in Path(f"/proc/{tree.daemon.pid}/fd").iterdir()
                if path.resolve().parent == game}
    assert os.listdir(tree.path) and (tree / "index.html").read_text()
    assert open_archives() == set()
    os.listdir(tree / "gfx.sb0")
    assert open_archives() == {"gfx.sb0"}


def test_an_archive_that_is_swapped_before_its_first_use_fails_alone(mount, game, write):
    tree = mount(game)
    write(b"private", "secret").replace(game / "_H.SPR")
    with pytest.raises(OSError) as failure:
        os.listdir(tree / "_H.SPR")
    assert failure.value.errno == errno.EIO
    assert "raw" in os.listdir(tree / "gfx.sb0")


def test_a_palette_from_one_archive_serves_the_others(mount, game):
    tree = mount(game, "palette=title.raw")
    assert tree.json("_H.SPR/sprites/_H.json")["meta"]["palette"] == "TITLE.RAW"
    assert read_gpl(tree / "renamed/palettes/game.gpl") == read_gpl(
        tree / "gfx.sb0/palettes/TITLE.gpl")


def test_a_folder_can_be_mounted_over_itself(game):
    expected = (game / "_H.SPR").read_bytes()
    run(MOUNT, game, game)
    assert contents(game / "_H.SPR")["raw/_H.SPR"] == expected
