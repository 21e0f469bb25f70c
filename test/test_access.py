"""Root's mount lets nobody read what they could not read directly."""

import os
import random

import pytest

import harry_files as harry
from packages import zipped
from support import NOBODY, Mount, as_user, needs_root, run
from zombie_files import hsi, sb0, spr

pytestmark = needs_root

# Ids that no machine has an account for, since an account's own groups would count.
ANN, BOB, EVE, STAFF, GUESTS = 61001, 61002, 61003, 62001, 62002
PEOPLE = {"owner": as_user(ANN, STAFF), "group": as_user(BOB, STAFF), "other": as_user(NOBODY)}
CROWD = {(user, group): as_user(user, group) for user, group in [
    (ANN, STAFF), (BOB, STAFF), (BOB, GUESTS), (EVE, GUESTS), (EVE, EVE)]}
SUDO = {"SUDO_UID": str(ANN), "SUDO_GID": str(STAFF)}
ARCHIVE = sb0([("A", b"secret")])


def readers(path, people=PEOPLE):
    return [name for name, who in people.items()
            if run(*who, "head", "-c1", path, status=None, text=False).returncode == 0]


def restrict(path, mode, owner=ANN, group=STAFF, rule=None):
    os.chown(path, owner, group)
    path.chmod(mode)
    if rule and run("setfacl", "-m", rule, path, status=None).returncode != 0:
        pytest.skip("this disk has no access lists")


@pytest.mark.parametrize("folder_mode, mode, expected", [
    (0o755, 0o644, ["owner", "group", "other"]), (0o755, 0o640, ["owner", "group"]),
    (0o755, 0o600, ["owner"]), (0o700, 0o644, ["owner"]), (0o750, 0o644, ["owner", "group"]),
    (0o705, 0o644, ["owner", "other"]), (0o755, 0o044, ["group", "other"])])
def test_plain_modes_admit_just_those_who_may_read(mount, write, scratch, folder_mode, mode, expected):
    archive = write(ARCHIVE, "home/GFX.SB0")
    restrict(archive, mode)
    restrict(archive.parent, folder_mode)
    (scratch / "links").mkdir()
    (scratch / "links/GFX.SB0").symlink_to(archive)
    assert readers(archive) == expected
    assert readers(mount(archive) / "raw/A") == expected
    for folder in (archive.parent, scratch / "links"):
        assert readers(mount(folder) / "GFX.SB0/raw/A") == expected


@pytest.mark.parametrize("on_folder, mode, rule, expected", [
    (False, 0o644, f"u:{NOBODY}:-", ["owner"]), (True, 0o755, f"u:{NOBODY}:-", ["owner"]),
    (False, 0o644, f"u:{NOBODY}:rw", ["owner", "group", "other"])])
def test_access_lists(mount, write, on_folder, mode, rule, expected):
    archive = write(ARCHIVE, "media/GFX.SB0")
    restrict(archive.parent if on_folder else archive, mode, rule=rule)
    assert readers(mount(archive) / "raw/A") == expected


@pytest.mark.parametrize("environment", [{}, SUDO], ids=["fstab", "sudo"])
def test_a_disc_under_media_serves_its_user(mount, write, environment):
    archive = write(ARCHIVE, "media/ann/DISC/GFX.SB0")
    restrict(archive.parent.parent, 0o750, 0, 0, f"u:{ANN}:rx")
    assert readers(mount(archive, env=environment) / "raw/A") == ["owner"]


def test_a_private_folder_that_is_its_own_mount_point(write, scratch):
    archive = write(ARCHIVE, "private/GFX.SB0")
    restrict(archive.parent, 0o700)
    tree = Mount(archive, archive.parent)
    assert readers(tree / "raw/A") == ["owner"]
    tree.finish()


def test_allow_other_shares_a_file_from_a_private_folder(mount, write):
    archive = write(ARCHIVE, "private/GFX.SB0")
    restrict(archive.parent, 0o700)
    assert readers(mount(archive, "allow_other") / "raw/A") == list(PEOPLE)


def test_a_private_palette_guards_what_it_colours(mount, write):
    sprite = write(spr([(1, 1, b"\0")]), "game/A.SPR")
    restrict(write(sb0([("ANI1.RAW", hsi(1, 1, b"rgb", b"\0"))]), "game/GFX.SB0"), 0o600)
    palette = write(b"GIMP Palette\n1 2 3\n", "private/own.gpl")
    restrict(palette.parent, 0o700)
    assert readers(mount(sprite) / "raw/A.SPR") == list(PEOPLE)
    for tree in (mount(sprite).path, mount(sprite, f"palette={palette}").path,
                 mount(sprite.parent) / "A.SPR", mount(sprite.parent, "palette=ani1") / "A.SPR"):
        assert readers(tree / "sprites/A/000.png") == ["owner"]


def test_a_disk_that_refuses_whom_its_modes_admit(mount, write):
    closed = mount(sb0([("INNER.SB0", ARCHIVE)]), "allow_root")
    assert readers(closed / "raw/INNER.SB0") == []
    assert readers(mount(closed / "raw/INNER.SB0") / "raw/A") == []


def restrict_at_random(rng, path):
    usual = [0o755, 0o755, 0o750, 0o700, 0o705, 0o711] if path.is_dir() else [0o644, 0o644, 0o640, 0o604]
    rules = [f"{kind}:{number}:{rng.choice(['-', 'r', 'x', 'rx', 'rx'])}" for kind, number in
             rng.sample([("u", ANN), ("u", BOB), ("u", EVE), ("g", STAFF), ("g", GUESTS)], 2)]
    restrict(path, rng.choice([*usual, rng.randrange(0o1000)]), rng.choice([0, 0, ANN, BOB]),
             rng.choice([0, STAFF, GUESTS]), ",".join(rules) * (rng.random() < 0.25))


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_permissions_the_kernel_agrees(write, scratch, seed):
    people, rng, served = CROWD, random.Random(seed), 0
    for turn in range(20):
        archive, top = write(ARCHIVE, f"{turn}/a/b/GFX.SB0"), scratch / str(turn)
        for name in ("links", "a/point", "point"):
            (top / name).mkdir()
        link = top / "links/GFX.SB0"
        link.symlink_to(rng.choice([archive, "../a/b/GFX.SB0"]))
        for path in (archive, archive.parent, top / "a", top / "links"):
            restrict_at_random(rng, path)
        source, inside, way = rng.choice([(archive, "", archive), (archive.parent, "GFX.SB0/", archive),
                                          (link, "", link), (link.parent, "GFX.SB0/", link)])
        point = rng.choice([top / "point", top / "a/point", way.parent, top / "a"][:3 + (way != link)])
        direct, by_the_way = readers(archive, people), readers(way, people)
        is_listed = not inside or run(*people[ANN, STAFF], "ls", source, status=None).returncode == 0
        reaches_point = run(*people[ANN, STAFF], "test", "-e", point, status=None).returncode == 0

        tree = Mount(source, point, env=SUDO, log=scratch / "log")
        admitted = readers(tree / f"{inside}raw/A", people)
        tree.finish()
        assert set(admitted) <= set(direct), turn
        if (ANN, STAFF) in by_the_way and is_listed and reaches_point:
            assert (ANN, STAFF) in admitted, turn
            served += 1
    assert served > 0


def test_each_file_of_a_collection_keeps_its_own_access(mount, write, sample_dta, scratch):
    write(sample_dta.read_bytes(), "shelf/G.DTA")
    write(b"open", "shelf/open.txt")
    restrict(write(b"notes", "shelf/notes.txt"), 0o600)
    restrict(write(b"RIFF", "shelf/sfx/beep.wav").parent, 0o750)
    restrict(write(zipped([("in/G.SB0", ARCHIVE)]), "shelf/game.zip"), 0o604)
    restrict(write(b"key", "private/key").parent, 0o700)
    (scratch / "shelf/link").symlink_to("../private/key")
    tree = mount(scratch / "shelf")
    for name, direct in {
            "open.txt": "",
            "notes.txt": "",
            "sfx/beep.wav": "",
            "link": "",
            "G.DTA/sounds/beep.wav": "sfx/beep.wav",
            "game.zip/in/G.SB0/raw/A": "game.zip"
    }.items():
        assert readers(tree / name) == readers(scratch / "shelf" / (direct or name)), name
    run(*PEOPLE["other"], "ls", tree / "G.DTA/sounds", status=2)
    assert "link" not in os.listdir(mount(scratch / "shelf", f"uid={NOBODY}").path)


def test_a_result_of_two_owners_files_is_for_neither(mount, write):
    restrict(write(harry.bank([("M1Z1.GMF", harry.level(1, 1, bytes(768), b"\0\0"))]), "game/A"), 0o600, BOB)
    restrict(write(harry.bank([("M1Z2.GMF", harry.level(1, 1, bytes(768), b"\0\0"))]), "game/B"), 0o600)
    tree = mount(write(harry.frames([(1, 1, b"\1")], bytes(4)), "game/C.HSB"))
    assert readers(tree / "raw/C.HSB") == list(PEOPLE) and readers(tree / "sprites/C/000.png") == []


def test_the_gallery_leaves_out_the_names_in_a_private_folder(mount, write, sample_dta):
    sounds = write(b"RIFF", "sfx/beep.wav").parent
    assert "sounds/beep.wav" in (mount(sample_dta) / "data/gallery/files.js").read_text()
    restrict(sounds, 0o700)
    assert "sounds/" not in (mount(sample_dta) / "data/gallery/files.js").read_text()


def test_a_folder_that_is_closed_before_its_first_use_serves_just_its_owner(mount, write):
    folder = write(b"old", "shelf/sub/old.txt").parent
    tree = mount(write(ARCHIVE, "shelf/G.SB0").parent)
    restrict(folder, 0o700)
    write(b"dear diary", "shelf/sub/diary.txt")
    assert readers(tree / "sub/diary.txt") == ["owner"]


def test_a_file_that_is_closed_while_mounted_says_so_and_works_once_it_is_open_again(mount, write):
    archive = write(ARCHIVE, "GFX.SB0")
    tree = mount(archive)
    archive.chmod(0o600)
    assert readers(tree / "raw/A") == [] and "closed to users" in tree.log.read_text()
    archive.chmod(0o444)
    assert readers(tree / "raw/A") == list(PEOPLE)


def test_a_chmod_that_shuts_nobody_out_does_no_harm(mount, write):
    archive = write(ARCHIVE, "home/GFX.SB0")
    restrict(archive, 0o644)
    restrict(archive.parent, 0o700)
    tree = mount(archive)
    archive.chmod(0o600)
    assert readers(tree / "raw/A") == ["owner"]


def change_at_random(rng, top, files):
    """Returns where the files are then."""
    path = rng.choice([top / "a", top / "a/b", top / "a/b/sub", *files.values()])
    if rng.random() < 0.7:
        restrict_at_random(rng, path)
        return files
    if path == top / "a":
        return files
    (top / "away").mkdir()
    restrict_at_random(rng, top / "away")
    moved = path.rename(top / "away" / path.name)
    return {name: moved / each.relative_to(path) if each.is_relative_to(path) else each
            for name, each in files.items()}


@pytest.mark.parametrize("seed", range(4))
def test_whatever_changes_after_mounting_the_kernel_agrees(write, scratch, seed):
    rng, served, refused = random.Random(seed), 0, 0
    for turn in range(12):
        top = scratch / str(turn)
        files = {"GFX.SB0/raw/A": write(ARCHIVE, f"{turn}/a/b/GFX.SB0"),
                 "notes.txt": write(b"notes", f"{turn}/a/b/notes.txt"),
                 "G.zip/G.SB0/raw/A": write(zipped([("G.SB0", ARCHIVE)]), f"{turn}/a/b/G.zip"),
                 "sub/diary.txt": write(b"diary", f"{turn}/a/b/sub/diary.txt")}
        for path in rng.sample([top / "a", top / "a/b", *files.values()], 1):
            restrict_at_random(rng, path)
        tree = Mount(top / "a/b", top / "point", env=SUDO, log=scratch / "log")
        if rng.random() < 0.5:
            run("ls", "-l", tree.path, tree / "sub")
        files = change_at_random(rng, top, files)
        for name, path in files.items():
            run("cat", tree / name, status=None)  # what root reads, the kernel keeps for all
            admitted, direct = readers(tree / name, CROWD), readers(path, CROWD)
            assert set(admitted) <= set(direct), (turn, name)
            served += len(admitted)
            refused += len(CROWD) - len(direct)
        tree.finish()
    assert served > 20 and refused > 20


def test_a_mount_that_covers_its_source_still_notices_a_change(write, scratch):
    archive = write(ARCHIVE, "shelf/sub/GFX.SB0")
    beneath = os.open(archive.parent, os.O_RDONLY)
    tree = Mount(scratch / "shelf", scratch / "shelf")
    assert readers(tree / "sub/GFX.SB0/manifest.json") == list(PEOPLE)
    os.chmod(beneath, 0o700)
    os.close(beneath)
    assert readers(tree / "sub/GFX.SB0/raw/A") == []
    tree.finish()


@pytest.mark.parametrize("is_linked", [False, True])
def test_bytes_written_elsewhere_stay_private_once_the_name_is_gone(mount, write, scratch, is_linked):
    archive, hidden = write(sb0([("A", bytes(999))]), "GFX.SB0"), scratch / "private/GFX.SB0"
    hidden.parent.mkdir(0o700)
    tree = mount(archive)
    os.link(archive, hidden)
    archive.unlink()
    with hidden.open("r+b") as file:
        file.seek(-1, os.SEEK_END)
        file.write(b"!")
    if not is_linked:
        hidden.unlink()
    assert readers(tree / "raw/A") == []
