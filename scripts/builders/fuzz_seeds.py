"""Usage: fuzz_seeds.py DIR. Writes small seeds into DIR/FORMAT, DIR/tags.dict, and a game to edit."""

import base64
import json
import random
import struct
import sys
import zlib
from pathlib import Path

import generated
import harry_files as harry
import zombie_files as zombie
from adventure_files import NONE, Action, Character, Game, Monster, Puzzle, Step, Tile, Writer, Zone

from packages import raw_image, small_iso, zipped
from sample_world import sample_world
from save_files import SaveWriter

TAGS = """VERS STUP SNDS TILE ZONE ZAUX ZAX2 ZAX3 ZAX4 HTSP ACTN PUZ2 CHAR CHWP CAUX TNAM TGEN ZNAM
    PNAM ANAM ENDF IZON IZAX IZX2 IZX3 IZX4 IACT IPUZ ICHA mhwanh SUB0FILE10 ------------ .SPR .RAW
    WAVE ANI1.RAW Name: Columns: Channels: -ID- .PCX .GMF .ROB .HSB .CHR .JFT""".split()


def small_game(rng: random.Random) -> Game:
    def steps() -> list[Step]:
        return [Step(rng.randrange(0x28), [rng.randint(-1, 2) for _ in range(5)],
                     rng.choice([b"", b"A \xa2\r\n\xa5\xe9"])) for _ in range(3)]
    zones = [Zone(2, 1, [0, 1, NONE, 1, NONE, 0], name=b"Room",
                  hotspots=[(rng.randrange(17), 1, 0, rng.choice([0, 1, NONE])) for _ in range(2)],
                  monsters=[Monster(0, 1, 0, rng.randrange(3), 1, range(8))],
                  actions=[Action(steps(), steps(), b"Act")], tile_lists=([0], [1], [0], [1]))
             for _ in range(3)]
    return Game([Tile(rng.getrandbits(32), bytes(1024), b"Name"), Tile(257, bytes(1024))], zones, b"",
                [b"a.wav"], [Puzzle(3, (0, 1), [b"a", b"b", b"", b"", b""], name=b"P")],
                [Character(b"C", rng.choice([1, 2, 4]), [0, 1] * 12, rng.choice([0, 12]), 0)])


def png(rng: random.Random) -> bytes:
    color_type, channels = rng.choice([(0, 1), (2, 3), (3, 1), (6, 4)])
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, color_type, 0, 0, rng.randrange(2)),
              b"PLTE" + bytes(6), b"IDAT" + zlib.compress(bytes(1 + channels)), b"fcTL" + bytes(26),
              b"fdAT" + bytes(4) + zlib.compress(bytes(2)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def tiled_map(rng: random.Random) -> bytes:
    packed: dict[str, object] = {
        "encoding": "base64", "compression": "zlib",
        "data": base64.b64encode(zlib.compress(bytes(8))).decode()}
    plain: dict[str, object] = {"data": [1, 2]}
    cells = [dict(rng.choice([packed, plain]), type="tilelayer", name=name)
             for name in ("floor", "objects", "roof")]
    values = {
        "index": 0,
        "zone": 1,
        "tile": 1,
        "character": 0,
        "enabled": True,
        "waypoints": "1,2 3,4 5,6 7,8"
    }
    objects = [{
        "type":
        "objectgroup",
        "name":
        name,
        "objects": [{
            "id":
            1,
            "type":
            rng.choice(["door-in", "item", "monster"]),
            "x":
            32,
            "y":
            0,
            "width":
            32,
            "height":
            32,
            "properties": [{
                "name": key,
                "value": value
            } for key, value in values.items() if rng.random() < 0.7]
        }]
    } for name in ("hotspots", "monsters")]
    return json.dumps({
        "width": 2,
        "height": 1,
        "tilewidth": 32,
        "tileheight": 32,
        "layers": [*cells, *objects],
        "tilesets": [{
            "firstgid": 1,
            "source": "tileset.tsj"
        }]
    }).encode()


def small_bank(rng: random.Random) -> bytes:
    picture, frames = harry.pcx(3, 2, bytes(768), rng.randbytes(6)), generated.frames(rng, 3, 5, 4)
    entries = [("A.PCX", picture), ("A.ROB", harry.cutscene(picture, [b"\1\1ab\0"])),
               ("A.ICO", harry.frames(frames)), ("A.HSB", harry.frames(frames, bytes(4))),
               ("MISSION1.CHR", bytes(512)),
               ("M1Z1.GMF", harry.level(2, 1, b"", b"\0\1\xfe\7", [(1, 2, 3, 1), (36, 0, 0, 0)])),
               ("A.4BT", b"\x18"), ("A.4MD", harry.music([b""], b"", 1, b"\x18")), ("A.FNT", bytes(128)),
               ("A.DLG", b"+Hi;\r\n-EOT-;"), ("A.INS", b"-\xceHelp;\r\n!;")]
    return harry.bank(rng.sample(entries, 5), rng.random() < 0.5)


def seeds(rng: random.Random) -> dict[str, bytes]:
    picture = zombie.hsi(4, 3, rng.randbytes(rng.choice([0, 6])), rng.randbytes(36), 72)
    sprite = zombie.spr([*generated.frames(rng, 3, 5, 4), (0, 0, b"")], rng.random() < 0.7)
    entries = [("ANI1.RAW", picture), ("ANI1X.SPR", sprite), ("B.SPR", sprite), ("B.WAV", b"RIFF")]
    members = [("a/GFX.SB0", zombie.sb0(entries)), ("../B.SPR", sprite), ("a/sfx/A.wav", b"RIFF"),
               ("a/G.DTA", Writer(small_game(rng)).build()), ("/in.zip", zipped([("A.RAW", picture)]))]
    return {
        "zip":
        zipped(rng.choices(members, k=4), rng.choice([0, 8])),
        "bin":
        raw_image(small_iso("A.SPR", sprite), rng.choice([1, 2]),
                  rng.random() < 0.3),
        "iso": small_iso("A.SPR", sprite),
        "hsi":
        picture,
        "spr":
        sprite,
        "sb0":
        zombie.sb0(rng.choices(entries, k=4)),
        "dta":
        Writer(small_game(rng)).build([(b"TGEN", bytes(4))]),
        "daw":
        Writer(small_game(rng), daw=True).build(),
        "bnk": small_bank(rng), "png": png(rng),
        "tmj":
        tiled_map(rng),
        "txt": b"zone 0: room\n\naction 0 (a name)\n  when\n    bump x=1 y=2 tile=0 (Name)\n  do\n"
               b"    speak_hero\n      > Hello {reward item}\n    opcode 9 (0x09) 1 2 3 4 5\n",
        "json": b'[{"id": 0, "name": "A", "kind": "weapon", "damage": 3, "sound": {"id": 0}, "weapon": null,'
                b' "frames": [{"name": "icon", "tile": 1}]}]',
        "po":
        b'msgid ""\nmsgstr "Content-Type: text/plain; charset=%s\\n"\n\n' % rng.choice([b"UTF-8", b"CP932"]) +
        b'msgctxt "tile 0"\nmsgid "Name"\nmsgstr "N"\n\n'
        + b'msgctxt "puzzle 0 request"\nmsgid "a"\nmsgstr "b\\n"\n',
        "gpl":
        b"GIMP Palette\r\nName: x\n#\n0 1 2 Index\n%d 255 9\n" % rng.randrange(256),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for number in range(12):
        for name, data in seeds(random.Random(number)).items():
            (folder / name).mkdir(parents=True, exist_ok=True)
            (folder / name / f"seed-{number}").write_bytes(data)
    (folder / "edited.dta").write_bytes(Writer(small_game(random.Random(0))).build())
    game, save = sample_world()
    for indy in (False, True):
        for name, data in (("saved-with/game", Writer(game, indy).build()),
                           ("wld/seed", SaveWriter(save, game, indy).build())):
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / f"{name}-{indy:d}").write_bytes(data)
    (folder / "tags.dict").write_text("".join(f'"{tag}"\n' for tag in TAGS))
