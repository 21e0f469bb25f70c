"""The filesystems that the benchmark compares, each serving the same tree."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional, Sequence, Union

BUILD = Path(os.environ.get("RETROARC_BUILD", Path(__file__).parents[2] / "build")).resolve()
OURS, LIMIT = "retroarc", "tmpfs"
PEERS = ["squashfuse_ll", "fuse-zip", "archivemount"]
SHELF_PEER = "ratarmount"  # it opens the zips in a folder, but not the games in them


def run(*words: Union[str, Path], cwd: Optional[Path] = None) -> str:
    """The output. Notes on standard error are shown only after a failure."""
    result = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError(f"{words[0]} failed: {result.stderr}")
    return result.stdout


def kill_if_running(pid: int) -> None:
    """A negative `pid` means that process's whole group."""
    with suppress(ProcessLookupError):  # it may have ended a moment ago
        os.kill(pid, signal.SIGKILL)


def time_shell(command: str, cwd: Path, limit: float) -> Optional[float]:
    """Seconds, or None if it took longer than `limit`."""
    start = time.perf_counter()
    with subprocess.Popen(["sh", "-ec", command], cwd=cwd, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL, start_new_session=True) as process:
        # Popen.wait polls when it has a timeout, which would blur short times.
        signal.signal(signal.SIGALRM, lambda *_: kill_if_running(-process.pid))
        signal.setitimer(signal.ITIMER_REAL, limit)
        status = process.wait()
        signal.setitimer(signal.ITIMER_REAL, 0)
    if status not in (0, -signal.SIGKILL):
        raise subprocess.CalledProcessError(status, command)
    return time.perf_counter() - start if status == 0 else None


def touch_memory(folder: Path, size: int) -> None:
    """A virtual machine may have given its free pages back, and their first use would be slow."""
    zeros = bytes(1 << 20)
    with tempfile.TemporaryFile(dir=folder) as file:
        for _ in range(0, size, len(zeros)):
            file.write(zeros)  # fallocate would only reserve the pages


def daemon_of(mount_point: Path) -> Optional[int]:
    for entry in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if bytes(mount_point) in entry.read_bytes().split(b"\0"):
                return int(entry.parent.name)
        except OSError:
            continue
    return None


@dataclass
class Subject:
    """An archive, and its tree in the form that each system serves."""
    archive: Path
    folder: Path
    options: Sequence[str] = ()
    size: int = 0  # of our tree

    @property
    def tree(self) -> Path:
        return self.folder / "tree"

    @property
    def mount_point(self) -> Path:
        return self.folder / "mount"

    def prepare(self) -> None:
        self.mount_point.mkdir(parents=True)
        run(BUILD / "retroarc", "extract", self.archive, self.tree)
        listing = run(BUILD / "retroarc", "ls", "-lR", self.archive)
        self.size = sum(int(line.split()[1]) for line in listing.splitlines())
        run("mksquashfs", self.tree, self.folder / "tree.squashfs", "-noI", "-noD", "-noF", "-noX",
            "-no-duplicates", "-no-sparse", "-quiet", "-no-progress")
        run("zip", "-0qr", self.folder / "tree.zip", ".", cwd=self.tree)
        run("tar", "--sort=name", "--hard-dereference", "-cf", self.folder / "tree.tar",
            *sorted(os.listdir(self.tree)), cwd=self.tree)

    def mount(self, system: str) -> None:
        commands: dict[str, list[Union[str, Path]]] = {
            OURS: [BUILD / "mount.retroarc", *self.options, self.archive],
            "squashfuse_ll": ["squashfuse_ll", self.folder / "tree.squashfs"],
            "fuse-zip": ["fuse-zip", "-r", self.folder / "tree.zip"],
            "archivemount": ["archivemount", "-o", "readonly", self.folder / "tree.tar"],
            SHELF_PEER: [SHELF_PEER, "--recursive", "--index-file", ":memory:", self.archive],
        }
        run(*commands[system], self.mount_point)

    def unmount(self) -> None:
        daemon = daemon_of(self.mount_point)
        run("fusermount3", "-uz", self.mount_point)
        # Its exit must not take a core from the next run.
        deadline = time.monotonic() + 0.5
        while daemon is not None and daemon_of(self.mount_point) == daemon:
            if time.monotonic() > deadline:
                kill_if_running(daemon)
            time.sleep(0.005)

    @contextmanager
    def mounted(self, system: str) -> Iterator[Path]:
        if system == LIMIT:
            yield self.tree
            return
        self.mount(system)
        try:
            yield self.mount_point
        finally:
            self.unmount()

    def discard(self) -> None:
        shutil.rmtree(self.folder)
