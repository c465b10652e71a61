import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)

NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright):
    """The system's Chromium, or else Playwright's own. Its headless shell takes a third less CPU."""
    found = filter(None, map(shutil.which, NAMES))
    return playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or next(found, None), args=QUIET)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens a page of a server with a role's token. Any error in a script fails the test."""
    contexts, errors = [], []

    def open_page(server, path="/", role="dealer", size=(1280, 800), locale="en"):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, locale=locale, has_touch=True)
        contexts.append(context)
        if role:
            context.request.post(f"{server.url}/sign-in", data={"code": server.tokens[role]}, headers={"X-Kiosk": "1"})
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(server.url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
