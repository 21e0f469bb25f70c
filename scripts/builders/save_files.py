"""Builds saved games of Yoda Stories and Indiana Jones, for the samples, the tests and the benchmark."""

import struct
from dataclasses import dataclass, field
from typing import Optional, Sequence

from adventure_files import NONE, Game, words

DOOR_IN = 9
Place = tuple[int, int]


@dataclass
class Sector:
    zone: int
    type: int = 1
    needs: Sequence[int] = ()
    gives: Sequence[int] = ()
    npc: int = -1
    visited: bool = False
    solved: bool = False


@dataclass
class Save:
    """A zone is saved as visited if `grids` has its cells. `dealt` has arguments by zone and hotspot."""
    planet: dict[Place, Sector]
    dagobah: dict[Place, Sector] = field(default_factory=dict)
    grids: dict[int, list[int]] = field(default_factory=dict)
    dealt: dict[tuple[int, int], int] = field(default_factory=dict)
    inventory: Sequence[int] = ()
    hero: Place = (5, 5)
    cell: Place = (9, 9)
    on_dagobah: bool = False
    weapon: Optional[int] = None
    mission: int = 0


class SaveWriter:
    def __init__(self, save: Save, game: Game, indy: bool = False) -> None:
        self.save, self.game, self.indy = save, game, indy

    def ints(self, *values: int) -> bytes:
        return struct.pack(f"<{len(values)}{'h' if self.indy else 'i'}", *values)

    def yoda(self, data: bytes) -> bytes:
        return b"" if self.indy else data

    def sector(self, sector: Sector) -> bytes:
        needs, gives = ([*items, -1, -1] for items in (sector.needs, sector.gives))
        return (self.ints(sector.visited, *[sector.solved] * (2 if self.indy else 4))
                + words(sector.zone, -1, needs[0], gives[0]) + self.yoda(words(-1, needs[1], gives[1]))
                + words(sector.npc) + self.ints(sector.type) + self.yoda(words(1)))

    def room(self, number: int) -> bytes:
        zone, grid = self.game.zones[number], self.save.grids.get(number)
        data = words(number) + self.ints(grid is not None)
        if grid is not None:
            data += self.ints(0, 0, 0, 0) + self.yoda(words(0, zone.planet)) + words(*grid)
        data += self.ints(grid is not None, len(zone.hotspots))
        for index, (kind, x, y, argument) in enumerate(zone.hotspots):
            dealt = self.save.dealt.get((number, index))
            data += words(dealt is not None or kind > 5, argument if dealt is None else dealt)
            data += self.yoda(struct.pack("<I2h", kind, x, y))
        if grid is not None:
            data += self.ints(len(zone.monsters))
            for monster in zone.monsters:
                data += words(monster.character, monster.x + 1, monster.y).ljust(32 if self.indy else 92,
                                                                                 b"\0")
            data += self.ints(len(zone.actions), *[0] * len(zone.actions))
        return data + b"".join(self.room(argument) for kind, _, _, argument in zone.hotspots
                               if kind == DOOR_IN and argument != NONE)

    def world(self, sectors: dict[Place, Sector], span: range) -> bytes:
        places = [(x, y) for y in span for x in span]
        return (b"".join(self.sector(sectors.get(place, Sector(-1, 0))) for place in places)
                + b"".join(self.ints(y, x) + self.room(sectors[x, y].zone) for x, y in places
                           if (x, y) in sectors)
                + self.ints(-1, -1))

    def build(self) -> bytes:
        save = self.save
        here = (save.dagobah if save.on_dagobah else save.planet)[save.hero]
        planet = self.game.zones[next(iter(save.planet.values())).zone].planet
        chain = words(2, 0, save.mission)
        return b"".join([
            b"INDYSAV44" if self.indy else b"YODASAV44", struct.pack("<I", 4_000_000_000),
            self.yoda(struct.pack("<2I", planet, save.on_dagobah)), chain, self.yoda(chain),
            self.yoda(self.world(save.dagobah, range(4, 6))), self.world(save.planet, range(10)),
            self.ints(len(save.inventory)), words(*save.inventory), words(here.zone), self.ints(*save.hero),
            words(-1) if save.weapon is None else words(save.weapon) + self.yoda(words(30)),
            self.yoda(words(0, 0, 0)), self.ints(save.cell[0] * 32, save.cell[1] * 32, 51, 1, 50),
            struct.pack("<i", -60), self.ints(0), words(0, 0),
            self.yoda(struct.pack("<2I", save.mission, save.mission)),
        ])
