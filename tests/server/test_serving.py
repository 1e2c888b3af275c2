"""Starting: the port, the browser, staying awake, and a second launch."""

import os
import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from queue import Queue
from types import SimpleNamespace

import click
import pytest

from companion import create_app
from companion.server import ports, serving
from companion.storage.keys import Keys
from tests.support.server import NEWMARKET, newmarket


@pytest.mark.parametrize(("system", "mode"), [("linux", "running"), ("win32", "presenting")])
def test_the_laptop_is_kept_awake_while_serving_and_opens_the_sign_in_link(
    tmp_path, monkeypatch, system, mode
):
    happened, opened = [], Queue()

    @contextmanager
    def awake(on_fail):
        happened.append(f"awake, or else {on_fail}")
        yield
        happened.append("may sleep")

    waitress = SimpleNamespace(run=lambda: happened.append("serving"))
    monkeypatch.setattr(serving, "sys", SimpleNamespace(platform=system, stdout=sys.stdout))
    monkeypatch.setattr(serving, "keep", SimpleNamespace(**{mode: awake}))
    monkeypatch.setattr(serving.connections, "server_for", lambda *_: waitress)
    monkeypatch.setattr(serving.signal, "signal", lambda *_: None)
    monkeypatch.setattr(serving.webbrowser, "open", opened.put)
    serving.serve(create_app, tmp_path, serving.Options("127.0.0.1", 0, None, no_browser=False))
    assert happened == ["awake, or else pass", "serving", "may sleep"]
    assert opened.get(timeout=10).endswith(f"/signin?key={Keys(tmp_path).banker_key()}")


@pytest.fixture
def usual_port(monkeypatch):
    """Another program has it."""
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(ports, "USUAL_PORT", other.getsockname()[1])
        yield ports.USUAL_PORT


@pytest.fixture
def ports_served(monkeypatch):
    served = []
    monkeypatch.setattr(serving, "_run", lambda *given: served.append(given[-1].getsockname()[1]))
    return served


def test_for_a_person_a_taken_port_gives_way_to_the_next(tmp_path, usual_port, ports_served):
    serving.serve(create_app, tmp_path, serving.Options("127.0.0.1", None, None, False))
    assert usual_port < ports_served[0] < usual_port + 20


@pytest.mark.parametrize("asked", ["port", "public_url", "no_browser"])
def test_a_script_is_told_that_its_port_is_taken(tmp_path, usual_port, ports_served, asked):
    given = {"port": usual_port, "public_url": "https://cards.test", "no_browser": True}
    options = serving.Options("127.0.0.1", None, None, False)._replace(**{asked: given[asked]})
    with pytest.raises(click.ClickException, match=f"Port {usual_port} is taken"):
        serving.serve(create_app, tmp_path, options)


@pytest.mark.parametrize(
    ("loopback", "family"), [("127.0.0.1", socket.AF_INET), ("::1", socket.AF_INET6)]
)
def test_a_port_held_on_this_machines_own_address_alone_is_noticed(loopback, family):
    try:
        other = socket.create_server((loopback, 0), family=family)
    except OSError:
        pytest.skip(f"this machine has no {loopback}")
    with other, pytest.raises(click.ClickException, match="is taken"):
        ports.listen("0.0.0.0", other.getsockname()[1])


@pytest.fixture
def browser_that_prints():
    return os.environ | {"BROWSER": f"{sys.executable} -c \"print('opened', '%s')\""}


@pytest.mark.skipif(os.name == "nt", reason="BROWSER is split as a POSIX shell would")
def test_a_second_launch_by_a_person_opens_the_app_that_is_running(server, browser_that_prints):
    second = newmarket("--data-dir", server.folder, env=browser_that_prints, text=True)
    link = f"http://127.0.0.1:{server.port}/signin?key={server.key}"
    assert (second.returncode, second.stderr) == (0, "")
    assert second.stdout.endswith(f"already running: {link}\nopened {link}\n")
    assert server.state(server.new_game())["version"] == 0


@pytest.mark.skipif(os.name == "nt", reason="BROWSER is split as a POSIX shell would")
def test_a_double_click_too_many_starts_one_app(tmp_path, browser_that_prints):
    command = [*NEWMARKET, "--host", "127.0.0.1", "--data-dir", tmp_path]
    options = {"stdout": subprocess.PIPE, "env": browser_that_prints, "encoding": "utf-8"}
    launches = [subprocess.Popen(command, **options) for _ in range(2)]
    links = set()
    try:
        for launch in launches:
            with closing(launch.stdout):
                opened = next(line for line in launch.stdout if line.startswith("opened"))
            links.add(re.search(r"http\S+", opened)[0])
    finally:
        for launch in launches:
            launch.terminate()
            launch.wait(10)
    assert len(links) == 1
