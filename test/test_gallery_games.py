"""The gallery of a shelf, and of a game of several files."""

import pytest
from PIL import Image

import harry_files as harry
import samples
from adventure_files import Writer
from browsing import click, each, keys, reload, search, sections, visit
from packages import zipped
from sample_game import sample_game
from small_harry import BANKS, PICTURE, write_game
from support import NOBODY, as_user, needs_root, package, run, wait_until
from zombie_files import sb0

pytestmark = pytest.mark.plain_build


@pytest.fixture
def shelf(write, scratch):
    game = write_game(write, packed=True)
    write(harry.bank([*BANKS["HARRY.-0"], ("SHIP.PCX", PICTURE), ("INTRO.DLG", b"-Aliens!;\r\n+Where?;")]),
          "game/HARRY.-0")
    write(zipped((f"dos/ac/{path.name}", path.read_bytes()) for path in game.iterdir()), "shelf/carnage.zip")
    write(Writer(sample_game(), daw=True).build(), "shelf/more/renamed")
    write(zipped([("G.DTA", Writer(sample_game()).build())]), "shelf/more/demo.zip")
    write(zipped([("STATS.DTA", b"not a game"), ("DRUMS.BNK", b"nor this")]), "shelf/other.zip")
    write(samples.sample_sb0(), "shelf/zw/GFX.SB0")
    write(sb0([("SONG.MID", b"MThd")]), "shelf/zw/SFX.SB0")
    write(b"text", "shelf/a/b/c/README")
    return scratch / "shelf"


@pytest.fixture(params=["file", "http"])
def top(request, shelf, mount):
    tree = mount(shelf)
    if request.param == "file":
        return tree.path.as_uri()
    return f"{request.getfixturevalue('server')}/{tree.path.name}"


def test_a_shelf_starts_with_its_games(page, top):
    visit(page, f"{top}/index.html")
    assert each(page, "section:first-of-type .card",
                "[e.children[1].textContent, e.lastChild.textContent]") == [
        ["Halloween Harry", "carnage.zip/dos/ac"], ["Yoda Stories", "more/demo.zip/G.DTA"],
        ["Indiana Jones and His Desktop Adventures", "more/renamed"], ["Zombie Wars", "zw"]]
    wait_until(lambda: all(each(page, ".cover", "e.naturalWidth")))
    assert each(page, ".cover", "e.naturalWidth") == [10, 288, 288, 320]
    assert search(page, "harry") == ["game/carnage.zip/dos/ac/HARRY.HSB"]
    page.find_element("class name", "card").click()
    wait_until(lambda: each(page, "nav .jump")[:4] == ["levels", "creatures", "pictures", "cutscenes"])
    assert each(page, "#trail a") == ["shelf", "carnage.zip", "dos"]
    page.find_element("link text", "shelf").click()
    wait_until(lambda: "a/" in keys(page))
    page.find_element("css selector", '[data-key="a/"]').click()
    wait_until(lambda: keys(page) == ["README"])
    page.back()
    wait_until(lambda: "a/" in keys(page))


def test_a_shelfs_page_unpacks_nothing(shelf, mount, write):
    write(package(shelf / "zw", shelf / "solid.7z").read_bytes(), "shelf/solid.7z")
    write(zipped([("INNER.ZIP", (shelf / "carnage.zip").read_bytes())]), "shelf/nested.zip")
    tree = mount(shelf)
    assert (tree / "index.html").read_text().count('"title": "Zombie Wars"') == 1
    assert tree.counters()[0] == 0 and tree.store is None


@needs_root
def test_a_page_names_no_game_that_is_more_private_than_itself(shelf, mount):
    (shelf / "more/demo.zip").rename(shelf / "demo.zip")
    (shelf / "carnage.zip").chmod(0o600)
    text = run(*as_user(NOBODY), "cat", mount(shelf, "allow_other") / "index.html").stdout
    assert "G.DTA" in text and "dos/ac" not in text


def test_a_large_shelf_is_searched_further_when_asked(page, write, mount, scratch):
    for number in range(30):
        write(b"text", f"many/{number}/README")
    write(samples.sample_sb0(), "many/last/GFX.SB0")
    visit(page, mount(scratch / "many") / "index.html")
    assert search(page, "zombie") == [] and "7 more folders" in each(page, ".notice")[0]
    page.find_element("css selector", ".notice button").click()
    wait_until(lambda: keys(page) == ["game/last/GFX.SB0"])
    reload(page)
    wait_until(lambda: keys(page) == ["game/last/GFX.SB0"])


def test_levels_and_creatures_lead_to_each_other(page, top):
    visit(page, f"{top}/carnage.zip/dos/ac/index.html")
    assert search(page, "generator")[:2] == ["creature/generator", "level/M1Z2"]
    click(page, ".card", "generator")
    assert sections(page)["Appears in"] == ["M1Z2 × 1"]
    assert "M1Z2.GMF: a level that has this creature" in each(page, "dd")
    visit(page, f"{top}/carnage.zip/dos/ac/index.html", "#view=level/M1Z1&zoom=4")
    assert sections(page)["Who is in it"][:2] == ["zombie man × 1", "zombie woman × 1"]
    assert each(page, ".stage", "e.offsetWidth") == [4 * 480]
    assert (search(page, "aliens"), search(page, "then jump")) == (
        ["HARRY.-0/text/INTRO.txt"], ["level/M1Z1"])


def test_related_links_go_by_source(page, top):
    def links(view):
        visit(page, f"{top}/carnage.zip/dos/ac/HARRY.-0/index.html", f"#view={view}")
        return [text for text in each(page, ".links a") if "/" in text]
    assert links("images/SHIP.png") == ["palettes/SHIP.gpl", "raw/SHIP.PCX"]
    assert links("animations/SHIP.png") == ["raw/SHIP.ROB"]


def test_zombie_wars_is_one_gallery_that_says_what_it_cannot_play(page, top):
    visit(page, f"{top}/zw/index.html")
    assert {"GFX.SB0/images/TITLE.png", "GFX.SB0/raw/BEEP.WAV", "SFX.SB0/raw/SONG.MID"} <= set(keys(page))
    assert each(page, ".silent") == ["A browser cannot play this MIDI file; VLC and TiMidity can."]
    click(page, '[data-key="GFX.SB0/sprites/SLIME.png"]', "SLIME")
    assert each(page, "dd")[0].startswith("TITLE.RAW: ") and len(keys(page)) == 6


def test_a_folder_of_several_games_gives_each_its_own_page(page, write, mount, scratch):
    write_game(write, packed=False)
    write(samples.sample_sb0(), "game/GFX.SB0")
    Image.new("P", (2, 2)).save(scratch / "game/LOOSE.PCX")
    visit(page, mount(scratch / "game") / "index.html")
    page.find_element("partial link text", "Zombie Wars").click()
    wait_until(lambda: "GFX.SB0/images/TITLE.png" in keys(page))
    assert "level/M1Z1" not in keys(page) and each(page, "#trail a") == ["game"]
