"""What Linux and its tools expect of a filesystem."""

import errno
import mmap
import os
import stat
import tarfile

import pytest

from support import checksums, contents, files_below, needs_root, run
from zombie_files import sb0


@pytest.fixture
def game(scratch, sample_dta, sample_sb0):
    (scratch / "game").mkdir()
    for path in (sample_dta, sample_sb0):
        path.rename(scratch / "game" / path.name)
    return scratch / "game"


def evict(path):
    with path.open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


@pytest.mark.parametrize("option", ["nocompress", "compress"])
def test_size_is_exact_before_a_read_after_it_and_after_eviction(mount, game, option):
    tree = mount(game, option, "cache=0")
    for path in map(tree.path.joinpath, files_below(tree.path)):
        size = path.stat().st_size
        data = path.read_bytes()
        evict(path)
        assert size == len(data) == path.stat().st_size and path.read_bytes() == data
        assert not path.name.endswith(".png") or data.endswith(b"IEND\xaeB`\x82")


@pytest.mark.parametrize("option", ["nocompress", "compress"])
def test_cold_cp_tar_rsync_and_mmap_agree(mount, game, scratch, option):
    expected = contents(mount(game, option).path)
    run("cp", "-r", mount(game, option).path, scratch / "cp")
    run("rsync", "-a", f"{mount(game, option).path}/", scratch / "rsync")
    run("tar", "--sparse", "-cf", scratch / "all.tar", "-C", mount(game, option).path, ".")
    with tarfile.open(scratch / "all.tar") as archive:
        assert not any(member.issparse() for member in archive)
        archive.extractall(scratch / "tar")
    for copy in ("cp", "rsync", "tar"):
        assert contents(scratch / copy) == expected
    cold = mount(game, option)
    for name in filter(expected.get, expected):
        with (cold / name).open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as m:
            assert m[:] == expected[name]


def test_listing_and_stat_decode_nothing_and_one_read_decodes_one(mount, medium_dta, gfx):
    for data, path in ((medium_dta, "zones/005.png"), (gfx, "sprites/FACES/000.png")):
        tree = mount(data)
        run("ls", "-lR", tree.path)
        assert tree.counters()[:2] == (0, 0)
        (tree / path).read_bytes()
        assert tree.counters()[:2] == (1, 0)


def test_compress_encodes_at_stat_but_not_for_a_listing(mount, medium_dta):
    tree = mount(medium_dta, "compress")
    assert len(os.listdir(tree / "zones")) == 150 and tree.counters()[0] == 0
    size = (tree / "zones/005.png").stat().st_size
    assert len((tree / "zones/005.png").read_bytes()) == size and tree.counters()[0] == 1


@pytest.mark.plain_build
def test_mounting_reads_only_the_index(mount, medium_dta, gfx):
    for data in (medium_dta, gfx):
        with open(f"/proc/{mount(data).daemon.pid}/io") as counters:
            assert int(counters.readline().split()[1]) < len(data) / 10


def test_the_cache_keeps_its_bound(mount, medium_dta):
    tree = mount(medium_dta, "compress", "cache=1M")
    assert sum(map(len, contents(tree / "zones").values())) > 3 << 20
    assert 0 < tree.counters()[2] <= 1 << 20


def test_a_file_larger_than_the_cache_is_made_once(mount, medium_dta):
    tree = mount(medium_dta, "cache=0")
    with (tree / "maps/tileset.png").open("rb", buffering=0) as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_RANDOM)
        pieces = list(iter(lambda: file.read(4096), b""))
    assert len(pieces) > 100 and tree.counters() == (1, 0, 0)


def test_du_df_and_name_length(mount, sample_sb0):
    tree = mount(sample_sb0)
    sizes = [(tree / name).stat().st_size for name in files_below(tree.path)]
    assert int(run("du", "-sB512", tree.path).stdout.split()[0]) == sum(-(-n // 512) for n in sizes)
    status = os.statvfs(tree.path)
    assert (status.f_namemax, status.f_bavail) == (255, 0)
    assert 0 <= status.f_blocks * status.f_frsize - sample_sb0.stat().st_size < 4096


def test_dots_inode_numbers_types_and_link_counts(mount, game):
    names = {}
    for folder, subfolders, _ in os.walk(mount(game).path):
        assert run("ls", "-f", folder).stdout.split()[:2] == [".", ".."]
        assert os.stat(folder).st_nlink == 2 + len(subfolders)
        for entry in os.scandir(folder):
            status = os.stat(entry.path)
            assert (entry.inode(), entry.is_dir()) == (status.st_ino, stat.S_ISDIR(status.st_mode))
            if not entry.is_dir():
                names.setdefault(status.st_ino, []).append(status.st_nlink)
    assert {tuple(links) for links in names.values()} == {(1,), (2, 2)}


@pytest.mark.parametrize("mode, file_mode, folder_mode", [
    (0o444, 0o644, 0o755), (0o777, 0o644, 0o755), (0o640, 0o640, 0o750), (0o400, 0o600, 0o700)])
def test_attributes_come_from_the_archive(mount, sample_sb0, mode, file_mode, folder_mode):
    sample_sb0.chmod(mode)
    os.utime(sample_sb0, ns=(1, 851_000_000_123_456_000))
    tree, source = mount(sample_sb0), sample_sb0.stat()
    for name, expected in (("", folder_mode), ("raw", folder_mode), ("images/TITLE.png", file_mode)):
        status = (tree / name).stat()
        assert (stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid, status.st_mtime_ns) == (
            expected, source.st_uid, source.st_gid, source.st_mtime_ns)


def test_nothing_can_be_written(mount, sample_sb0):
    tree = mount(sample_sb0, "rw")
    for change in ((tree / "new").touch, (tree / "manifest.json").unlink,
                   lambda: (tree / "raw/BEEP.WAV").open("r+b")):
        with pytest.raises(OSError) as failure:
            change()
        assert failure.value.errno == errno.EROFS


@needs_root
def test_it_serves_as_an_overlay_lower_layer(mount, sample_sb0, scratch):
    tree = mount(sample_sb0)
    run("unshare", "-m", "sh", "-ec", f"""
        mkdir top; mount -t tmpfs none top; mkdir top/upper top/work top/merged
        mount -t overlay none -o lowerdir={tree.path},upperdir=top/upper,workdir=top/work top/merged
        printf more >> top/merged/raw/BEEP.WAV; cp -r top/merged copy""", cwd=scratch)
    expected = contents(tree.path)
    expected["raw/BEEP.WAV"] += b"more"
    assert contents(scratch / "copy") == expected


@pytest.mark.plain_build
def test_it_works_the_same_on_a_kernel_without_the_fast_paths(mount, medium_dta, faulty_system):
    old = mount(medium_dta, "debug", env={**faulty_system, "OLD_KERNEL": "1"})
    assert checksums(old.path) == checksums(mount(medium_dta).path)
    requests = old.log.read_text()
    assert "RELEASEDIR" in requests and "opcode: READDIRPLUS" not in requests
    assert old.counters()[1] == 0


def test_a_file_past_the_usual_buffer_asks_for_larger_reads(mount):
    tree = mount(sb0([("SMALL", bytes(1000)), ("LARGE", bytes(200_000))]))
    assert [(tree / "raw" / name).stat().st_blksize for name in ("SMALL", "LARGE")] == [4096, 262144]
