"""What the tests of the gallery do in a browser."""

from selenium.webdriver import ActionChains, Keys

from support import wait_until


def each(page, selector, expression="e.textContent"):
    return page.execute_script(
        f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})", selector)


def visit(page, path, state=""):
    page.get("about:blank")
    page.get((path if isinstance(path, str) else path.as_uri()) + state)
    wait_until(lambda: each(page, "main > :not(noscript)"))


def reload(page):
    """Timers run in order, so the page's own has noted its place by the time that this one runs."""
    page.execute_async_script(
        "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0], 150)))")
    page.refresh()


def keys(page):
    return each(page, ".card", "e.dataset.key")


def search(page, text):
    page.find_element("id", "filter").send_keys(Keys.CONTROL, "a", Keys.NULL, text)
    return keys(page)


def click(page, selector, heading):
    page.find_element("css selector", selector).click()
    wait_until(lambda: each(page, "main > h2") == [heading])


def first_on_screen(page):
    return page.execute_script("""
        const edge = document.querySelector("header").getBoundingClientRect().bottom;
        return [...document.querySelectorAll(".card")]
            .find(e => e.getBoundingClientRect().bottom > edge).dataset.key""")


def on_screen(page, key):
    return each(page, f'[data-key="{key}"]',
                "(e => e.bottom > 0 && e.top < innerHeight)(e.getBoundingClientRect())")[0]


def press(page, *pressed):
    ActionChains(page).send_keys(*pressed).perform()


def focused(page):
    """The text of what has the focus, if that is in view."""
    return page.execute_script("""
        const e = document.activeElement, box = e.getBoundingClientRect();
        const edge = document.querySelector("header").getBoundingClientRect().bottom;
        return box.bottom > edge && box.top < innerHeight ? e.dataset.key ?? e.textContent : null""")


def sections(page):
    """Each heading of a thing's page, with its cards' captions."""
    return dict(each(page, "section", """[e.firstChild.firstChild.textContent,
                                          [...e.querySelectorAll(".caption")].map(e => e.textContent)]"""))
