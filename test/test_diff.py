"""`diff` lists what differs, and writes the edits that `pack` turns back into the new file."""

import copy
import random

import pytest

import generated
from adventure_files import NONE, Action, Character, Monster, Puzzle, Step, Tile, Writer
from sample_game import sample_game
from support import RETROARC, contents, files_below, run
from zombie_files import sb0


def random_edits(rng, game):
    """Each returns the start of the line that tells of it."""
    def pick(records):
        number = rng.randrange(len(records))
        return number, records[number]

    def change(noun, records, line=": ", **fields):
        number, record = pick(records)
        for name, value in fields.items():
            setattr(record, name, value(record) if callable(value) else value)
        return f"{noun} {number}{line}"

    def add(noun, records, record):
        records.append(record)
        return f"{noun} {len(records) - 1}: added"

    def zone(line=": ", **fields):
        return change("zone", game.zones, line, **fields)
    return [
        lambda: change("tile", game.tiles, pixels=rng.randbytes(1024)),
        lambda: change("tile", game.tiles, flags=rng.getrandbits(32)),
        lambda: change("tile", game.tiles, name=b"Caf\xe9 (1"),
        lambda: add("tile", game.tiles, Tile(rng.getrandbits(9), rng.randbytes(1024), b"New")),
        lambda: zone(grid=lambda old: [rng.choice([NONE, 1, 2]) for _ in old.grid]),
        lambda: zone(type=18, tile_lists=([1, 2], [], [3], [4, 4])),
        lambda: zone(hotspots=lambda old: [(6, 1, 2, 3), *old.hotspots, (9, 2, 2, 500)]),
        lambda: zone(monsters=lambda old: [Monster(1, 8, 8), *old.monsters[1:], Monster(0, 1, 1)]),
        lambda: zone(" action", actions=lambda old: [
            Action([Step(2, [1, 1, 3])], [Step(5, [1, 1], b"New \r\n\r\n> \xa2")]), *old.actions[1:]]),
        lambda: add("zone", game.zones, copy.deepcopy(game.zones[0])),
        lambda: change("character", game.characters, health=-5, damage=77, movement=7, frames=[3, NONE, 4]),
        lambda: add("character", game.characters, Character(b"Gun", 4, [1] * 24, reference=1)),
        lambda: change("puzzle", game.puzzles, type=2, items=(7, 0), texts=[b"a\r\nb", b"", b"c", b"d", b""]),
        lambda: add("puzzle", game.puzzles, Puzzle(1, (2, 0), [b"?"] * 5)),
        lambda: add("sound", game.sounds, b"new.wav")]


@pytest.mark.parametrize("daw", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_random_edits_come_back_with_nothing_else_changed(write, scratch, seed, daw):
    rng = random.Random(seed)
    game = generated.game(rng, 40, 6, 4)
    old = write(Writer(game, daw).build(), "old")
    edits = random_edits(rng, game)
    starts = tuple(make() for make in [edits[seed], *rng.sample(edits, 3)])
    new = write(Writer(game, daw).build())
    result = run(RETROARC, "diff", old, new, scratch / "edits", status=1)
    lines = result.stdout.splitlines()
    added = tuple(start.split(":")[0] for start in starts if start.endswith("added"))
    assert result.stderr == "" and all(line.startswith(starts + added) for line in lines)
    assert len(files_below(scratch / "edits")) <= 8
    run(RETROARC, "pack", old, scratch / "edits", scratch / "out")
    for name, source in (("ours", scratch / "out"), ("theirs", new)):
        run(RETROARC, "extract", source, scratch / name, "tiles", "maps", "scripts", "data", "zones")
    ours, theirs = ({name: data for name, data in contents(scratch / side).items() if "gallery" not in name}
                    for side in ("ours", "theirs"))
    assert ours == theirs
    assert run(RETROARC, "diff", scratch / "out", new).stdout == ""


def test_sizes_that_are_stale_are_no_difference(write):
    game = sample_game()
    old = write(Writer(game).build(), "old")
    assert run(RETROARC, "diff", old, write(Writer(game, stale=True).build())).stdout == ""


def test_what_no_edit_can_express_is_said(write, scratch):
    game = sample_game()
    old = write(Writer(game).build(), "old")
    game.puzzles.clear()
    new = write(Writer(game).build([(b"MORE", b"x")]))
    result = run(RETROARC, "diff", old, new, scratch / "edits", status=1)
    assert "cannot express this: puzzle 0: removed" in result.stderr and "section MORE" in result.stderr


def test_entries_are_compared_in_each_archive_of_a_folder(write, scratch):
    old = write(sb0([("A", b"a"), ("B", b"b"), ("C", b"c"), ("D", b"d")]), "old/G.SB0").parent
    new = write(sb0([("B", b"b"), ("A", b"a"), ("C", b"!"), ("E", b"d")]), "new/G.SB0").parent
    write(b"Hello", "new/DOC/READ.ME")
    assert run(RETROARC, "diff", old, new, scratch / "edits", status=1).stdout.splitlines() == [
        "DOC/READ.ME: added", "G.SB0: A: only moved, from place 0 to 1", "G.SB0: C: changed",
        "G.SB0: E: added", "G.SB0: D: removed; its bytes are now E"]
    assert contents(scratch / "edits") == {"DOC/READ.ME": b"Hello", "G.SB0/raw/C": b"!", "G.SB0/raw/E": b"d"}
    run(RETROARC, "diff", old, new / "G.SB0", status=2)


def test_what_is_private_stays_so_in_the_edits_and_in_what_they_pack(write, scratch):
    def is_private(path):
        return (scratch / path).stat().st_mode & 0o077 == 0
    old = write(sb0([("A", b"a")]), "old/G.SB0").parent
    write(sb0([("A", b"!")]), "new/G.SB0").chmod(0o600)
    write(b"Hello", "new/A.TXT")
    write(b"Dear diary", "new/NOTES").chmod(0o600)
    write(b"Keep out", "new/SECRET/PLAN").parent.chmod(0o700)
    run(RETROARC, "diff", old, scratch / "new", scratch / "edits", status=1, umask=0o022)
    run(RETROARC, "pack", old, scratch / "edits", scratch / "out", umask=0o022)
    for folder in ("edits", "out"):
        assert [is_private(f"{folder}/{path}") for path in ("A.TXT", "NOTES", "SECRET", "SECRET/PLAN")] == [
            False, True, True, True]
    assert is_private("edits/G.SB0/raw/A") and is_private("edits/.retroarc.json")
