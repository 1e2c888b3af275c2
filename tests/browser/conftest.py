import os
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from companion.web.pages import HTMX_URL
from tests.support import chromium
from tests.support.screen import Screen
from tests.support.server import Server

KIT = Path(__file__).parents[2] / ".cache"

expect.set_options(timeout=10_000)


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def from_kit(package, file):
    if not (archive := next(KIT.glob(f"{package}-*.tgz"), None)):
        missing(f"{package} has not been fetched: `make test` does that, with npm")
    with tarfile.open(archive) as packed:
        return packed.extractfile(f"package/{file}").read()


@pytest.fixture(scope="session")
def browser():
    if not chromium.executable():
        missing("Chromium was not found: install it, or name it in CHROMIUM")
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def axe():
    return from_kit("axe-core", "axe.min.js").decode()


@pytest.fixture(scope="session")
def laptop(tmp_path_factory):
    """One server for all the tests that do not mind sharing. `server` is a test's own."""
    with Server(tmp_path_factory.mktemp("laptop") / "data") as running:
        yield running


@pytest.fixture
def device(browser, laptop):
    """Opens a new browser. Any script error or CSP violation in it fails the test."""
    contexts, errors = [], []

    def open_device(size, server=laptop, htmx="refused", **options):
        context = browser.new_context(viewport=chromium.viewport(size), has_touch=True, **options)
        contexts.append(context)
        context.set_default_timeout(10_000)
        if htmx == "served":
            script = from_kit("htmx.org", "dist/htmx.min.js")
            headers = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
            context.route(HTMX_URL, lambda route: route.fulfill(body=script, headers=headers))
        elif htmx == "hanging":
            context.route(HTMX_URL, lambda route: None)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda note: "Policy" in note.text and errors.append(note.text))
        return Screen(page, server)

    yield open_device
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def tablet(device):
    return device(chromium.TABLET).sign_in()


@pytest.fixture
def phone(device):
    return device(chromium.PHONE)
