"""The retroarc command."""

import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest

from bench_systems import daemon_of
from support import (RETROARC, contents, files_below, is_mounted, needs_root, run, wait_until)
from zombie_files import sb0


def test_ls_and_cat_show_what_the_mount_shows(mount, sample_dta):
    tree = mount(sample_dta)
    assert run(RETROARC, "ls", sample_dta).stdout.split() == os.listdir(tree.path)
    assert run(RETROARC, "ls", sample_dta, "/zones/").stdout.split() == os.listdir(tree / "zones")
    lines = run(RETROARC, "ls", "-lR", sample_dta).stdout.splitlines()
    sizes = {line.split(None, 4)[4]: int(line.split()[1]) for line in lines if line[0] == "-"}
    files = contents(tree.path)
    assert sizes == {name: len(data) for name, data in files.items()}
    assert run(RETROARC, "cat", sample_dta, *files, text=False).stdout == b"".join(files.values())


@pytest.mark.parametrize("words, complaint", [
    ("", "Usage"), ("frob", "'frob'"), ("ls", "usage"), ("ls missing", "missing"),
    ("ls -z GFX.SB0", "'-z'"), ("ls GFX.SB0 raw/nope", "'raw/nope'"), ("cat GFX.SB0", "usage"),
    ("cat GFX.SB0 raw", "is a folder"), ("check -o sparkle GFX.SB0", "'sparkle'"),
    ("check /dev/null", "regular"), ("extract GFX.SB0 out raw ../x", "'../x'"),
    ("extract GFX.SB0 GFX.SB0", "Not a directory"), ("mount missing out", "missing")])
def test_misuse_is_status_2_and_writes_nothing(sample_sb0, scratch, words, complaint):
    assert complaint in run(RETROARC, *words.split(), cwd=scratch, status=2).stderr
    assert os.listdir(scratch) == ["GFX.SB0"]


def test_a_full_standard_output_is_an_error(sample_sb0):
    for words in ("ls GFX.SB0", "cat GFX.SB0 manifest.json"):
        assert "No space" in run("sh", "-c", f"'{RETROARC}' {words} > /dev/full",
                                 cwd=sample_sb0.parent, status=2).stderr


def test_archive_text_cannot_steer_the_terminal(write):
    archive = write(sb0([(b"\x1b]0;x\x07", b"data")])[:-1])
    output = run(RETROARC, "check", archive, status=1).stdout
    assert "\\x1B]0;x\\x07" in output and "\x1b" not in output


def test_it_does_not_need_libfuse():
    assert "fuse" not in run("ldd", RETROARC).stdout


@pytest.mark.threads
def test_extract_gives_the_compressed_tree(mount, write, medium_dta, scratch):
    archive, out = write(medium_dta), scratch / "new/out"
    archive.chmod(0o600)
    result = run(RETROARC, "extract", archive, out)
    assert result.stdout + result.stderr == ""
    assert contents(out) == contents(mount(archive, "compress").path)
    status = (out / "tiles/0000.png").stat()
    assert (status.st_nlink, status.st_mode & 0o777, status.st_mtime_ns) == (
        1, 0o600, archive.stat().st_mtime_ns)


def test_extract_chosen_paths_even_if_they_overlap(sample_dta, scratch):
    run(RETROARC, "extract", sample_dta, scratch / "out", "zones", "zones/001.png", "./manifest.json",
        "tiles-by-kind/item")
    assert files_below(scratch / "out") == ["manifest.json", "tiles-by-kind/item/0009-Key.png",
                                            "zones/000.png", "zones/001.png", "zones/002.png"]


def test_extract_overwrites_only_when_told(sample_dta, write, scratch):
    mine = write(b"my edit", "out/tiles/0009.png")
    assert "--force" in run(RETROARC, "extract", sample_dta, scratch / "out", status=2).stderr
    original = (scratch / "out/tiles-by-kind/item/0009-Key.png").read_bytes()
    assert mine.read_bytes() == b"my edit" and original.startswith(b"\x89PNG")
    run(RETROARC, "extract", "--force", sample_dta, scratch / "out")
    assert mine.read_bytes() == original
    assert not any(".part" in name for name in files_below(scratch / "out"))


def test_extract_never_follows_a_link_out_of_its_folder(sample_sb0, write, scratch):
    outside = write(b"mine", "outside/file")
    (scratch / "out").mkdir()
    (scratch / "out/manifest.json").symlink_to(outside)
    (scratch / "out/raw").symlink_to(outside.parent)
    run(RETROARC, "extract", "-f", sample_sb0, scratch / "out", "manifest.json")
    assert "symbolic link" in run(RETROARC, "extract", "-f", sample_sb0, scratch / "out",
                                  status=2).stderr
    assert contents(outside.parent) == {"file": b"mine"}


def assert_only_whole_files(folder, whole):
    found = contents(folder)
    assert 0 < len(found) < len(whole)
    assert all(whole.get(name) == data for name, data in found.items())


@needs_root
def test_a_full_disk_leaves_only_whole_files(mount, write, medium_dta, scratch):
    archive = write(medium_dta)
    result = run("unshare", "-m", "sh", "-c", f"""
        mkdir small; mount -t tmpfs -o size=1m none small
        '{RETROARC}' extract '{archive}' small; status=$?; cp -r small out; exit $status""",
                 cwd=scratch, status=2)
    assert result.stderr.count("No space left") == 1
    assert_only_whole_files(scratch / "out", contents(mount(archive, "compress").path))


@pytest.mark.threads
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGQUIT])
def test_an_interruption_leaves_only_whole_files(mount, write, medium_dta, scratch, number):
    archive, out = write(medium_dta), scratch / "out"
    plainly = ["prlimit", "--core=0", "env", "--default-signal"]
    with subprocess.Popen([*plainly, RETROARC, "extract", archive, out]) as process:
        wait_until((out / "maps/000.tmj").exists)
        process.send_signal(number)
    assert process.returncode == -number
    assert_only_whole_files(out, contents(mount(archive, "compress").path))


@pytest.mark.plain_build
@pytest.mark.parametrize("command, said", [("extract", rb"extracting: \d+ of 7 files"),
                                           ("check", rb"checking: \d+ of 7 files"),
                                           ("pack", rb"packing: reading for \d+ s"),
                                           ("diff", rb"comparing: reading for \d+ s")])
def test_a_slow_command_shows_its_progress_on_a_terminal(write, scratch, faulty_system, command, said):
    archive = write(sb0([(name, bytes(100_000)) for name in "ABCDE"]))
    (scratch / "edits").mkdir()
    operands = {"extract": [scratch / "out"], "pack": [scratch / "edits", scratch / "out"], "diff": [archive]}
    ours, theirs = pty.openpty()
    stall = {**os.environ, **faulty_system, "BAD_BYTE": "250000", "STALL_UNTIL": str(scratch / "go"),
             "TERM": "xterm"}
    with subprocess.Popen([RETROARC, command, archive, *operands.get(command, [])], env=stall, stderr=theirs,
                          stdout=subprocess.DEVNULL) as process, open(ours, "rb", buffering=0) as terminal:
        shown = terminal.read(4096)
        (scratch / "go").touch()
        assert process.wait() == 0 and re.match(said, shown)
        assert b"\r\033[K" in terminal.read(4096)
    os.close(theirs)


def test_a_wrong_flag_is_named_among_right_ones(sample_sb0):
    assert "unknown flag '-x'" in run(RETROARC, "ls", "-xl", sample_sb0, status=2).stderr


def test_mount_removes_only_a_folder_that_it_made(sample_sb0, scratch):
    (scratch / "mine").mkdir()
    for name in ("mine", "made"):
        run(RETROARC, "mount", "-o", "compress", sample_sb0, scratch / name)
        assert (scratch / name / "images/TITLE.png").stat().st_size < 10_000
        run("fusermount3", "-u", scratch / name)
        wait_until(lambda: daemon_of(scratch / name) is None)
    assert sorted(os.listdir(scratch)) == ["GFX.SB0", "mine"]


def test_unmount_takes_a_mount_point_an_archive_or_a_dead_mount(sample_sb0, scratch):
    for name in "abcd":
        run(RETROARC, "mount", sample_sb0, scratch / name)
    os.kill(daemon_of(scratch / "d"), signal.SIGKILL)
    wait_until(lambda: run("stat", "-f", scratch / "d", status=None).returncode != 0)
    for words, left in (("a/", "bcd"), ("d", "bc"), ("GFX.SB0", "")):
        run(RETROARC, "unmount", words, cwd=scratch)
        assert [name for name in "abcd" if is_mounted(scratch / name)] == list(left)
    assert "not one of" in run(RETROARC, "unmount", "/proc", status=2).stderr


@pytest.fixture
def desktop(scratch, write):
    """A home folder, and stand-ins for the desktop's programs that record their arguments."""
    (scratch / "home").mkdir()
    for program in ("xdg-open", "notify-send"):
        write(f'#!/bin/sh\necho "$@" >> {scratch}/{program}.log\n'.encode(),
              f"bin/{program}").chmod(0o755)
    return {**os.environ, "HOME": str(scratch / "home"), "PATH": f"{scratch}/bin:{os.environ['PATH']}"}


def test_open_mounts_once_in_the_home_folder_and_tidies_up(desktop, sample_sb0, write, scratch):
    def open_it(archive):
        return Path(run(RETROARC, "open", archive, env=desktop).stdout.strip())
    point = open_it(sample_sb0)
    assert point.parent == scratch / "home" and point.name.startswith("GFX.SB0-")
    daemon = daemon_of(point)
    assert open_it(sample_sb0) == point and daemon_of(point) == daemon
    log = scratch / "xdg-open.log"
    wait_until(lambda: log.exists() and log.read_text() == f"{point}\n" * 2)

    namesake = open_it(write(sb0([("A", b"a")]), "other/GFX.SB0"))
    assert os.listdir(namesake / "raw") == ["A"]
    os.kill(daemon, signal.SIGKILL)
    wait_until(lambda: run("stat", "-f", point, status=None).returncode != 0)
    assert open_it(sample_sb0) == point and (point / "raw/BEEP.WAV").read_bytes()

    for each in (point, namesake):
        assert is_mounted(each)
        run("fusermount3", "-u", each)
    wait_until(lambda: os.listdir(scratch / "home") == [])


def test_open_shows_its_failure_on_the_desktop(desktop, write, scratch):
    run(RETROARC, "open", write(b"PK\3\4"), env=desktop, status=2)
    assert "a zip" in (scratch / "notify-send.log").read_text()
    assert os.listdir(scratch / "home") == []
