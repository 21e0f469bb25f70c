"""Random files with the shape and size of the real ones, for the tests and the benchmark."""

import random

import adventure_files as adventure
import zombie_files as zombie
from adventure_files import NONE, Action, Character, Monster, Puzzle, Step, Tile, Zone

# The start of the real GFX.SB0: 320-wide pictures of these heights.
GFX_PICTURES = [("H95TEST", 200), ("H95LOAD", 200), ("WNG", 200), ("ANI1", 192), ("ANI2", 0),
                ("GWE-L1", 200), ("H95TITLE", 200), ("ZW1-CHR", 200)]
GFX_LATER_PICTURES = ["CHARSEL1", "CHARSEL2", "CHARSEL3", "HISCORE", "HISCORE2", "STAT1"]
# Frames, and the largest width and height.
GFX_SPRITES = {"FONT1": (91, 7, 8), "CHARSEL": (34, 277, 200), "EFFECTS": (24, 41, 17),
               "FACES": (48, 94, 58), "STATS": (17, 178, 29), "STATNUM": (13, 22, 21),
               "HISCORE": (78, 23, 21)}


def pixels(rng: random.Random, count: int) -> bytes:
    """Runs of a few colours and of index 0, which compress about as game art does."""
    colors = [0, 0, *rng.sample(range(1, 256), 14)]
    motifs = [b"".join(bytes([rng.choice(colors)]) * rng.randint(1, 4) for _ in range(8))
              for _ in range(min(count // 16 + 1, 200))]
    return b"".join(rng.choices(motifs, k=count // 8 + 1))[:count]


def frames(rng: random.Random, count: int, widest: int, tallest: int) -> list[zombie.Frame]:
    sizes = [(rng.randint(1, widest), rng.randint(1, tallest)) for _ in range(count)]
    return [(width, height, pixels(rng, width * height)) for width, height in sizes]


def gfx_entries(rng: random.Random, scale: int = 1) -> list[tuple[str, bytes]]:
    """81 entries and 5 MB for each unit of `scale`."""
    sizes = [(name, 320, height) if height else (name, 256, 192) for name, height in GFX_PICTURES]
    sizes += [(name, 320, 200) for name in GFX_LATER_PICTURES]
    sizes += [(f"PIC{number}", 320, 200) for number in range(73 * scale - len(sizes))]
    entries = [(f"{name}.RAW", zombie.hsi(width, height, rng.randbytes(768),
                                          pixels(rng, width * height), 300))
               for name, width, height in sizes]
    for copy in range(scale):
        entries += [(f"{name}{copy or ''}.SPR", zombie.spr(frames(rng, *shape)))
                    for name, shape in GFX_SPRITES.items()]
        entries.append((f"ALIEN{copy or ''}.ICO", rng.randbytes(766)))
    return entries


def action(rng: random.Random, tiles: int) -> Action:
    def place() -> list[int]:
        return [rng.randrange(9), rng.randrange(9), 1]
    speech = [Step(0x05, place(), b"Bring me the \xa2, stranger.\r\nThen we shall talk.")]
    return Action([Step(0x0A, [rng.randrange(tiles), *place()]), Step(0x05, [rng.randrange(9)])],
                  [Step(0x00, [*place(), rng.randrange(tiles)]) for _ in range(rng.randint(1, 8))]
                  + speech * (rng.random() < 0.2))


def zone(rng: random.Random, tiles: int, zones: int, characters: int) -> Zone:
    side = 18 if rng.random() < 0.73 else 9
    used = rng.choices(range(tiles), k=40)
    layers = [rng.choices([*used, *[NONE] * empty], k=side * side) for empty in (1, 80, 400)]
    return Zone(
        side, side, [tile for cell in zip(*layers) for tile in cell], type=rng.randint(1, 11),
        hotspots=[(9, rng.randrange(side), rng.randrange(side), rng.randrange(zones))
                  for _ in range(rng.randint(0, 5))],
        monsters=[Monster(rng.randrange(characters), rng.randrange(side), rng.randrange(side))
                  for _ in range(rng.randint(0, 6))],
        actions=[action(rng, tiles) for _ in range(rng.randint(0, 26))])


def game(rng: random.Random, tiles: int = 2128, zones: int = 658,
         characters: int = 77) -> adventure.Game:
    """The defaults are the counts of a real DTA."""
    kinds = [adventure.FLOOR, adventure.OBJECT, adventure.OBJECT | 1, adventure.ROOF | 1,
             adventure.ITEM | 1, adventure.CHARACTER | 1]
    return adventure.Game(
        [Tile(rng.choice(kinds), pixels(rng, 1024), b"Thing %d" % number * (number % 9 == 0))
         for number in range(tiles)],
        [zone(rng, tiles, zones, characters) for _ in range(zones)],
        pixels(rng, 288 * 288), [b"beep.wav", b"boop.wav"],
        [Puzzle(0, (rng.randrange(tiles), 0), [b"Have you got one?", b"Thanks!", b"", b"", b""])
         for _ in range(zones // 3)],
        [Character(b"Someone %d" % number, 2, rng.choices(range(tiles), k=8))
         for number in range(characters)])
