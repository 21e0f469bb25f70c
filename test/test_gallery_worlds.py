"""A saved game's gallery, and the viewer that it shares with zones and levels."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder

import samples
from browsing import click, each, visit
from support import wait_until

pytestmark = pytest.mark.plain_build
WIDTH = "e.getBoundingClientRect().width"


@pytest.fixture
def world(page, mount, scratch):
    samples.write_samples(scratch / "samples")
    visit(page, mount(scratch / "samples") / "SAMPLE.WLD/index.html")
    wait_until(lambda: each(page, ".stage", WIDTH)[0] < 1000)
    return page


def shown(page, selector):
    return len(each(page, f"{selector}:not([hidden])"))


def press(page, text):
    page.find_element("xpath", f"//button[.='{text}']").click()


def test_spoilers_wait_to_be_asked_for(world):
    assert (shown(world, ".steps li"), shown(world, ".items")) == (2, 2)
    assert each(world, ".hero", "e.parentNode.title") == ["Sector 4,5"]
    assert shown(world, ".sector.unvisited") == 15
    press(world, "Reveal the next step")
    assert each(world, ".steps li:not([hidden])")[2].startswith("Next: Use Axe")
    world.find_element("id", "spoilers").click()
    assert shown(world, ".steps li") == 10
    assert "needs Shell; gives Lantern" in each(world, ".items:not([hidden])", "e.title")


def test_a_step_shows_its_place_and_a_click_opens_the_zone(world):
    world.find_element("id", "spoilers").click()
    world.find_elements("css selector", ".steps button")[3].click()
    assert each(world, ".pointed", "e.dataset.place") == ["world/8,5"]
    assert each(world, ".pointed", """(box => document.elementFromPoint(box.x + box.width / 2, box.y + 50))(
        e.getBoundingClientRect()).closest("a") === e""") == [True]
    click(world, ".pointed", "Zone 19 · forest")
    assert not world.find_element("tag name", "pre").is_displayed()


def test_the_map_pans_and_zooms(world):
    frame, fitted = world.find_element("class name", "frame"), each(world, ".stage", WIDTH)[0]
    frame.send_keys("++")
    assert each(world, ".stage", WIDTH)[0] == pytest.approx(2 * fitted, abs=1)
    left = frame.get_property("scrollLeft")
    ActionChains(world).drag_and_drop_by_offset(frame, 60, 0).perform()
    assert (frame.get_property("scrollLeft"), each(world, "h2")[0]) == (pytest.approx(left - 60, abs=1),
                                                                        "The planet")
    frame.send_keys(Keys.ARROW_LEFT)
    wait_until(lambda: frame.get_property("scrollLeft") < left - 70)
    frame.send_keys("1")
    assert each(world, ".stage", WIDTH)[0] == pytest.approx(7 * 576, abs=1)
    press(world, "Fit")
    assert each(world, ".stage", WIDTH)[0] == pytest.approx(fitted, abs=1)

    pinch = ActionBuilder(world)
    for name, start, end in (("thumb", 200, 200), ("finger", 260, 320)):
        finger = pinch.add_pointer_input("touch", name)
        finger.create_pointer_move(x=start, y=300)
        finger.create_pointer_down(button=0)
        finger.create_pointer_move(x=end, y=300)
        finger.create_pointer_up(button=0)
    pinch.perform()
    assert each(world, ".stage", WIDTH)[0] == pytest.approx(2 * fitted, rel=0.05)
