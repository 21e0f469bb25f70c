"""What the tests of the gallery do in a browser."""

from selenium.webdriver import Keys

from support import wait_until


def each(page, selector, expression="e.textContent"):
    return page.execute_script(
        f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})", selector)


def visit(page, path, state=""):
    page.get("about:blank")
    page.get((path if isinstance(path, str) else path.as_uri()) + state)
    wait_until(lambda: each(page, "main > :not(noscript)"))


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
