#!/usr/bin/env python3
"""Usage: samples.py DIR. Writes SAMPLE.SB0, SAMPLE.DTA and SAMPLE.WLD, made of the project's own art."""

import io
import math
import sys
import wave
from pathlib import Path

import adventure_files as adventure
import zombie_files as zombie
from sample_art import LETTERS
from sample_world import sample_world
from save_files import SaveWriter


def dusk_palette() -> bytes:
    ramps = [((30, 20, 80), (255, 150, 70)), ((10, 25, 40), (60, 90, 130)),
             ((20, 90, 30), (170, 255, 130)), ((255, 200, 60), (255, 255, 255))]
    return bytes(low + (high - low) * step // 63 for start, end in ramps for step in range(64)
                 for low, high in zip(start, end))


def title_pixel(x: int, y: int) -> int:
    column, row = (x - 36) // 8, (y - 28) // 8
    if 0 <= row < 5 and 0 <= column < 32 and column % 4 < 3:
        if LETTERS["RETROARC"[column // 4]].split()[row][column % 4] == "#":
            return 255 - (y - 28)
    for depth, shade in ((172, 70), (150, 100)):
        if y > depth + 10 * math.sin(x / 31 + depth) + 4 * math.sin(x / 11):
            return shade
    return 200 if math.hypot(x - 220, y - 135) < 30 else min(63, y * 64 // 160)


def slime(width: int, height: int) -> zombie.Frame:
    def pixel(x: int, y: int) -> int:
        across, up = (2 * x + 1) / width - 1, 1 - (y + 0.5) / height
        if math.hypot(across, up) > 1:
            return 0
        if abs(abs(across) - 0.3) < 0.1 and 0.35 < up < 0.6:
            return 64
        return 128 + int(63 * max(0.0, 1 - math.hypot(across + 0.3, up - 0.7) / 1.5))
    return width, height, bytes(pixel(x, y) for y in range(height) for x in range(width))


def beep() -> bytes:
    sound = io.BytesIO()
    with wave.open(sound, "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes(bytes(128 + int(40 * math.sin(i * 0.35)) for i in range(2000)))
    return sound.getvalue()


def sample_sb0() -> bytes:
    title = bytes(title_pixel(x, y) for y in range(200) for x in range(320))
    return zombie.sb0([
        ("TITLE.RAW", zombie.hsi(320, 200, dusk_palette(), title)),
        ("SLIME.SPR", zombie.spr([slime(32 - lift, 16 + lift) for lift in (0, 4, 8, 12, 8, 4)])),
        ("BEEP.WAV", beep()),
    ])


def write_samples(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "SAMPLE.SB0").write_bytes(sample_sb0())
    game, save = sample_world()
    (folder / "SAMPLE.DTA").write_bytes(adventure.Writer(game).build())
    (folder / "SAMPLE.WLD").write_bytes(SaveWriter(save, game).build())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_samples(Path(sys.argv[1]))
