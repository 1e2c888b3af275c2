"""The spare copy of htmx, when the install could not fetch it."""

import shutil
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from companion import htmx, paths
from tests.support.apps import prepare
from tests.support.needs import missing
from tests.support.server import Server, newmarket_after, wait_until


def fails(*_, **__):
    raise OSError


@pytest.fixture
def cdn(tmp_path, monkeypatch):
    """The folder that a stand-in for the CDN serves. There is no npm."""
    if not htmx.has_spare(paths.STATIC):
        missing("the install did not fetch htmx")
    folder = shutil.copytree(paths.STATIC / htmx.SPARE, tmp_path / "cdn")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        Thread(target=site.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(htmx, "CDN", f"http://127.0.0.1:{site.server_port}/")
        monkeypatch.setattr(htmx, "_from_npm", fails)
        yield folder
        site.shutdown()


def test_a_start_while_online_fetches_it(cdn, tmp_path):
    static = tmp_path / "static"
    program = newmarket_after(
        f"companion.paths.STATIC = companion.paths.Path({str(static)!r})",
        f"companion.htmx.CDN, companion.htmx._from_npm = {htmx.CDN!r}, dict",
    )
    with Server(prepare(tmp_path / "data"), program):
        wait_until(lambda: htmx.has_spare(static))


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_curl_fetches_it_where_python_cannot(cdn, tmp_path, monkeypatch):
    monkeypatch.setattr(htmx, "urlopen", fails)
    htmx.fetch_spare(tmp_path / "static")
    assert htmx.has_spare(tmp_path / "static")


def test_a_copy_that_is_not_genuine_is_not_kept(cdn, tmp_path):
    (cdn / "htmx.min.js").write_text("Sign in to use the hotel's Wi-Fi")
    htmx.fetch_spare(tmp_path / "static")
    assert not (tmp_path / "static").exists()
