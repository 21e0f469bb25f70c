"""What the gallery's pages say, and that they keep the reader's place."""

from dataclasses import replace

import pytest
from selenium.webdriver import Keys

import samples
from adventure_files import Action, Monster, Step, Writer, Zone
from browsing import click, each, focused, keys, press, reload, search, sections, visit
from sample_game import ID, sample_game
from support import RETROARC, run, wait_until
from zombie_files import sb0

pytestmark = pytest.mark.plain_build
DOOR_IN, DOOR_OUT = 9, 10


@pytest.fixture
def show(page, mount):
    def show(game, state=""):
        visit(page, mount(Writer(game).build()) / "index.html", state)
    return show


def test_from_a_disk_nothing_promises_to_save(page, show):
    show(sample_game(), "#view=zone/000")
    assert each(page, "[download]") == [] and each(page, "[target=_blank]") == ["Open it in a new tab"]
    page.execute_script("navigator.clipboard.writeText = async (text) => window.copied = text")
    page.find_element("xpath", "//button[.='Copy its path']").click()
    with open(page.execute_script("return window.copied"), "rb") as picture:
        assert picture.read(4) == b"\x89PNG"


def test_an_item_says_what_becomes_of_it_and_a_zone_shows_its_loot(page, show):
    game, key = sample_game(), ID["key"]
    plain = Zone(9, 9, [ID["water"]] * 243)
    game.zones = [replace(plain, tile_lists=[[], [], [key], [ID["robot"]]]),
                  replace(plain, tile_lists=[[key], [], [], []]), replace(plain, hotspots=[(6, 1, 1, key)]),
                  replace(plain, monsters=[Monster(1, 2, 2, key + 1, 1)] * 2),
                  replace(plain, actions=[Action([], [Step(0x1C, [key])])])]
    show(game, f"#view=tile/{key}")
    wanted = {"May be given in": ["000 by Robot", "004 by its script"],
              "May be needed in": ["001 to solve the zone"],
              "Placed in": ["002 on a hotspot"], "Dropped in": ["003 by Crab"]}

    def roles():
        return {heading: [caption.replace(" · forest · filler", "").replace(" ·", "") for caption in captions]
                for heading, captions in sections(page).items() if heading not in ("Puzzles", "Items")}
    assert roles() == wanted
    click(page, '[data-key="puzzle/0"]', "Puzzle 0 · Key")
    assert list(roles().values()) == list(wanted.values())
    click(page, '[data-key="zone/3"]', "Zone 3 · forest")
    assert "Character 1 · Crab × 2" in each(page, "dl")[1]


def test_a_shared_cell_offers_its_exits_and_a_door_out_leads_back(page, show):
    game = sample_game()
    plain = replace(game.zones[1], monsters=[], actions=[])
    game.zones = [replace(plain, hotspots=spots) for spots in (
        [(DOOR_IN, 1, 1, 2), (DOOR_IN, 1, 1, 3)], [(DOOR_IN, 1, 1, 2)], [(DOOR_OUT, 4, 4, 0xFFFF)], [])]
    show(game, "#view=zone/0")
    page.find_element("css selector", ".mark.exit").click()
    assert keys(page) == ["zone/2", "zone/3"]
    click(page, "dialog .card", "Zone 2 · forest")
    click(page, ".mark.exit", "Zone 0 · forest")
    page.back()
    page.back()
    wait_until(lambda: page.switch_to.active_element.get_attribute("class") == "mark exit")
    show(game, "#view=zone/2")
    page.find_element("css selector", ".mark.exit").click()
    assert keys(page) == ["zone/0", "zone/1"]


def test_a_search_ignores_marks_and_opens_at_its_line(page, show):
    game = sample_game()
    lines = [b"Dagobah is wet.", *[b"Filler"] * 60, b"Go to\r\nDagobah, now!"]
    game.zones[1].actions = [Action([], [Step(4, text=line)]) for line in lines]
    show(game)
    assert search(page, '"Dagobah"') == search(page, "dagobah,") == ["zone/1"]
    click(page, "q:last-child", "Zone 1 · forest")
    assert focused(page) == "Go to\nDagobah, now!\n" and each(page, ".found mark") == ["Dagobah"]
    show(game, "#q=dagobah&kind=tiles")
    assert "The filter hides 1 more" in each(page, "main")[0]
    page.find_element("link text", "Search everything").click()
    wait_until(lambda: keys(page) == ["zone/1"])
    assert search(page, "cycling")[0] == f"tile/{ID['water']}"
    wait_until(lambda: "animations/tiles/" in each(page, "img", "e.src")[0])


def test_the_focus_comes_back_to_any_link(page, show):
    game = sample_game()
    game.zones[1].actions = [Action([], [Step(0x1C, [ID["wand" if at == 50 else "key"]])])
                             for at in range(90)]
    show(game, "#view=zone/1")
    page.find_element("partial link text", "(Wand)").send_keys(Keys.ENTER)
    wait_until(lambda: "tile/" in page.current_url and not each(page, "pre"))
    for leave in (page.back, lambda: reload(page)):
        leave()
        wait_until(lambda: focused(page) == f"item={ID['wand']} (Wand)")


def test_a_picture_keeps_its_zoom_and_a_walkthrough_what_was_revealed(page, mount, scratch):
    samples.write_samples(scratch / "samples")
    visit(page, mount(scratch / "samples") / "SAMPLE.WLD/index.html")
    page.find_element("xpath", "//button[.='Reveal the next step']").click()
    page.find_element("class name", "frame").send_keys("+++")

    def looks():
        return each(page, ".frame", "[e.scrollWidth, e.scrollLeft]"), each(page, ".steps li", "e.hidden")
    before = looks()
    reload(page)
    wait_until(lambda: looks() == before)
    assert before[0][0][1] > 0 and before[1].count(False) == 3


def test_show_more_hands_on_the_focus(page, show):
    game = sample_game()
    game.zones = [replace(game.zones[1], actions=[Action([], [Step(4, text=b"Thanks")])])] * 30
    show(game, "#q=thanks")
    page.find_element("xpath", "//button[starts-with(., 'Show more')]").send_keys(Keys.ENTER)
    assert focused(page) == "zone/12"
    reload(page)
    wait_until(lambda: focused(page) == "zone/12")


def test_sounds_are_one_stop_for_tab(page, mount):
    visit(page, mount(sb0([(f"{name}.WAV", samples.beep()) for name in "ABC"])) / "index.html")
    page.find_element("css selector", ".jump:last-child").send_keys(Keys.TAB)
    press(page, Keys.RIGHT, " ")
    assert focused(page) == "raw/B.WAV"
    wait_until(lambda: each(page, "audio", "e.played.length") == [0, 1, 0])
    press(page, Keys.TAB)
    assert each(page, "section:first-of-type", "e.contains(document.activeElement)") == [False]


def test_a_caption_breaks_between_words(page, show):
    game = sample_game()
    game.characters[0].name = b"DarthVaderHimse"
    show(game, "#kind=characters")
    assert len(set(each(page, ".caption", "e.offsetHeight"))) == 1


@pytest.mark.parametrize("lost", ["files", "tiles", "zones", "usage", "zones-0"])
def test_a_missing_data_file_costs_only_what_it_holds(page, write, scratch, lost):
    run(RETROARC, "extract", write(Writer(sample_game()).build()), scratch / "copy")
    (scratch / f"copy/data/gallery/{lost}.js").unlink()
    visit(page, scratch / "copy/index.html")
    assert {"tile/9", "zone/1", "puzzle/0"} <= set(keys(page))
    click(page, '[data-key="tile/9"]', "Tile 9" + " · Key" * (lost != "tiles"))
    assert ("is not known" if lost == "zones-0" else f"{lost}.js") in each(page, ".problem")[0]
    assert all("ERR_FILE_NOT_FOUND" in entry["message"] for entry in page.get_log("browser"))
