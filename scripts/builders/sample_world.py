"""Grows the sample game into one with a whole world, and a saved game that is part of the way through it."""

import math

import adventure_files as adventure
from adventure_files import NONE, Game, Monster, Puzzle, Tile, Zone
from sample_art import LEGEND, WORLD
from sample_game import ID, sample_game, tile_pixels
from save_files import Place, Save, Sector

SIDE = 18
ITEMS = ("shell", "lantern", "gem", "oar", "axe", "map")
TILE = {**ID, **{name: len(ID) + number for number, name in enumerate(ITEMS)}}
# By each letter of the world: a zone's type, what it needs, what it gives, and who is there.
ROLES = {
    "o": (1, "", "", ""), "T": (11, "", "", ""), "a": (17, "", "axe", ""), "m": (17, "", "map", ""),
    "B": (4, "axe", "", ""), "t": (16, "shell", "lantern", "crab"), "r": (17, "", "oar", ""),
    "J": (6, "oar", "", ""), "j": (7, "oar", "", ""), "u": (15, "lantern", "gem", ""),
    "k": (17, "", "key", ""), "G": (10, "gem key", "wand", ""),
}
LETTERS = {(x, y): letter for y, row in enumerate(WORLD.split()) for x, letter in enumerate(row)
           if letter != "."}


def ground(x: int, y: int) -> str:
    """The letter for a cell of the whole world: land, with a ragged coast where no sector is next to it."""
    reach = 2.6 + math.sin(x / 2.3) * 0.8 + math.cos(y / 3.1 + x / 7) * 0.8
    for letter, distance in (("~", reach), (".", reach + 1.8)):
        if any(((x + int(across * distance)) // SIDE, (y + int(down * distance)) // SIDE) not in LETTERS
               for across in (-1, 0, 1) for down in (-1, 0, 1)):
            return letter
    if x % SIDE == 9 or y % SIDE == 9:
        return "."
    wood = math.sin(x / 4.1 + y / 9) + math.cos(y / 3.7 - x / 11)
    return "T" if wood > 0.9 and (x + y) % 3 else "*" if (x * 7 + y * 13) % 29 == 0 else ","


def sector_zone(place: Place, kind: int, npc: str) -> Zone:
    cells = {(x, y): ground(place[0] * SIDE + x, place[1] * SIDE + y) for y in range(SIDE)
             for x in range(SIDE)}
    has_house = kind in (10, 11, 15, 16)
    if has_house:
        cells.update({(6 + x, 6 + y): letter for y, row in enumerate(("^^^^^", "^^^^^", "###D#"))
                      for x, letter in enumerate(row)})
    if kind == 4:
        cells.update({(12, y): "T" for y in range(SIDE) if cells[12, y] != "~"})
    grid = [ID.get(name, NONE) for letter in cells.values() for name in LEGEND[letter]]
    return Zone(SIDE, SIDE, grid, kind, hotspots=[(1 if npc else 0, 10, 10, NONE)]
                + [(9, 9, 8, 1)] * has_house,
                monsters=[Monster(1, 8, 9)] * (kind == 11))


def sample_world() -> tuple[Game, Save]:
    game = sample_game()
    game.tiles += [Tile(adventure.ITEM | adventure.TRANSPARENT, tile_pixels(name), name.title().encode())
                   for name in ITEMS]
    briefing = b"The wand is lost.\r\nBring it back from the far island."
    game.puzzles.append(Puzzle(3, (ID["wand"], 0), [b"", b"", b"Find the wand.", briefing, b""]))
    save = Save({}, mission=1, hero=(4, 5), inventory=[TILE["shell"], TILE["axe"]], weapon=2)
    for place, letter in LETTERS.items():
        kind, needs, gives, npc = ROLES[letter]
        sector = save.planet[place] = Sector(len(game.zones), kind, [TILE[name] for name in needs.split()],
                                             [TILE[name] for name in gives.split()], TILE.get(npc, -1),
                                             visited=math.dist(place, (3.5, 5)) < 1.7, solved=letter == "a")
        game.zones.append(sector_zone(place, kind, npc))
        if npc or (gives and not sector.solved):
            save.dealt[sector.zone, 0] = sector.npc if npc else [*sector.needs, *sector.gives][0]
        if sector.visited:
            save.grids[sector.zone] = list(game.zones[-1].grid)
    for place in ((4, 4), (5, 4), (4, 5), (5, 5)):
        save.dagobah[place] = Sector(len(game.zones), visited=True)
        game.zones.append(sector_zone(place, 1, ""))
    save.dagobah[4, 4] = Sector(save.dagobah[4, 4].zone, 16, [], [TILE["shell"]], ID["robot"], True, True)
    return game, save
