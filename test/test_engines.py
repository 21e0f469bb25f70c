"""The exports in Phaser 4 and PixiJS 8, and APNGs in the browser."""

import base64
import io
import random
import shutil

import pytest
from PIL import Image

import generated
from adventure_files import CHARACTER, NONE, OBJECT, Character, Writer
from small_harry import write_game
from sample_game import ID, sample_game
from support import PROJECT, rgba, wait_until

pytestmark = pytest.mark.plain_build

MODULES = PROJECT / "test/web/node_modules"


@pytest.fixture
def engines(page, server, scratch):
    if not MODULES.exists():
        pytest.skip("needs `npm ci` in test/web")
    scripts = [
        MODULES / "phaser/dist/phaser.min.js", MODULES / "pixi.js/dist/pixi.min.js",
        PROJECT / "test/web/engines.js"
    ]
    (scratch / "engines.html").write_text('<link rel="icon" href="data:,"><body>' + "".join(
        f'<script src="{shutil.copy(script, scratch).rpartition("/")[2]}"></script>' for script in scripts))
    page.get(f"{server}/engines.html")
    return lambda call, *arguments: page.execute_script(f"return {call}(...arguments)", *arguments)


@pytest.fixture(params=["generated", "demo"])
def game(request, mount):
    """A tree, one of its zones, a sprite that walks and another."""
    if request.param == "demo":
        tree = mount(request.getfixturevalue("corpus") / "YodaDemo.dta")
        return tree, "093", *sorted(path.name for path in (tree / "sprites").iterdir() if path.is_dir())[:2]
    model = generated.game(random.Random(5), tiles=60, zones=1, characters=2)
    model.characters[0] = Character(b"Walker", 1, range(24))
    return mount(Writer(model).build()), "000", "000-Walker", "001-Someone 1"


def picture_of(address):
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


WALK = ["stand-down.png", "step1-down.png", "stand-down.png", "step2-down.png"]


def test_phaser_draws_a_map_collides_with_it_and_plays_a_walk(engines, game):
    tree, zone, sprite, _ = game
    result = engines("playInPhaser", tree.path.name, zone, sprite, "walk-down")
    assert result["played"] == WALK
    expected = Image.open(tree / f"zones/{zone}.png")
    assert rgba(picture_of(result["picture"]).crop((0, 0, *expected.size))) == rgba(expected)
    layer, tiles = tree.json(f"maps/{zone}.tmj")["layers"][1], tree.json("data/tiles.json")
    assert result["blocking"] == [[at % layer["width"], at // layer["width"]]
                                  for at, cell in enumerate(layer["data"])
                                  if cell and tiles[cell - 1]["flag_bits"] & (OBJECT | CHARACTER)] != []


def test_phaser_puts_objects_in_their_cells_with_no_correction(engines, mount):
    game = sample_game()
    game.characters[0].frames = [0] * 24
    game.zones[0].hotspots = [(9, 5, 3, 1), (6, 1, 7, ID["key"])]
    result = engines("playInPhaser", mount(Writer(game).build()).path.name, "000", "000-Robot", "walk-down")
    assert (result["hotspots"], result["monsters"]) == ([[5, 3], [1, 7]], [[2, 6]])


def test_in_phaser_a_box_lands_on_a_solid_tile_of_harry_and_falls_through_another(engines, mount, write):
    result = engines("playLevelInPhaser", mount(write_game(write, True)).path.name, "M1Z1")
    assert result["rested"] == 44
    assert result["actors"][:2] == [["zombie man", 8, 48, 30, False], ["zombie woman", 28, 58, 30, True]]


def test_pixi_names_its_frames_and_plays_a_walk(engines, game):
    tree, _, *sprites = game
    atlases = [f"{tree.path.name}/sprites/{sprite}.pixi.json" for sprite in sprites]
    result = engines("playInPixi", [*atlases, f"{tree.path.name}/tiles-by-kind/character.pixi.json"],
                     "walk-down")
    assert [f"{sprite}/stand-down.png" in names
            for sprite, names in zip(sprites, result["names"])] == [True, True]
    assert [rgba(picture_of(each)) for each in result["pictures"]] == [
        rgba(tree / "sprites" / sprites[0] / name) for name in WALK]


def test_the_browser_plays_an_animation(page, mount, rng, write):
    game = generated.game(rng, tiles=2, zones=1, characters=1)
    game.characters[0] = Character(b"Fan", 2, [0, 1, NONE], movement=12)
    tree = mount(Writer(game).build())
    page.get(
        write(f'<img src="{tree.path.name}/animations/000-Fan/loop.png">'.encode(), "loop.html").as_uri())
    seen = set()
    wait_until(lambda: seen.add(page.find_element("tag name", "img").screenshot_as_png) or len(seen) == 2)
