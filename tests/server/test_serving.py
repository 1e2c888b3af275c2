"""Starting: the port, the browser, staying awake, and a second launch."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from queue import Queue
from urllib.parse import urlsplit

import pytest

from companion.server import ports
from tests.support.apps import prepare
from tests.support.commands import command, failure
from tests.support.server import Server, newmarket_after


@pytest.fixture
def taken_port(monkeypatch):
    """The usual port, which another program has."""
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(ports, "USUAL_PORT", other.getsockname()[1])
        yield ports.USUAL_PORT


@pytest.fixture
def double_click(tmp_path):
    """Starts the app as a person would, with a browser that prints what it opens."""
    launches = []

    def launch(program):
        browser = {"BROWSER": f"{sys.executable} -S -c \"print('opened', '%s')\""}
        arguments = [*program, "--host", "127.0.0.1", "--data-dir", prepare(tmp_path / "data")]
        options = {"stdout": subprocess.PIPE, "env": os.environ | browser, "encoding": "utf-8"}
        launches.append(subprocess.Popen(arguments, **options))
        return launches[-1]

    yield launch
    for each in launches:
        each.terminate()
        each.communicate(timeout=10)


def signs_in(server, link):
    with closing(server.connection()) as browser:
        browser.request("GET", link.removeprefix(f"http://127.0.0.1:{server.port}"))
        return browser.getresponse().getheader("Set-Cookie") is not None


def link_opened_by(launch):
    return next(line for line in launch.stdout if line.startswith("opened")).split()[1]


@pytest.mark.skipif(os.name == "nt", reason="BROWSER is split as a POSIX shell would")
def test_two_double_clicks_start_one_app_on_the_next_free_port(double_click, taken_port, tmp_path):
    program = newmarket_after(f"companion.server.ports.USUAL_PORT = {taken_port}")
    launches = [double_click(program) for _ in range(2)]
    urls = [urlsplit(link_opened_by(launch)) for launch in launches]
    server = Server(tmp_path / "data")
    [server.port] = {url.port for url in urls}
    assert taken_port < server.port < taken_port + 20
    assert all(signs_in(server, url.geturl()) for url in urls)


@pytest.mark.parametrize("option", ["--port={}", "--public-url=https://cards.test", "--no-browser"])
def test_a_script_is_told_that_its_port_is_taken(tmp_path, taken_port, option):
    said = failure("--host", "127.0.0.1", "--data-dir", tmp_path, option.format(taken_port))
    assert re.match(f"Port {taken_port} is taken.*choose another with --port", said)


@pytest.mark.parametrize(
    ("loopback", "family"), [("127.0.0.1", socket.AF_INET), ("::1", socket.AF_INET6)]
)
def test_a_port_held_on_this_machines_own_address_alone_is_noticed(tmp_path, loopback, family):
    try:
        other = socket.create_server((loopback, 0), family=family)
    except OSError:
        pytest.skip(f"this machine has no {loopback}")
    with other:
        assert "is taken" in failure("--port", other.getsockname()[1], "--data-dir", tmp_path)


def test_a_second_launch_opens_the_running_app_for_a_person_and_fails_for_a_script(
    server, monkeypatch
):
    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    status, said, _ = command("--data-dir", server.folder)
    link = opened.get_nowait()
    assert (status, said.endswith(f"already running: {link}\n")) == (0, True)
    assert signs_in(server, link) and server.key not in link
    assert "already running" in failure("--no-browser", "--data-dir", server.folder)
    assert server.state(server.new_game())["version"] == 0


def test_the_banners_link_signs_in_until_the_app_is_started_again(server):
    link = server.banner.split()[-1]
    assert signs_in(server, link)
    server.stop()
    assert not signs_in(server.start(), link)


# This stands in for the system's power manager, through wakepy's own way of adding one.
POWER_MANAGER = """
import wakepy

class Recorder(wakepy.Method):
    name, mode_name = "Recorder", "{mode}"
    def enter_mode(self): print("awake", flush=True)
    def exit_mode(self): print("may sleep", flush=True)
"""
ON_WINDOWS = """
import signal, sys, types, unittest.mock
companion.server.serving.ctypes = companion.server.serving._CLOSE_HANDLER = unittest.mock.Mock()
signal.SIGBREAK = signal.SIGUSR1
companion.server.serving.sys = types.SimpleNamespace(**vars(sys) | {"platform": "win32"})
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems would use their own way first")
@pytest.mark.parametrize(
    ("system", "mode", "stop"),
    [("", "keep.running", "SIGTERM"), (ON_WINDOWS, "keep.presenting", "SIGUSR1")],
    ids=["", "screen"],
)
def test_the_laptop_and_on_windows_its_screen_stay_awake_until_the_app_stops(
    tmp_path, system, mode, stop
):
    program = newmarket_after(POWER_MANAGER.format(mode=mode), system)
    server = Server(prepare(tmp_path / "data"), program)
    server.start(env=os.environ | {"DBUS_SESSION_BUS_ADDRESS": ""})
    server.new_game()
    server.process.send_signal(signal.Signals[stop])
    assert server.process.stdout.read().endswith("awake\nmay sleep\n")
    assert server.process.wait(10) == 0
