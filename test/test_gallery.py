"""index.html in headless Chromium."""

import pytest
from selenium.webdriver.support.select import Select

import samples
from adventure_files import Writer
from support import RETROARC, run, wait_until
from zombie_files import hsi, sb0

pytestmark = pytest.mark.plain_build


def each(page, selector, expression):
    return page.execute_script(
        f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})", selector)


def wait_for_pictures(page):
    wait_until(lambda: all(each(page, "img", "e.naturalWidth")))


def test_pictures_load_as_they_scroll_into_view(page, mount, medium_dta):
    tree = mount(medium_dta)
    page.get((tree / "index.html").as_uri())
    wait_until(lambda: each(page, "img", "e.naturalWidth")[0])
    loaded = each(page, "img", "e.naturalWidth")
    assert len(loaded) == 1 + 6 * 8 + 600 + 150 and not any(loaded[-400:])
    assert tree.counters()[0] < 200
    page.execute_script("scrollTo(0, document.body.scrollHeight)")
    wait_until(lambda: each(page, "img", "e.naturalWidth")[-1])


def test_filter_zoom_and_zone_links_work_in_a_copy(page, sample_dta, scratch):
    run(RETROARC, "extract", sample_dta, scratch / "copy")
    page.get((scratch / "copy/index.html").as_uri())
    Select(page.find_element("id", "kind")).select_by_value("tiles/character")
    assert each(page, "figcaption", "e.textContent") == ["0012 Robot", "0013 Crab"]
    page.find_element("id", "filter").send_keys("CRAB")
    Select(page.find_element("id", "zoom")).select_by_value("3")
    wait_for_pictures(page)
    assert each(page, "img", "[e.width / e.naturalWidth, getComputedStyle(e).imageRendering]") == [
        [6, "pixelated"]]

    page.get((scratch / "copy/index.html").as_uri())
    Select(page.find_element("id", "kind")).select_by_value("zones/title")
    assert page.find_element("link text", "map").get_attribute("href").endswith("/maps/000.tmj")
    page.find_element("link text", "script").click()
    assert "An island!" in page.page_source


def test_a_game_folder_links_to_archives_whose_sounds_play(page, mount, write):
    tree = mount(write(samples.sample_sb0(), "game/SFX #1.SB0").parent)
    page.get((tree / "index.html").as_uri())
    page.find_element("link text", "SFX #1.SB0").click()
    wait_for_pictures(page)
    each(page, "audio", "(e.preload = 'auto', e.load())")
    wait_until(lambda: each(page, "audio", "e.duration") == [0.25])


def test_names_from_the_archive_stay_text(page, mount):
    game, attack = samples.sample_game(), "</script><b id=x>&lt;"
    game.tiles[0].name = attack.encode()
    page.get((mount(Writer(game).build()) / "index.html").as_uri())
    assert f"0000 {attack}" in each(page, "figcaption", "e.textContent")
    assert each(page, "#x", "1") == []

    page.get((mount(sb0([("%41 #&'É.RAW", hsi(1, 1, b"rgb", b"\0"))])) / "index.html").as_uri())
    assert each(page, "figcaption", "e.textContent") == ["%41 #&'É"]
    wait_for_pictures(page)
