"""A small Desktop Adventures game, made of the project's own art."""

import adventure_files as adventure
from adventure_files import NONE, TRANSPARENT, Action, Character, Monster, Step, Tile, Zone
from sample_art import DRAWINGS, HOUSE, INKS, ISLAND, LEGEND, ORCHARD

TILES = {
    "grass": adventure.FLOOR, "sand": adventure.FLOOR, "water": adventure.FLOOR,
    "boards": adventure.FLOOR, "wall": adventure.OBJECT, "door": adventure.OBJECT,
    "roof": adventure.ROOF, "tree": adventure.OBJECT | TRANSPARENT,
    "flowers": adventure.OBJECT | TRANSPARENT, "key": adventure.ITEM | TRANSPARENT | 1 << 16,
    "wand": adventure.WEAPON | TRANSPARENT, "spark": adventure.OBJECT | TRANSPARENT,
    "robot": adventure.CHARACTER | TRANSPARENT | 1 << 16,
    "crab": adventure.CHARACTER | TRANSPARENT | 1 << 17,
}
ID = {name: number for number, name in enumerate(TILES)}


def tile_pixels(name: str) -> bytes:
    rows = DRAWINGS[name].split()
    scale = 32 // len(rows)
    return bytes(INKS[rows[y // scale][x // scale]] for y in range(32) for x in range(32))


def grid(plan: str) -> list[int]:
    return [ID.get(name, NONE) for letter in "".join(plan.split()) for name in LEGEND[letter]]


def sample_game() -> adventure.Game:
    tiles = [Tile(flags, tile_pixels(name), name.title().encode()) for name, flags in TILES.items()]
    greeting = Action([Step(0x00)], [
        Step(0x04, text=b"An island!\r\nThe \xa2 must be in that house."), Step(0x0A, [0])])
    zones = [
        Zone(9, 9, grid(ISLAND), type=9, hotspots=[(9, 5, 3, 1)], monsters=[Monster(1, 2, 6)],
             actions=[greeting], tile_lists=([ID["key"]], [], [], [])),
        Zone(9, 9, grid(HOUSE), type=8, hotspots=[(10, 5, 8, NONE), (6, 3, 3, ID["key"])]),
        Zone(9, 9, grid(ORCHARD), monsters=[Monster(1, 5, 5, ID["key"] + 1, 1)]),
    ]
    for zone, x, y, name in ((0, 5, 5, "robot"), (0, 2, 6, "crab"), (2, 4, 2, "robot")):
        zones[zone].grid[(y * 9 + x) * 3 + 1] = ID[name]
    spark = ID["spark"]
    return adventure.Game(
        tiles, zones, adventure.draw_zone(tiles, zones[0]), [b"beep.wav"],
        [adventure.Puzzle(0, (ID["key"], 0), [b"Have you seen my key?", b"Thanks!", b"", b"", b""])],
        [Character(b"Robot", 1, [ID["robot"]] * 2, reference=2, health=300),
         Character(b"Crab", 2, [ID["crab"]] * 2, movement=9, health=6),
         Character(b"Wand", 4, [spark, spark, NONE, NONE, NONE, NONE, NONE, ID["wand"]],
                   reference=0, damage=4)])
