"""The mount.retroarc command: its status, its signals, its users, and mount(8)."""

import os
import shutil
import signal
import subprocess

import pytest

from bench_systems import daemon_of
from support import (MOUNT, NOBODY, Mount, as_user, is_mounted, needs_root, run, wait_until)


@pytest.fixture
def point(scratch):
    (scratch / "point").mkdir()
    return scratch / "point"


@pytest.mark.parametrize("unmount", [["fusermount3", "-u"], pytest.param(["umount"], marks=needs_root)])
def test_it_returns_ready_and_ends_on_unmount(sample_sb0, point, unmount):
    run(MOUNT, sample_sb0, point)
    assert "raw" in os.listdir(point) and daemon_of(point) is not None
    assert "already mounted" in run(MOUNT, sample_sb0, point, status=32).stderr
    run(*unmount, point)
    wait_until(lambda: daemon_of(point) is None)


def test_closed_descriptors_relative_paths_and_a_comma(sample_sb0, point, scratch):
    archive = sample_sb0.rename(scratch / "a,b c.SB0")
    run("sh", "-c", f"'{MOUNT}' 'a,b c.SB0' point <&- >&- 2>&-", cwd=scratch)
    assert (point / "raw/BEEP.WAV").read_bytes().startswith(b"RIFF")
    assert run("findmnt", "-no", "SOURCE,FSTYPE", point).stdout == f"{archive} fuse.retroarc\n"


@pytest.mark.threads
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT])
def test_signals_unmount(mount, sample_sb0, number):
    tree = mount(sample_sb0)
    tree.daemon.send_signal(number)
    assert tree.daemon.wait(60) == 0 and not is_mounted(tree.path)


def test_a_stale_mount_point_gets_the_command_that_clears_it(sample_sb0, scratch):
    dead = Mount(sample_sb0, scratch / "dead one")
    os.listdir(dead.path)
    dead.daemon.kill()
    dead.daemon.wait()
    message = run(MOUNT, sample_sb0, dead.path, status=32).stderr
    run("sh", "-c", message.split("clear it with: ")[1])
    run(MOUNT, sample_sb0, dead.path)


@pytest.mark.parametrize("data, found", [
    (b"", "an empty file"), (b"<stata_dta><header><release>118</release>", "Stata"),
    (b"PK\3\4", "zip"), (b"VERSION 2", "text"), (b"\1\2\0\4\5", "unknown data")])
def test_other_files_are_refused_in_one_line(write, point, data, found):
    (line,) = run(MOUNT, write(data, "YODESK.DTA"), point, status=32).stderr.splitlines()
    assert all(word in line for word in ("YODESK.DTA", found, "SB0", "DAW"))
    assert not is_mounted(point)


@pytest.mark.parametrize("words, status, complaint", [
    ("GFX.SB0", 1, "FILE and DIR"), ("GFX.SB0 point --fast", 1, "--fast"),
    ("GFX.SB0 point -o", 1, "no value"), ("GFX.SB0 point -o ro,sparkle", 1, "'sparkle'"),
    ("GFX.SB0 point -s -o cache=lots", 1, "cache=lots"), ("GFX.SB0 point -o uid=me", 1, "uid=me"),
    ("missing point", 32, "missing: No such file"), ("GFX.SB0 nowhere", 32, "nowhere"),
    ("point GFX.SB0", 32, "swapped"), ("missing/x point", 32, "missing/x"),
    ("GFX.SB0 GFX.SB0", 32, "not a folder"), ("point point", 32, "no readable game file"),
    ("GFX.SB0 point -o remount", 32, "not mounted"), ("/dev/null point", 1, "not a regular file")])
def test_misuse_gets_a_true_status(sample_sb0, point, scratch, words, status, complaint):
    assert complaint in run(MOUNT, *words.split(), cwd=scratch, status=status).stderr
    assert not is_mounted(point)


def test_help_version_fake_and_sloppy(sample_sb0, point):
    assert "--foreground" in run(MOUNT, "--help").stdout
    assert run(MOUNT, "--version").stdout.startswith("mount.retroarc 0.")
    said = run(MOUNT, sample_sb0, point, "-s", "-f", "-n", "-v", "-o", "sparkle", "-t", "retroarc").stderr
    assert "dry run" in said and "--foreground" in said
    assert not is_mounted(point)


def test_generic_options_and_overrides(mount, sample_sb0):
    tree = mount(sample_sb0, *"""defaults rw ro auto noauto user nouser users owner group nofail
        _netdev relatime strictatime noatime nodiratime lazytime sync async dirsync suid nosuid dev
        nodev exec noexec x-gvfs-show X-mount.mkdir comment=x uid=12 gid=34 umask=027""".split())
    status = (tree / "manifest.json").stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (12, 34, 0o640)
    flags = run("findmnt", "-no", "VFS-OPTIONS", tree.path).stdout.strip().split(",")
    assert {"ro", "nosuid", "nodev", "noexec"} <= set(flags)


@pytest.fixture
def in_namespace(scratch, sample_sb0, point):
    """Runs a script in a private mount namespace, with the helper installed and its own fstab."""
    for name in ("mount.retroarc", "mount.fuse.retroarc"):
        (scratch / "sbin").mkdir(exist_ok=True)
        shutil.copy(MOUNT, scratch / "sbin" / name)

    def in_namespace(script, fstab=""):
        (scratch / "fstab").write_text(fstab)
        return run("unshare", "-m", "sh", "-exc", f"""
            mount --bind sbin /sbin
            mkdir own; mount -t tmpfs none own; mkdir own/etc own/work
            mknod -m 666 own/fuse c 10 229; mount --bind own/fuse /dev/fuse
            cp fstab own/etc; mount -t overlay none -o lowerdir=/etc,upperdir=own/etc,workdir=own/work /etc
            trap 'umount -l point 2>/dev/null || true' EXIT
            {script}""", cwd=scratch).stdout
    return in_namespace


@needs_root
@pytest.mark.parametrize("kind", ["retroarc", "fuse.retroarc"])
def test_the_real_mount_command(in_namespace, kind):
    assert "sparkle" in in_namespace(f"""
        mount -f -t {kind} GFX.SB0 point; test ! -e point/raw
        mount -t {kind} -o sparkle GFX.SB0 point 2>&1 || test $? = 1; test ! -e point/raw
        mount -t {kind} fstab point || test $? = 32
        mount -s -t {kind} -o sparkle,compress GFX.SB0 point; test -s point/images/TITLE.png
        mount -o remount,rw point; findmnt -no VFS-OPTIONS point | grep -q ^ro
        umount point; test ! -e point/raw""")


@needs_root
@pytest.mark.parametrize("kind", ["retroarc", "fuse.retroarc"])
def test_fstab_and_a_repeated_mount_all(in_namespace, scratch, sample_sb0, point, kind):
    (scratch / "link").symlink_to(sample_sb0)
    (scratch / "later").mkdir()
    script = f"mount -a 2> said; mount -a; grep -c '{scratch}/.* fuse.retroarc' /proc/mounts; ls point/images"
    assert in_namespace(script, f"""
        {scratch}/absent.SB0 {scratch}/later {kind} nofail 0 0
        {scratch}/link {point} {kind} defaults,nofail,x-gvfs-show 0 0
        {sample_sb0} {scratch}/later {kind} noauto 0 0\n""") == "1\nTITLE.png\n"
    assert "absent" not in (scratch / "said").read_text()


@needs_root
@pytest.mark.plain_build
def test_an_ordinary_user_mounts_copies_removes_and_unmounts(in_namespace, scratch, sample_sb0,
                                                             point):
    (scratch / "mine").mkdir()
    for path in (point, scratch / "mine"):
        os.chown(path, NOBODY, NOBODY)
    sample_sb0.chmod(0o444)
    user = " ".join(as_user(NOBODY))
    in_namespace(f"""
        {user} sbin/mount.retroarc GFX.SB0 point
        {user} cp -r point mine/copy; test -s mine/copy/images/TITLE.png; {user} rm -r mine/copy
        {user} fusermount3 -u point
        {user} mount {point}; {user} test -d point/raw; {user} umount {point}
        test ! -e point/raw""", f"{sample_sb0} {point} retroarc user,noauto 0 0\n")


def test_a_mount_point_that_holds_another_mount_is_named_as_the_cause(mount, sample_sb0, sample_dta):
    assert "already holds a mount" in run(MOUNT, sample_dta, mount(sample_sb0).path, status=32).stderr


@needs_root
@pytest.mark.plain_build
def test_a_users_refused_mount_names_what_may_be_why(in_namespace):
    user = " ".join(as_user(NOBODY))
    said = in_namespace(f"""
        mount -t tmpfs -o ro none point; {user} sbin/mount.retroarc GFX.SB0 point 2>&1 || true
        {user} sbin/mount.retroarc GFX.SB0 /usr/share 2>&1 || true""")
    assert "already holds a mount, of type tmpfs" in said and said.count("Ubuntu 25.04") == 1


@needs_root
def test_mounting_in_another_namespace(sample_sb0, point):
    with subprocess.Popen(["unshare", "-m", "sh", "-c", "echo; read line"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        run(MOUNT, sample_sb0, point, "-N", f"/proc/{other.pid}/ns/mnt")
        assert not is_mounted(point)
        run("nsenter", "-m", "-t", other.pid, "sh", "-ec", f"test -d {point}/raw; umount {point}")
