"""What the end-to-end tests share. Pillow, zlib and pngcheck are the decoders that are not ours."""

import json
import os
import re
import signal
import struct
import subprocess
import time
import zlib
from pathlib import Path

import pytest
from PIL import Image

from packages import raw_image, stored_rar
from zombie_files import hsi, sb0

PROJECT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("RETROARC_BUILD", PROJECT / "build"))
MOUNT, RETROARC = BUILD / "mount.retroarc", BUILD / "retroarc"
NOBODY = 65534
RECORD = ".retroarc.json"

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


def run(*words, status=0, **options):
    options = {"capture_output": True, "text": True, "timeout": 300, **options}
    result = subprocess.run([str(word) for word in words], **options)
    assert status is None or result.returncode == status, (result.stdout, result.stderr)
    return result


def as_user(uid, gid=None):
    return ["setpriv", f"--reuid={uid}", f"--regid={uid if gid is None else gid}", "--clear-groups"]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)


def is_mounted(path):
    escaped = str(path).replace(" ", r"\040")
    return f" {escaped} fuse" in Path("/proc/self/mounts").read_text(errors="replace")


class Mount:
    """A daemon in the foreground, so that its exit status and any sanitizer report are seen."""

    def __init__(self, source, path, options=(), prefix=(), env=None, log=None):
        self.path, self.log = path, log or path.with_suffix(".log")
        path.mkdir(exist_ok=True)
        with self.log.open("w") as log:
            self.daemon = subprocess.Popen(
                [*prefix, MOUNT, "--foreground", source, path, "-o", ",".join(options)],
                stderr=log, env={**os.environ, **(env or {})})
        wait_until(lambda: is_mounted(path) or self.daemon.poll() is not None)
        assert is_mounted(path), self.log.read_text()

    def __truediv__(self, name):
        return self.path / name

    def json(self, name):
        return json.loads((self / name).read_text())

    @property
    def problems(self):
        return self.json("manifest.json")["problems"]

    @property
    def bytes_read(self):
        return int(Path(f"/proc/{self.daemon.pid}/io").read_text().split()[1])

    @property
    def store(self):
        """The status of the file that has what is unpacked, or None."""
        files = Path(f"/proc/{self.daemon.pid}/fd").iterdir()
        return next((file.stat() for file in files if re.search(r"retroarc-\w{6} \(", os.readlink(file))),
                    None)

    def counters(self):
        """Pictures decoded, files pushed and bytes cached."""
        def lines():
            return re.findall(r"decoded (\d+) .* pushed (\d+) .* cached (\d+)", self.log.read_text())
        before = len(lines())
        self.daemon.send_signal(signal.SIGUSR1)
        wait_until(lambda: len(lines()) > before)
        return tuple(map(int, lines()[-1]))

    def finish(self):
        if is_mounted(self.path):
            run("fusermount3", "-uz", self.path)
        assert self.daemon.wait(60) == 0, self.log.read_text()


def noise(rng, count, width, height):
    """An archive of pictures that do not compress."""
    picture = hsi(width, height, rng.randbytes(768), rng.randbytes(width * height))
    return sb0([(f"{number:02}.RAW", picture) for number in range(count)])


def files_below(top):
    return sorted(os.path.relpath(os.path.join(folder, name), top)
                  for folder, _, names in os.walk(top) for name in names if name != RECORD)


def contents(top):
    return {name: Path(top, name).read_bytes() for name in files_below(top)}


def checksums(top):
    return {name: zlib.crc32(Path(top, name).read_bytes()) for name in files_below(top)}


def rgba(picture):
    """With every transparent pixel as four zero bytes."""
    image = (picture if isinstance(picture, Image.Image) else Image.open(picture)).convert("RGBA")
    return Image.composite(image, Image.new("RGBA", image.size), image.getchannel("A")).tobytes()


def assert_indexed(path, size, pixels, palette=None, transparent=False):
    with Image.open(path) as image:
        assert (image.mode, image.size, image.tobytes()) == ("P", size, pixels), path
        assert image.info.get("transparency") == (0 if transparent else None), path
        if palette is not None:
            assert bytes(image.getpalette()) == palette.ljust(768, b"\0"), path


def assert_atlas_cuts_frames(stem):
    atlas = json.loads(Path(f"{stem}.json").read_text())
    sheet = Image.open(stem.parent / atlas["meta"]["image"]).convert("RGBA")
    assert atlas["meta"]["size"] == {"w": sheet.width, "h": sheet.height}
    assert sorted(frame["filename"] for frame in atlas["frames"]) == sorted(os.listdir(stem))
    hashed = json.loads(Path(f"{stem}.pixi.json").read_text())
    assert {name: frame["frame"] for name, frame in hashed["frames"].items()} == {
        f"{stem.name}/{frame['filename']}": frame["frame"] for frame in atlas["frames"]}
    assert hashed["animations"] == {move: [f"{stem.name}/{name}" for name in names]
                                    for move, names in atlas["animations"].items()}
    for frame in atlas["frames"]:
        x, y, w, h = (frame["frame"][key] for key in "xywh")
        assert x + w <= sheet.width and y + h <= sheet.height
        assert rgba(sheet.crop((x, y, x + w, y + h))) == rgba(stem / frame["filename"])


def tiled_picture(path, scratch, *flags):
    run("tmxrasterizer", "--no-smoothing", *flags, path, scratch / "tiled.png",
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    return Image.open(scratch / "tiled.png").convert("RGBA")


def assert_tiled_draws_zone(maps, zones, number, scratch):
    image = tiled_picture(maps / f"{number}.tmj", scratch, "--hide-layer", "hotspots", "--hide-layer",
                          "monsters")
    # The rasterizer leaves out the map's background, which the editor shows.
    background = json.loads((maps / f"{number}.tmj").read_text())["backgroundcolor"]
    shown = Image.alpha_composite(Image.new("RGBA", image.size, background), image)
    assert shown.tobytes() == rgba(zones / f"{number}.png"), number


def read_gpl(path):
    return bytes(int(value) for line in path.read_text().splitlines()[4:]
                 for value in line.split()[:3])


def properties(item):
    return {entry["name"]: entry["value"] for entry in item["properties"]}


def patched(data, offset, new):
    return data[:offset] + new + data[offset + len(new):]


def with_crc(data, offset, target):
    """Sets the four bytes at `offset` so that the CRC32 is `target`, by linear algebra."""
    def crc(value):
        return zlib.crc32(data[:offset] + struct.pack("<I", value) + data[offset + 4:])
    basis = []
    for bit in range(33):
        effect, value = (crc(1 << bit), 1 << bit) if bit < 32 else (target, 0)
        effect ^= crc(0)
        for known_effect, known_value in basis:
            if effect ^ known_effect < effect:
                effect, value = effect ^ known_effect, value ^ known_value
        basis.append((effect, value))
    return data[:offset] + struct.pack("<I", value) + data[offset + 4:]


def package(folder, path, stored=False):
    """Packs the folder as the path's name says. A .bin can also be mode2 or checked."""
    path.parent.mkdir(exist_ok=True)
    kind, names = path.suffix.lower(), sorted(os.listdir(folder))
    if kind == ".7z":
        run("7zr", "a", "-mx=0" if stored else "-mx=1", "-ms=on", path, *names, cwd=folder)
    elif kind in (".zip", ".exe"):
        data = run("zip", "-qr0" if stored else "-qr", "-", *names, cwd=folder, text=False).stdout
        path.write_bytes(b"MZ".ljust(5000, b"\x90") * (kind == ".exe") + data)
    elif kind == ".rar":
        path.write_bytes(stored_rar(contents(folder).items()))
    elif kind == ".lzh":
        run("jlha", "aq", path, *sorted(files_below(folder)), cwd=folder)
    elif kind == ".cab":
        run("gcab", "-cz", path, *sorted(files_below(folder)), cwd=folder)
    elif kind not in (".iso", ".bin"):
        lower = path.with_name(path.name.lower())
        run("tar", "-caf", lower, *names, cwd=folder)
        lower.rename(path)
    else:
        iso = run("genisoimage", "-quiet", "-J", folder, text=False).stdout
        name = path.name.lower()
        path.write_bytes(iso if kind == ".iso" else raw_image(iso, 1 + ("mode2" in name), "checked" in name))
    return path
