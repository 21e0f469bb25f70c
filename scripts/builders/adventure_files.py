"""Builds DTA and DAW files from one model, for the samples, the tests and the benchmark."""

import struct
from dataclasses import dataclass, field
from typing import Iterable, Sequence

NONE = 0xFFFF
TRANSPARENT, FLOOR, OBJECT, ROOF, MAP_ICON, WEAPON, ITEM, CHARACTER = 1, 2, 4, 16, 32, 64, 128, 256

Section = tuple[bytes, bytes]


@dataclass
class Tile:
    flags: int
    pixels: bytes
    name: bytes = b""


@dataclass
class Step:
    opcode: int
    arguments: Sequence[int] = ()
    text: bytes = b""


@dataclass
class Action:
    conditions: Sequence[Step]
    instructions: Sequence[Step]
    name: bytes = b""


@dataclass
class Monster:
    character: int
    x: int
    y: int
    loot: int = NONE
    drops_loot: int = 0
    waypoints: Sequence[int] = (-1,) * 8


@dataclass
class Zone:
    width: int
    height: int
    grid: list[int]
    type: int = 1
    planet: int = 3
    name: bytes = b""
    hotspots: Sequence[tuple[int, int, int, int]] = ()  # type, x, y, argument
    monsters: Sequence[Monster] = ()
    actions: Sequence[Action] = ()
    tile_lists: Sequence[Sequence[int]] = ((), (), (), ())  # required, goal, provided, NPCs


@dataclass
class Puzzle:
    type: int
    items: tuple[int, int]
    texts: Sequence[bytes]
    classes: tuple[int, int] = (1, 2)
    name: bytes = b""


@dataclass
class Character:
    name: bytes
    kind: int
    frames: Sequence[int]
    movement: int = 0
    reference: int = -1
    health: int = 10
    damage: int = 1


@dataclass
class Game:
    tiles: list[Tile]
    zones: list[Zone]
    startup: bytes = bytes(288 * 288)
    sounds: list[bytes] = field(default_factory=list)
    puzzles: list[Puzzle] = field(default_factory=list)
    characters: list[Character] = field(default_factory=list)


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}H", *(value & 0xFFFF for value in values))


def string(text: bytes) -> bytes:
    return words(len(text)) + text


def counted(items: Sequence[bytes]) -> bytes:
    return words(len(items)) + b"".join(items)


def id_list(items: Iterable[tuple[int, bytes]]) -> bytes:
    return b"".join(words(number) + payload for number, payload in items) + words(NONE)


def name_field(name: bytes, width: int) -> bytes:
    """With leftovers after the NUL, as the games' editor left them."""
    return (name + b"\0" + b"leftover" * 3)[:width]


def draw_zone(tiles: Sequence[Tile], zone: Zone) -> bytes:
    """The zone's palette indices, by the game's rules."""
    stride = zone.width * 32
    canvas = bytearray(stride * zone.height * 32)
    for position, number in enumerate(zone.grid):
        if number >= len(tiles):
            continue
        cell, layer = divmod(position, 3)
        tile = tiles[number]
        for row in range(32):
            start = (cell // zone.width * 32 + row) * stride + cell % zone.width * 32
            pixels = tile.pixels[row * 32:row * 32 + 32]
            if layer > 0 and tile.flags & TRANSPARENT:
                pixels = bytes(new or old for new, old in zip(pixels, canvas[start:start + 32]))
            canvas[start:start + 32] = pixels
    return bytes(canvas)


class Writer:
    """`stale` makes every inner size wrong, as fan editors leave some."""

    def __init__(self, game: Game, daw: bool = False, stale: bool = False) -> None:
        self.game, self.daw, self.stale = game, daw, stale

    def block(self, tag: bytes, body: bytes, extra: int = 0) -> bytes:
        size = 0 if self.daw and tag == b"IACT" else len(body) + extra + 7 * self.stale
        return tag + struct.pack("<I", size) + body

    def action(self, action: Action) -> bytes:
        def step(item: Step) -> bytes:
            garbage = [0x6853, 0x776F, 0x6554, 0x7478, 0x2121]
            return words(item.opcode, *[*item.arguments, *garbage][:5]) + string(item.text)
        return self.block(b"IACT", counted([step(item) for item in action.conditions])
                          + counted([step(item) for item in action.instructions]))

    def monster(self, monster: Monster) -> bytes:
        rest = struct.pack("<HI8i", monster.loot, monster.drops_loot, *monster.waypoints)
        return words(monster.character, monster.x, monster.y) + (b"" if self.daw else rest)

    def zone_parts(self, zone: Zone) -> list[bytes]:
        """IZON, hotspots, IZAX, IZX2, IZX3, IZX4 and actions."""
        required, goal, provided, npcs = (words(len(ids), *ids) for ids in zone.tile_lists)
        header = struct.pack("<2HI", zone.width, zone.height, zone.type)
        return [
            self.block(b"IZON", header + (b"" if self.daw else words(NONE, zone.planet))
                       + struct.pack(f"<{len(zone.grid)}H", *zone.grid), 8),
            counted([struct.pack("<I4H", kind, x, y, 1, argument)
                     for kind, x, y, argument in zone.hotspots]),
            self.block(b"IZAX", words(1) + counted([self.monster(m) for m in zone.monsters])
                       + required + (b"" if self.daw else goal), 8),
            self.block(b"IZX2", provided, 8),
            self.block(b"IZX3", npcs, 8),
            self.block(b"IZX4", words(1)),
            counted([self.action(action) for action in zone.actions]),
        ]

    def zone_sections(self) -> list[Section]:
        zones = [self.zone_parts(zone) for zone in self.game.zones]
        if not self.daw:
            records = [words(number) + b"".join(parts) for number, parts in enumerate(zones)]
            return [(b"ZONE", counted([struct.pack("<HI", zone.planet, len(record)) + record
                                       for zone, record in zip(self.game.zones, records)]))]
        return [
            (b"ZONE", counted([parts[0] for parts in zones])),
            *((tag, b"".join(parts[part] for parts in zones))
              for part, tag in enumerate((b"ZAUX", b"ZAX2", b"ZAX3", b"ZAX4"), 2)),
            *((tag, id_list((number, parts[part]) for number, parts in enumerate(zones)
                            if parts[part] != words(0)))
              for part, tag in ((1, b"HTSP"), (6, b"ACTN"))),
        ]

    def puzzle(self, puzzle: Puzzle) -> bytes:
        count = 1 if self.daw else 2
        return self.block(b"IPUZ", struct.pack(f"<{1 + count}iH", puzzle.type,
                                               *puzzle.classes[:count], 287)
                          + b"".join(map(string, puzzle.texts)) + words(*puzzle.items[:count]))

    def character(self, character: Character) -> bytes:
        return self.block(b"ICHA", name_field(character.name, 16)
                          + words(character.kind, character.movement)
                          + (b"" if self.daw else words(NONE, 0, 0))
                          + words(*[*character.frames, *[NONE] * 24][:24]))

    def name_sections(self) -> list[Section]:
        game = self.game
        tiles = (b"TNAM", id_list((number, name_field(tile.name, 16 if self.daw else 24))
                                  for number, tile in enumerate(game.tiles) if tile.name))
        if not self.daw:
            return [tiles]
        return [
            tiles,
            (b"ZNAM", id_list(enumerate(name_field(zone.name, 16) for zone in game.zones))),
            (b"PNAM", counted([name_field(puzzle.name, 16) for puzzle in game.puzzles])),
            (b"ANAM", id_list((number, id_list(enumerate(name_field(action.name, 16)
                                                         for action in zone.actions)))
                              for number, zone in enumerate(game.zones) if zone.actions)),
        ]

    def sections(self) -> list[Section]:
        game = self.game
        folder = b"C:\\GAME\\SOUND\\" if self.daw else b""
        return [
            (b"VERS", struct.pack("<I", 0x200)),
            (b"STUP", game.startup),
            (b"SNDS", words(-len(game.sounds))
             + b"".join(string(folder + name + b"\0") for name in game.sounds)),
            (b"TILE", b"".join(struct.pack("<I", tile.flags) + tile.pixels for tile in game.tiles)),
            *self.zone_sections(),
            (b"PUZ2", id_list(enumerate(map(self.puzzle, game.puzzles)))),
            (b"CHAR", id_list(enumerate(map(self.character, game.characters)))),
            (b"CHWP", id_list(enumerate(words(c.reference, c.health) for c in game.characters))),
            (b"CAUX", id_list(enumerate(words(c.damage) for c in game.characters))),
            *self.name_sections(),
            (b"ENDF", b""),
        ]

    def build(self, extra: Sequence[Section] = ()) -> bytes:
        """`extra` sections go just before ENDF."""
        *sections, end = self.sections()
        unsized = (b"VERS",) if self.daw else (b"VERS", b"ZONE")
        return b"".join(tag + (b"" if tag in unsized else struct.pack("<I", len(body))) + body
                        for tag, body in (*sections, *extra, end))
