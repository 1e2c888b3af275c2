import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from companion import htmx, paths
from tests.support import chromium
from tests.support.apps import prepare
from tests.support.needs import missing
from tests.support.screen import Screen
from tests.support.server import Server

KIT = Path(__file__).parents[2] / ".cache"

expect.set_options(timeout=10_000)


def serve_htmx(route):
    file = paths.STATIC / htmx.SPARE / route.request.url.removeprefix(htmx.CDN)
    route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})


def from_kit(package, file):
    if not (archive := next(KIT.glob(f"{package}-*.tgz"), None)):
        missing(f"{package} has not been fetched: `make test` does that, with npm")
    with tarfile.open(archive) as packed:
        return packed.extractfile(f"package/{file}").read()


@pytest.fixture(scope="session")
def browser():
    if not chromium.executable():
        missing("Chromium was not found: install it, or name it in CHROMIUM")
    if not (paths.STATIC / htmx.SPARE).is_dir():
        missing("The install could not fetch htmx: it needs npm or the internet")
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def axe():
    return from_kit("axe-core", "axe.min.js").decode()


@pytest.fixture(scope="session")
def laptop(tmp_path_factory):
    """One server for all the tests that do not mind sharing. `server` is a test's own."""
    with Server(prepare(tmp_path_factory.mktemp("laptop") / "data")) as running:
        yield running


@pytest.fixture
def device(browser, laptop):
    """Opens a new browser. Any script error or CSP violation in it fails the test."""
    contexts, errors = [], []

    def open_device(size, server=laptop, cdn="refused", **options):
        context = browser.new_context(viewport=chromium.viewport(size), has_touch=True, **options)
        contexts.append(context)
        context.set_default_timeout(10_000)
        if cdn == "served":
            context.route(f"{htmx.CDN}**", serve_htmx)
        elif cdn == "hanging":
            context.route(f"{htmx.CDN}**", lambda route: None)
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
