"""index.html in headless Chromium, over file:// unless a test says otherwise."""

from dataclasses import replace

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

import samples
from adventure_files import Action, Step, Tile, Writer
from browsing import click, each, first_on_screen, keys, on_screen, reload, search, visit
from sample_game import ID, sample_game
from support import RETROARC, run, wait_until
from zombie_files import hsi, sb0, spr

pytestmark = pytest.mark.plain_build


@pytest.fixture
def copy(write, scratch):
    """An extracted folder with a game and its sounds."""
    game = sample_game()
    game.tiles[ID["wand"]].name, game.characters[0].name = b"Light Saber", b"R2-D2"
    game.tiles.append(Tile(2, bytes(1024)))
    game.sounds.append(b"tune.mid")
    game.zones[1].actions = [
        Action([Step(0x0D, [ID["key"]])],
               [Step(4, text=b"Hola, se\xf1or."), Step(0x21, [2, 0, 0])])
    ]
    write(samples.beep(), "game/sfx/beep.wav")
    write(b"MThd", "game/tune.mid")
    run(RETROARC, "extract", write(Writer(game).build(), "game/MY #1.DTA").parent, scratch / "copy")
    return scratch / "copy/MY #1.DTA/index.html"


def test_pictures_load_as_they_scroll_into_view(page, mount, medium_dta):
    tree = mount(medium_dta)
    visit(page, tree / "index.html")
    wait_until(lambda: each(page, "img", "e.naturalWidth")[0])
    assert len(each(page,
                    "img")) == 1 + 6 + 150 + 600 + 50 and not any(each(page, "img", "e.naturalWidth")[-600:])
    assert tree.counters()[0] < 200
    each(page, '[data-key="tile/599"]', "e.scrollIntoView()")
    wait_until(lambda: each(page, '[data-key="tile/599"] img', "e.naturalWidth") == [32])


def test_back_and_reload_give_the_same_view(page, mount, medium_dta):
    visit(page, mount(medium_dta) / "index.html")
    Select(page.find_element("id", "kind")).select_by_value("zones")
    Select(page.find_element("id", "zoom")).select_by_value("2")
    found = search(page, "forest")
    each(page, '[data-key="zone/40"]', "e.scrollIntoView()")
    place = first_on_screen(page)
    click(page, '[data-key="zone/40"]', "Zone 40 · forest")
    for leave in (page.back, lambda: reload(page)):
        leave()
        wait_until(lambda: keys(page)[:len(found)] == found)
        assert first_on_screen(page) == place != found[0] and "q=forest" in page.current_url
        assert each(page, "#filter, #kind, #zoom", "e.value") == ["forest", "zones", "2"]


def test_zoom_keeps_the_place_and_a_search_starts_at_the_top(page, mount, medium_dta):
    visit(page, mount(medium_dta) / "index.html", "#at=tile/300")
    place = first_on_screen(page)
    assert on_screen(page, "tile/300")
    Select(page.find_element("id", "zoom")).select_by_value("3")
    assert on_screen(page, place)
    assert each(page, f'[data-key="{place}"] img',
                "[e.width, getComputedStyle(e).imageRendering]") == [[192, "pixelated"]]
    assert search(page, "zone 5") == ["zone/5"] and page.execute_script("return scrollY") == 0
    assert search(page, "thing")[0] == first_on_screen(page) == "tile/0"


def test_search_finds_names_however_they_are_written_and_quotes_lines(page, copy):
    visit(page, copy, "#q=lightsaber")
    assert keys(page) == ["tile/10"]
    assert search(page, "r2d2") == [
        "character/0", "tile/12", *(f"sprites/000-R2-D2/stand-{way}.png" for way in ("down", "up"))
    ]
    assert search(page, "SENOR") == ["zone/1"] and each(page, "q") == ["Hola, señor."]
    assert search(page, "seen my") == ["puzzle/0"] and each(page, "mark") == ["seen", "my"]
    assert search(page, "wookiee") == [] and "Nothing matches" in each(page, "main")[0]
    visit(page, copy, "#unreferenced=1")
    assert keys(page) == ["character/0", "tile/14", "sound/1"]


def test_doors_scripts_and_uses_lead_from_one_thing_to_another(page, copy):
    visit(page, copy, "#view=zone/0")
    assert each(page, ".mark.monster",
                "[e.title, ...[e.offsetLeft, e.offsetTop].map(at => Math.round(at / e.offsetWidth))]"
                ) == [["Character 1 · Crab", 2, 6]]
    click(page, ".mark.exit", "Zone 1 · forest")
    assert "Entered fromZone 0" in each(page, "dl")[0]
    assert each(page, "pre a") == ["item=9 (Key)", "zone=2"]
    assert page.find_element("link text", "map").get_attribute("href").endswith("/maps/001.tmj")
    click(page, "pre a", "Tile 9 · Key")
    assert set(keys(page)) == {"puzzle/0", "zone/0", "zone/1", "zone/2"}
    click(page, ".card", "Puzzle 0 · Key")
    assert "Thanks!" in each(page, "dd")


def test_a_monster_in_a_script_leads_to_its_character(page, mount):
    game = sample_game()
    game.zones[0].actions = [Action([Step(0x0B, [0])], [])]
    visit(page, mount(Writer(game).build()) / "index.html", "#view=zone/0")
    click(page, "pre a", "Character 1 · Crab")
    assert page.current_url.endswith("view=character/1")


def test_tiles_and_characters_move(page, copy):
    visit(page, copy, f"#view=tile/{ID['water']}")
    wait_until(lambda: each(page, ".stage img", "e.naturalWidth && e.src.split('/').slice(-3).join('/')") == [
        "animations/tiles/0002.png"])
    visit(page, copy, "#view=character/1")
    assert keys(page)[0] == "animations/001-Crab/turn.png" and keys(page)[-2:] == ["zone/0", "zone/2"]


def test_sounds_play_and_say_where(page, copy):
    visit(page, copy, "#kind=sounds")
    each(page, "audio", "(e.preload = 'auto', e.load())")
    wait_until(lambda: each(page, "audio", "e.duration") == [0.25])
    assert page.find_element("link text", "MIDI file").get_attribute("href").endswith("/sounds/tune.mid")
    click(page, ".card a", "Sound 0 · beep.wav")
    assert keys(page) == ["character/2"] and "Zone 0 · forest" in each(page, ".links a")


def test_a_page_is_named_after_its_file_and_links_to_its_folder_and_data(page, copy):
    visit(page, copy)
    assert page.title == "MY #1.DTA"
    assert {"manifest.json", "palettes/game.gpl", "data/usage.json", "tiles-by-kind/item.png"} <= set(
        keys(page))
    page.find_element("css selector", "#trail a").click()
    wait_until(lambda: keys(page) == ["game/MY #1.DTA", "tune.mid", "MY #1.DTA/", "sfx/"])
    assert each(page, "#trail", "e.hidden") == [True]
    page.find_element("link text", "MY #1.DTA").click()
    wait_until(lambda: page.title == "MY #1.DTA")


def test_a_script_keeps_its_accents_over_http(page, copy, server):
    visit(page, f"{server}/copy/MY%20%231.DTA/index.html", "#view=zone/1")
    assert each(page, "pre .speech") == ["Hola, señor.\n"]
    assert each(page, "[download]", "e.download") == ["zone-001.png"]


def test_problems_and_notes_come_first_and_a_sprite_has_one_scale(page, mount):
    sprite = spr([(16, 16, bytes(256)), (66, 66, bytes(66 * 66))])
    visit(page, mount(sb0([("A.SPR", sprite), ("SONG.MID", b"MThd"), ("CUT", b"abcd")])[:-1]) / "index.html")
    problem, note = each(page, "#notices > *")
    assert "CUT at offset" in problem and "no palette was found" in note
    assert each(page, "img", "e.width") == [16, 66] and each(page,
                                                             "h2 a") == ["sheet", "atlas", "PixiJS atlas"]
    click(page, '[data-key="sprites/A/001.png"]', "sprites/A/001.png")


def test_the_keyboard_gets_everywhere_in_a_few_steps(page, mount, medium_dta):
    def press(*pressed):
        ActionChains(page).send_keys(*pressed).perform()
        return page.execute_script("""
            const e = document.activeElement, edge = document.querySelector("header").getBoundingClientRect();
            return [e.dataset.key ?? e.id, e.getBoundingClientRect().top > edge.bottom + 3]""")
    visit(page, mount(medium_dta) / "index.html")
    assert len([each for each in each(page, "a, input, select", "e.tabIndex") if each >= 0]) < 30
    page.find_element("link text", "tiles").send_keys(Keys.ENTER)
    assert press(Keys.RIGHT, Keys.RIGHT) == ["tile/2", True]
    assert press(Keys.END) == ["tile/599", True] and press(Keys.HOME) == ["tile/0", True]
    assert press("/")[0] == "filter" and each(page, "#filter", "e.value") == [""]


def test_it_fits_a_phone(page, mount, medium_dta):
    tree = mount(medium_dta)
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                         {"width": 360, "height": 700, "deviceScaleFactor": 2, "mobile": False})
    try:
        for state in ("", "#zoom=4", "#view=zone/1", "#view=tile/1&zoom=2", "#q=stranger"):
            visit(page, tree / "index.html", state)
            assert each(page, "html", "e.scrollWidth <= innerWidth") == [True], state
            assert each(page, "header", "e.offsetHeight")[0] < 90
    finally:
        page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_text_from_the_archive_stays_text(page, mount):
    game, attack = sample_game(), "</script><b id=x>&lt;"
    game.tiles[0].name = attack.encode()
    game.zones[0].actions = [Action([], [Step(4, text=attack.encode()), Step(0, [0, 0, 0, 0])])]
    tree = mount(Writer(game).build())
    for state in ("", "#view=zone/0", "#view=tile/0", "#q=script"):
        visit(page, tree / "index.html", state)
        assert attack in each(page, "main")[0] and each(page, "#x") == []

    entries = [("%41 #&'É.RAW", hsi(1, 1, b"rgb", b"\0")), ("</script>", b"")]
    visit(page, mount(sb0(entries)) / "index.html")
    assert each(page, ".caption")[0] == "%41 #&'É" and "</script>" in each(page, "#notices")[0]
    wait_until(lambda: each(page, "img", "e.naturalWidth") == [1])


def test_the_place_and_the_focus_survive_jumps_back_and_zoom(page, mount):
    game = sample_game()
    game.zones[0].actions = [Action([], [Step(5, [0] * 5, b"Don't touch the X-Wing " + b"w" * 40)])] * 30
    game.zones = [game.zones[0]] * 40
    game.puzzles = [replace(game.puzzles[0], texts=[b"x-wing", b"", b"", b"", b""])] * 30
    top = mount(Writer(game).build()) / "index.html"
    visit(page, top)
    assert search(page, "dont xwing")[0] == "zone/0"
    search(page, "x-wing")
    each(page, ".jump:last-child", "e.click()")
    page.execute_async_script(
        "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0])))")
    assert on_screen(page, "puzzle/0")
    each(page, '.quoted[data-key="puzzle/3"]', "e.click()")
    wait_until(lambda: "view=puzzle/3" in page.current_url and not each(page, ".jump"))
    page.back()
    wait_until(lambda: page.switch_to.active_element.get_attribute("data-place") == "said/puzzle/3")

    page.get(f"{top.as_uri()}#view=zone/0&by=1200")
    wait_until(lambda: page.execute_script("return scrollY") == 1200 and each(page, "pre"))
    before = each(page, "pre", "Math.round(e.getBoundingClientRect().top)")[-1]
    Select(page.find_element("id", "zoom")).select_by_value("3")
    assert abs(each(page, "pre", "e.getBoundingClientRect().top")[-1] - before) < 2
