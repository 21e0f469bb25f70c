#!/usr/bin/env python3
"""Times retroarc against filesystems that serve the same files ready-made. Prints Markdown."""

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, Optional

from PIL import Image

import generated
import harry_files as harry
import zombie_files as zombie
from adventure_files import Writer
from bench_systems import (BUILD, LIMIT, OURS, PEERS, SHELF_PEER, Subject, daemon_of, run, time_shell,
                           touch_memory)
from packages import zipped
from sample_world import sample_world
from save_files import SaveWriter

MOUNT_AND_READ = "mount, then read one picture"
PATIENCE = 1.5  # a peer that takes this many times as long as the best one is not run again
LONGEST_SECONDS = 120
USUAL_ROWS = ("^DTA: (`ls -l |`cp -r (tiles|zones)|`cp -r` of|`tar|`rsync|mount|memory|commands)"
              "|^(SB0|Harry|zip|disc|save): (`cp -r` of|commands)|^(200 MB entry|Harry's \\w+): `cp"
              "|^DTA x10: memory|^shelf|^games: ")


@dataclass
class Work:
    name: str
    command: str  # run at the top of the tree; $OUT is an empty folder on tmpfs
    goal: Optional[float] = None  # the least speed-up over the fastest peer


def copy(path: str, goal: Optional[float] = None) -> Work:
    return Work(f"`cp -r {path}`", f"cp -r {path} $OUT/copy", goal)


WHOLE_TREE = [
    Work("`cp -r` of it all", "cp -r . $OUT/copy", 3),
    Work("`tar`", "tar -cf $OUT/copy.tar .", 2),
    Work("`rsync -a`", "rsync -a . $OUT/copy", 2),
    Work("pictures in name order", "for folder in $PICTURES; do cat $folder/*; done", 2),
    Work("pictures in random order", "xargs -d '\\n' cat < $SHUFFLED", 1),
    Work(MOUNT_AND_READ, "head -n 1 $SHUFFLED | xargs cat", 0.7),
    Work("`ls -lR`", "ls -lR"),
]
DTA_WORK = [
    Work("`ls -l tiles zones`", "ls -l tiles zones", 6), copy("tiles", 5), copy("zones", 2),
    *WHOLE_TREE,
    Work("two readers", "cp -r tiles $OUT/a & cp -r zones $OUT/b; wait $!", 1),
    copy("maps"), copy("scripts"), copy("animations"),
    Work("the sheets", "cp sprites/*.png maps/tileset.png $OUT"),
    Work("`cat data/usage.json`", "cat data/usage.json"),
    Work("`cat text/game.pot`", "cat text/game.pot"),
    Work("what the gallery's page loads", "cat index.html $(ls data/gallery/* | grep -v zones-)"),
]
MEDIA = "for dir in */sounds */music */animations; do [ ! -e $dir ] || cp -r --parents $dir $OUT; done"
SB0_WORK = [*WHOLE_TREE, Work("two readers", "cp -r images $OUT/a & cp -r sprites $OUT/b; wait $!", 1)]


class Bench:
    def __init__(self, scratch: Path, runs: int, only: str) -> None:
        self.scratch, self.runs, self.only = scratch, runs, re.compile(only)
        self.out = scratch / "out"
        os.environ.update(OUT=str(self.out), SHUFFLED=str(scratch / "shuffled"))

    def wanted(self, label: str, name: str) -> bool:
        return self.only.search(f"{label}: {name}") is not None

    def empty_out(self) -> None:
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()

    def time_once(self, subject: Subject, system: str, work: Work, limit: float) -> Optional[float]:
        self.empty_out()
        touch_memory(self.scratch, 5 * subject.size // 2)
        start = time.perf_counter()
        with subject.mounted(system) as top:
            mounting = time.perf_counter() - start if work.name == MOUNT_AND_READ else 0
            seconds = time_shell(work.command, top, limit)
        return None if seconds is None else seconds + mounting

    def medians(self, subject: Subject, work: Work) -> dict[str, float]:
        times: dict[str, list[float]] = {system: [] for system in (OURS, LIMIT, *PEERS)}
        for _ in range(self.runs):
            for system in list(times):
                best = min((min(times[peer]) for peer in PEERS if times.get(peer)),
                           default=LONGEST_SECONDS)
                limit = best * PATIENCE if system in PEERS and not times[system] else LONGEST_SECONDS
                seconds = self.time_once(subject, system, work, limit)
                if seconds is None:
                    del times[system]
                else:
                    times[system].append(seconds)
        return {system: statistics.median(values) for system, values in times.items()}

    def compare(self, label: str, subject: Subject, works: list[Work]) -> None:
        works = [work for work in works if self.wanted(label, work.name)]
        if not works:
            return
        subject.prepare()
        folders = [name for name in ("images", "tiles", "zones") if (subject.tree / name).exists()]
        os.environ["PICTURES"] = " ".join(folders)
        pictures = sorted(f"{folder}/{name}" for folder in folders
                          for name in os.listdir(subject.tree / folder))
        random.Random(1).shuffle(pictures)
        (self.scratch / "shuffled").write_text("\n".join(pictures))
        for work in works:
            times = self.medians(subject, work)
            peer = min((system for system in PEERS if system in times), key=times.__getitem__)
            ratio = times[peer] / times[OURS]
            row(label, work.name, milliseconds(times[OURS]), milliseconds(times[peer]), peer,
                f"{ratio:.1f}x", verdict(ratio, work.goal), f"{times[OURS] / times[LIMIT]:.1f}x")
        subject.discard()

    def memory(self, label: str, subject: Subject) -> None:
        def megabytes(field: str) -> str:
            status = Path(f"/proc/{daemon_of(subject.mount_point)}/status").read_text()
            return f"{int(status.split(field + ':')[1].split()[0]) / 1024:.1f}"
        subject.mount_point.mkdir(parents=True)
        self.empty_out()
        with subject.mounted(OURS) as top:
            os.listdir(top)
            idle = megabytes("VmRSS")
            run("cp", "-r", top, self.out / "copy")
            row(label, idle, megabytes("VmHWM"))
        subject.discard()

    def time_command(self, command: str) -> tuple[float, int]:
        """The median time, and the bytes that it writes."""
        times = []
        for _ in range(self.runs):
            self.empty_out()
            times.append(time_shell(command, self.scratch, LONGEST_SECONDS) or LONGEST_SECONDS)
        return statistics.median(times), sum(path.stat().st_size for path in self.out.rglob("*.png"))

    def against_pillow(self, label: str, archive: Path) -> None:
        retroarc, names = BUILD / "retroarc", list_paths(archive)
        paths = ["images", "tiles", "zones"]
        if "tiles" in names:
            os.environ["PALETTE"] = str(self.scratch / "game.gpl")
            time_shell(f"'{retroarc}' cat '{archive}' palettes/game.gpl > $PALETTE", self.scratch, 9)
        else:
            paths[1:] = [name for name in names if re.fullmatch(r"sprites/[^./]+", name)]
        ours, our_bytes = self.time_command(f"'{retroarc}' extract '{archive}' $OUT {' '.join(paths)}")
        pillow = Path(__file__).with_name("pillow_extract.py")
        theirs, their_bytes = self.time_command(f"'{sys.executable}' '{pillow}' '{archive}' $OUT")
        row(label, milliseconds(ours), milliseconds(theirs), f"{theirs / ours:.1f}x",
            f"{our_bytes / their_bytes:.3f}")

    def commands(self, label: str, archive: Path) -> None:
        def timed(command: str, operands: str = "") -> str:
            return milliseconds(self.time_command(f"'{BUILD}/retroarc' {command} '{archive}' {operands}")[0])
        picture = next(name for name in list_paths(archive) if "images/" in name)
        cells = [timed("extract", "$OUT"), timed("check"), timed("ls -lR"), timed("cat", f"'{picture}'")]
        edits, result = self.scratch / "edits", self.scratch / "packed"
        if label != "save":
            run(BUILD / "retroarc", "extract", archive, edits)
            with Image.open(edits / picture) as image:
                image.transpose(Image.FLIP_LEFT_RIGHT).save(edits / picture)
            run(BUILD / "retroarc", "pack", archive, edits, result)
            cells += [timed("pack", f"'{edits}' $OUT/packed"), timed("diff", f"'{result}' || [ $? = 1 ]")]
            run("rm", "-r", edits, result)
        row(label, *cells)

    def tar_shelf(self, label: str, zips: int) -> None:
        """Downloads that each hold a small game among its other files."""
        rng, shelf = random.Random(9), self.scratch / "shelf"
        shelf.mkdir()
        for number in range(zips):
            files = [(f"FILE{at}.DAT", generated.pixels(rng, rng.randrange(1, 40_000))) for at in range(20)]
            game = zombie.sb0([("TITLE.RAW", zombie.hsi(64, 64, rng.randbytes(768), rng.randbytes(4096)))])
            (shelf / f"{number}.zip").write_bytes(zipped([("GFX.SB0", game), *files]))
        subject = Subject(shelf, self.scratch / "subject")
        subject.mount_point.mkdir(parents=True)
        times: dict[str, list[float]] = {OURS: [], SHELF_PEER: []}
        for _ in range(self.runs):
            for system, seconds in times.items():
                start = time.perf_counter()
                with subject.mounted(system) as top:
                    time_shell("tar -c . | cat", top, LONGEST_SECONDS)
                    seconds.append(time.perf_counter() - start)
        ours, theirs = (statistics.median(seconds) for seconds in times.values())
        each = self.time_command("for zip in shelf/*; do bsdtar -cf - @$zip; done | cat")[0]
        row(label, str(zips), milliseconds(ours), milliseconds(theirs), f"{theirs / ours:.1f}x",
            verdict(theirs / ours, 5), milliseconds(each))
        subject.discard()
        shutil.rmtree(shelf)

    def shelf(self, label: str, zips: int) -> None:
        """Unrelated downloads, with a game and a zipped disc among them."""
        rng, shelf = random.Random(8), self.scratch / "shelf"
        shelf.mkdir()
        for number in range(zips):
            program = b"MZ" + bytes(rng.choices(range(40), k=rng.randrange(1, 40_000))) * 2
            (shelf / f"{number}.zip").write_bytes(zipped([("RUN.EXE", program), ("READ.ME", b"Hello" * 99)]))
        (shelf / "disc.zip").write_bytes(zipped([("DISC.ISO", bytes(300_000_000))]))
        (shelf / "game.zip").write_bytes(zipped([("GFX.SB0", zombie.sb0(generated.gfx_entries(rng)))]))
        subject = Subject(shelf, self.scratch / "subject")
        subject.mount_point.mkdir(parents=True)
        mounting, listing = [], []
        for _ in range(self.runs):
            start = time.perf_counter()
            with subject.mounted(OURS) as top:
                mounting.append(time.perf_counter() - start)
                listing.append(time_shell("ls -l", top, LONGEST_SECONDS) or LONGEST_SECONDS)
        ours, theirs = statistics.median(listing), self.time_command("unzip -l 'shelf/*.zip'")[0]
        row(label, str(zips), milliseconds(statistics.median(mounting)), milliseconds(ours),
            milliseconds(theirs), f"{ours / theirs:.1f}x")
        subject.discard()
        shutil.rmtree(shelf)


def list_paths(archive: Path) -> list[str]:
    return run(BUILD / "retroarc", "ls", "-R", archive).splitlines()


def verdict(ratio: float, goal: Optional[float]) -> str:
    return "" if goal is None else f"{goal:g}x, " + ("met" if ratio >= goal else "**missed**")


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.0f}"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|" + "---|" * len(headings))


def write_inputs(folder: Path) -> Iterator[tuple[str, Callable[[], Path]]]:
    """Each input is made when it is first used."""
    def lazily(name: str, build: Callable[[], bytes]) -> Callable[[], Path]:
        def path() -> Path:
            if not (folder / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(build())
            return folder / name
        return path
    rng = random.Random
    demo = Path(os.environ.get("RETROARC_CORPUS", "")) / "YodaDemo.dta"
    if not demo.exists():
        print("RETROARC_CORPUS has no YodaDemo.dta, so the DTA is a generated one of its size.")
    dta = lazily("game/YODESK.DTA", demo.read_bytes if demo.exists()
                 else lambda: Writer(generated.game(rng(1))).build())
    yield "DTA", dta
    yield "SB0", lazily("game/GFX.SB0", lambda: zombie.sb0(generated.gfx_entries(rng(2))))
    large_dta = lazily("LARGE.DTA", lambda: Writer(generated.game(rng(3), 21280, 6580, 770)).build())
    yield "DTA x10", large_dta
    yield "zip x10", lazily("large.zip", lambda: zipped([("LARGE.DTA", large_dta().read_bytes())]))
    yield "SB0 x10", lazily("LARGE.SB0", lambda: zombie.sb0(generated.gfx_entries(rng(4), 10)))
    freeware = demo.with_name("alien-carnage.zip")
    yield "Harry", lazily("harry.zip", freeware.read_bytes if freeware.exists()
                          else lambda: zipped([("MAPS.-0", harry.bank(harry.game_entries(rng(6))))]))
    yield "Harry x10", lazily("LARGE.BNK", lambda: harry.bank(harry.game_entries(rng(7), 10)))
    download = demo.with_name("yodademo.exe")
    yield "zip", lazily("download.zip", download.read_bytes if download.exists()
                        else lambda: zipped([("YODESK.DTA", Writer(generated.game(rng(1))).build())]))

    def disc(data_file: Callable[[], Path]) -> bytes:
        return subprocess.check_output(["genisoimage", "-quiet", "-J", data_file()])
    yield "disc", lazily("game.iso", lambda: disc(dta))
    yield "disc x10", lazily("large.iso", lambda: disc(large_dta))
    real_save, (game, save) = demo.with_name("saves") / "endor.wld", sample_world()
    has_real = real_save.exists() and demo.exists()
    lazily("saved/YODESK.DTA", lambda: demo.read_bytes() if has_real else Writer(game).build())()
    yield "save", lazily("saved/GAME.WLD",
                         lambda: real_save.read_bytes() if has_real else SaveWriter(save, game).build())
    yield "200 MB entry", lazily(
        "HUGE.SB0", lambda: zombie.sb0([("HUGE.BIN", rng(5).randbytes(200_000_000))]))
    yield "6 MB pictures", lazily("WIDE.SB0", lambda: zombie.sb0(
        [(f"{seed}.RAW", zombie.hsi(3000, 2000, bytes(range(256)) * 3, rng(seed).randbytes(6_000_000)))
         for seed in range(10)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="runs for each median (3 at x10)")
    parser.add_argument("--all", action="store_const", dest="only", const="", default=USUAL_ROWS,
                        help="every row, with the tenfold inputs")
    parser.add_argument("--only", default=USUAL_ROWS, metavar="REGEX",
                        help="the rows to run, as 'INPUT: WORK'; WORK can be memory or commands")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir="/dev/shm") as name:
        scratch = Path(name)
        inputs = dict(write_inputs(scratch / "inputs"))
        archives = ["DTA", "SB0", "DTA x10", "SB0 x10"]
        others = ["Harry", "zip", "disc", "save", "Harry x10", "zip x10", "disc x10"]

        def bench(label: str) -> Bench:
            return Bench(scratch, min(arguments.runs, 3) if "x10" in label else arguments.runs,
                         arguments.only)

        def game_folder() -> Path:
            inputs["SB0"]()
            return inputs["DTA"]().parent

        table("Input", "Work", "retroarc, ms", "Fastest peer, ms", "Which", "Speed-up", "Goal",
              "Time over tmpfs's")
        plans: list[tuple[str, Callable[[], Path], list[Work], list[str]]] = [
            (label, inputs[label], DTA_WORK if "DTA" in label else SB0_WORK, []) for label in archives]
        plans += [("200 MB entry", inputs["200 MB entry"], [Work("`cp`", "cp raw/HUGE.BIN $OUT", 1)], []),
                  ("6 MB pictures", inputs["6 MB pictures"], [copy("images")], []),
                  ("Harry's levels", inputs["Harry"], [copy("MAPS.-0/levels")], []),
                  ("Harry's media", inputs["Harry"], [Work("`cp` of sounds, music and animations", MEDIA)],
                   []),
                  ("game folder", game_folder, [WHOLE_TREE[0], WHOLE_TREE[-1]], []),
                  ("DTA, `-o compress`", inputs["DTA"], [copy("tiles"),
                                                         copy("zones"), WHOLE_TREE[-1]], ["-o", "compress"])]
        for label in others:
            plans.append((label, inputs[label], [WHOLE_TREE[0], WHOLE_TREE[-1]], []))
        for label, archive, works, options in plans:
            if any(bench(label).wanted(label, work.name) for work in works):
                bench(label).compare(label, Subject(archive(), scratch / "subject", options), works)

        table("Input", "Zips", "Mount, ms", "`ls -l`, ms", "`unzip -l`, ms", "Time over unzip's")
        for label, zips in (("shelf", 300), ("shelf x10", 3000)):
            if bench(label).wanted(label, "`ls -l`"):
                bench(label).shelf(label, zips)

        table("Input", "Zips", "Mount and `tar`, ms", f"{SHELF_PEER}, ms", "Speed-up", "Goal",
              "`bsdtar` on each, ms")
        for label, zips in (("games", 300), ("games x10", 3000)):
            if bench(label).wanted(label, "`tar`") and shutil.which(SHELF_PEER):
                bench(label).tar_shelf(label, zips)
            elif bench(label).wanted(label, "`tar`"):
                row(label, f"needs {SHELF_PEER} on PATH")

        table("Input", "Resident after mounting, MB", "Peak while all is copied, MB")
        for label in archives:
            if bench(label).wanted(label, "memory"):
                bench(label).memory(label, Subject(inputs[label](), scratch / "subject"))

        table("Input", "`extract` pictures, ms", "Pillow, ms", "Speed-up", "Bytes over Pillow's")
        for label in archives:
            if bench(label).wanted(label, "commands"):
                bench(label).against_pillow(label, inputs[label]())

        table("Input", "`extract`, ms", "`check`, ms", "`ls -lR`, ms", "`cat` of a picture, ms", "`pack`, ms",
              "`diff`, ms")
        for label in archives + others:
            if bench(label).wanted(label, "commands"):
                bench(label).commands(label, inputs[label]())


if __name__ == "__main__":
    main()
