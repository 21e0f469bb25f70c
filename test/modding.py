"""A modder's folders: an original, its extracted copy, some edits and the result."""

import json

from PIL import Image

from support import RETROARC, run


class Mod:
    def __init__(self, original):
        self.original = original
        self.copy, self.edits, self.out = (original.parent / name for name in ("copy", "edits", "out"))
        run(RETROARC, "extract", original, self.copy)
        self.edits.mkdir()

    def path(self, name):
        (self.edits / name).parent.mkdir(parents=True, exist_ok=True)
        return self.edits / name

    def map(self, number):
        data = json.loads((self.copy / f"maps/{number:03}.tmj").read_text())
        return data, {layer["name"]: layer for layer in data["layers"]}

    def save_map(self, number, data):
        self.path(f"maps/{number:03}.tmj").write_text(json.dumps(data))

    def pack(self, *flags, edits=None):
        result = run(RETROARC, "pack", "--force", *flags, self.original, edits or self.edits, self.out)
        self.said, self.warned = result.stdout, result.stderr
        return self.out.read_bytes()

    def refusal(self):
        message = run(RETROARC, "pack", self.original, self.edits, self.out, status=2).stderr
        assert not self.out.exists()
        return message

    def repaint(self, name, place=(0, 0)):
        """Gives one pixel the colour of index 9."""
        picture = Image.open(self.copy / name)
        picture.putpixel(place, 9)
        picture.convert("RGBA").save(self.path(name))

    def table(self, name, *rows):
        self.path(f"data/{name}.json").write_text(json.dumps(rows))


def set_property(thing, name, value):
    thing["properties"] = [each for each in thing["properties"] if each["name"] != name]
    thing["properties"] += [{"name": name, "value": value}] * (value is not None)
