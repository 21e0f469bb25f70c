"""A small Halloween Harry, as the tests of its media and of its mods use it."""

import random

import harry_files as harry
from harry_files import Actor

DAY, NIGHT = (bytes((index * step + index // 64 + 1) % 64 for index in range(768)) for step in (1, 5))
WIDTH, HEIGHT = 30, 10
TILES = b"".join(bytes([number, 0] * 128) for number in range(1, 256))
FRAMES = harry.creatures(random.Random(1))
CELLS = bytes([2] * WIDTH * HEIGHT + [0xFE] * WIDTH * 3 + [5, 6] * (WIDTH // 2) + [0xFF] * WIDTH * 6)
ACTORS = [Actor(3, -7, 30, 91), Actor(0, 50, 50, 90), Actor(4, 12, 40, 97, mirrored=True),
          Actor(35, 100, 140, 223), Actor(34, 200, 20, 227, trigger=4), Actor(9, 300, 20, 138, hidden=True),
          Actor(41, 470, -9, 323, value=2), Actor(50, 60, 60, 0xFFFF, hidden=True),
          Actor(36, 400, 100, 284, hint=b"Look up.^Then jump.")]
NOTE = bytes([0x01, 0xAC, 0x10, 0])
MUSIC = harry.music([NOTE, NOTE], b"\0\1\0\7", 3, b"\x77\x77\x99\x99" * 8)
PICTURE = harry.pcx(65, 2, bytes(value // 3 for value in range(768)), bytes(range(70, 200)))
BANKS = {
    "HARRY.-0": [("MISSION1.CHR", TILES), ("TITLE.PCX", PICTURE), ("TUNE.4MD", MUSIC),
                 ("SHIP.ROB", harry.cutscene(PICTURE, [b"\2\1\x09\x08", b"\0\0\5"])),
                 ("FONT-D.FNT", bytes(value % 6 for value in range(91 * 64))),
                 ("ZAPIN.4BT", b"\x0f\x18"), ("BEEP.4BT", b"\x88")],
    "MAPS.-0": [("M1Z1.GMF", harry.level(WIDTH, HEIGHT, DAY, CELLS, ACTORS)),
                ("M1Z2.GMF", harry.level(1, 1, NIGHT, b"\0\0", [(69, 0, 0, 281)]))],
}


def write_game(write, packed):
    """As the freeware has it, or else as the shareware does."""
    for name, entries in BANKS.items():
        write(harry.bank(entries, packed), f"game/{name}")
        if not packed:
            write(harry.index(entries), f"game/{name[:-2].lower()}fat")
    return write(harry.frames(FRAMES, bytes(4)), "game/HARRY.HSB").parent


def layers_of(level):
    return {layer["name"]: layer for layer in level["layers"]}
