"""Read-ahead, and the daemon under load."""

import os
import random
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support import (RETROARC, Mount, checksums, contents, files_below, needs_root, noise, rgba, run,
                     wait_until)
from zombie_files import sb0

pytestmark = pytest.mark.threads


def watchdogs(tree):
    return list(map(int,
                    Path(f"/proc/{tree.daemon.pid}/task/{tree.daemon.pid}/children").read_text().split()))


@pytest.fixture
def mount(mount):
    """The daemon answers a signal only once its watchdog stands by, and so may push."""
    def ready_to_push(*arguments, **options):
        tree = mount(*arguments, **options)
        tree.counters()
        return tree
    return ready_to_push


@pytest.fixture
def stalled_mount(mount, faulty_system, scratch):
    """Reads of the archive's last byte wait until the second result is called."""
    go = scratch / "go"

    def stalled_mount(data):
        stall = {"BAD_BYTE": str(len(data) - 1), "STALL_UNTIL": str(go)}
        return mount(data, env={**faulty_system, **stall}), go.touch
    yield stalled_mount
    go.touch()


@needs_root
def test_without_a_watchdog_no_page_is_pushed(mount, medium_dta, scratch):
    tree = mount(medium_dta)
    os.kill(*watchdogs(tree), signal.SIGKILL)
    wait_until(lambda: watchdogs(tree) == [])
    run("cp", "-r", tree / "tiles", scratch / "tiles")
    assert tree.counters()[:2] == (600, 0)


@needs_root
def test_a_walk_is_served_from_pushed_files(mount, medium_dta, scratch):
    tree = mount(medium_dta)
    for folder, count in (("tiles", 600), ("zones", 150)):
        before = tree.counters()[1]
        run("cp", "-r", tree / folder, scratch / folder)
        assert tree.counters()[1] - before > count / 2


@needs_root
def test_a_short_walk_reads_only_a_little_ahead(mount, medium_dta):
    tree = mount(medium_dta)
    for name in os.listdir(tree / "tiles")[:3]:
        (tree / "tiles" / name).read_bytes()
    wait_until(lambda: tree.counters()[0] > 3, 10)
    assert tree.counters()[0] < 100


@needs_root
@pytest.mark.plain_build
def test_a_reply_is_held_for_the_next_files_but_not_for_ever(stalled_mount):
    tree, resume = stalled_mount(sb0([(name, name.encode() * 1000) for name in "ABC"]))
    first, second, stalled = sorted((tree / "raw").iterdir())
    first.read_bytes()
    start = time.monotonic()
    assert second.read_bytes() == b"B" * 1000
    assert time.monotonic() - start >= 0.05
    resume()
    assert stalled.read_bytes() == b"C" * 1000


@needs_root
@pytest.mark.plain_build
def test_a_picture_that_is_read_while_it_is_pushed_is_decoded_once(stalled_mount, rng):
    tree, resume = stalled_mount(noise(rng, 3, 1000, 1000))
    first, second, stalled = sorted((tree / "images").iterdir())
    first.read_bytes()
    second.read_bytes()
    threading.Timer(0.3, resume).start()
    assert rgba(stalled) == rgba(first)
    assert tree.counters()[0] == 3


@pytest.mark.parametrize("block", ["128K", "512"])
def test_a_reader_that_bypasses_the_page_cache_causes_one_decode(mount, rng, scratch, block):
    tree = mount(noise(rng, 1, 3000, 2000))
    copy = scratch / "copy.png"
    run("dd", f"if={tree / 'images/00.png'}", f"of={copy}", "iflag=direct", f"bs={block}")
    assert tree.counters() == (1, 0, 0)
    assert copy.read_bytes() == (tree / "images/00.png").read_bytes()


@needs_root
def test_many_reads_in_no_order_start_a_sweep(mount, medium_dta):
    tree = mount(medium_dta)
    paths = [entry.path for entry in os.scandir(tree / "tiles") if entry.stat()]
    for path in paths[:400:-2]:
        Path(path).read_bytes()
    wait_until(lambda: tree.counters()[1] > 0, 10)


def test_looking_up_compressed_pictures_encodes_the_next_ones(mount, medium_dta):
    tree = mount(medium_dta, "compress")
    for number in range(3):
        (tree / f"zones/{number:03}.png").stat()
    wait_until(lambda: tree.counters()[0] > 3, 10)


@needs_root
def test_a_large_file_is_pushed_beyond_the_kernels_own_read_ahead(mount):
    path = mount(sb0([("BIG", bytes(60_000_000))])) / "raw/BIG"
    with path.open("rb", buffering=0) as file:
        while file.tell() < 20_000_000:
            file.read(1 << 17)
        wait_until(lambda: int(run("fincore", "-bno", "RES", path).stdout) > 28_000_000, 10)


def test_a_large_entry_is_exact_in_order_and_out_of_it(mount, rng):
    data = rng.randbytes(30_000_001)
    assert (mount(sb0([("BIG", data)])) / "raw/BIG").read_bytes() == data
    with (mount(sb0([("BIG", data)])) / "raw/BIG").open("rb", buffering=0) as file:
        for offset in rng.sample(range(0, len(data), 200_000), 151):
            assert os.pread(file.fileno(), 300_000, offset) == data[offset:offset + 300_000]


@pytest.mark.parametrize("option", ["nocompress", "compress"])
def test_sixteen_readers_with_a_tiny_cache_and_dropped_pages(mount, write, medium_dta, scratch,
                                                             option):
    archive = write(medium_dta)
    run(RETROARC, "extract", "-o", option, archive, scratch / "expected")
    expected = contents(scratch / "expected")
    names, tree = list(expected), mount(archive, option, "cache=1K")

    def read(seed):
        rng = random.Random(seed)
        for _ in range(8):
            start = rng.randrange(len(names))
            os.listdir((tree / names[start]).parent)
            for name in names[start:start + 30] if seed % 2 else rng.sample(names, 30):
                offset = rng.choice([0, rng.randint(0, len(expected[name]))])
                size = rng.randint(1, 400_000)
                with (tree / name).open("rb", buffering=0) as file:
                    assert os.pread(file.fileno(), size, offset) == expected[name][offset:][:size]
                    os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            if seed == 0 and os.geteuid() == 0:  # makes the kernel forget this mount's inodes
                run("mount", "--no-mtab", "--internal-only", "-o", "remount,ro", "none", tree.path)
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(read, range(16)))
    assert checksums(tree.path) == checksums(scratch / "expected")


@pytest.mark.parametrize("ending", ["signal", "lazy unmount"])
def test_unmounting_in_mid_copy_hangs_nothing_and_corrupts_nothing(mount, write, medium_dta,
                                                                   scratch, ending):
    archive = write(medium_dta)
    expected = contents(mount(archive) / "zones")
    for turn in range(6):
        tree, copies = mount(archive), [scratch / f"copy{turn}-{n}" for n in range(3)]
        readers = [subprocess.Popen(["cp", "-r", tree / "zones", copy], stderr=subprocess.DEVNULL)
                   for copy in copies]
        wait_until(lambda: len(files_below(copies[0])) > turn * 10)
        if ending == "signal":
            tree.daemon.send_signal(signal.SIGTERM)
        else:
            run("fusermount3", "-uz", tree.path)
        assert tree.daemon.wait(60) == 0
        for reader, copy in zip(readers, copies):
            status, copied = reader.wait(60), contents(copy)
            assert all(expected[name].startswith(data) for name, data in copied.items())
            assert (status == 0) == (copied == expected)


@needs_root
@pytest.mark.parametrize("warned", [False, True], ids=["SIGKILL", "SIGTERM to all, then SIGKILL"])
def test_killing_the_daemon_among_many_readers_hangs_nothing(write, medium_dta, scratch, warned):
    archive = write(medium_dta)
    for turn in range(25):
        tree = Mount(archive, scratch / f"point{turn}")
        zones = sorted((tree / "zones").iterdir())
        readers = [subprocess.Popen(["cat", *zones[start * 3:]], stdout=subprocess.DEVNULL,
                                    stderr=subprocess.DEVNULL) for start in range(8)]
        time.sleep(turn / 2000)
        for process in [*watchdogs(tree), tree.daemon.pid] * warned:
            os.kill(process, signal.SIGTERM)
        tree.daemon.kill()
        try:
            assert all(process.wait(20) is not None for process in (tree.daemon, *readers))
        finally:
            run("umount", "-f", "-l", tree.path, status=None)
