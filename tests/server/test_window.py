"""The app's window: what is printed in it, and what happens when it is closed."""

import os
import re
import shutil
import signal
import subprocess

import psutil
import pytest

from companion.storage.keys import Keys
from tests.support.apps import prepare
from tests.support.commands import command
from tests.support.server import NEWMARKET, Server

pytestmark = pytest.mark.skipif(os.name == "nt", reason="these use POSIX terminals and signals")


@pytest.fixture
def in_a_window(tmp_path):
    """A server whose output goes to a terminal, and the open window of that terminal."""
    server = Server(prepare(tmp_path / "data"))
    ours, theirs = os.openpty()
    where = ["--host", "127.0.0.1", "--port", "0", "--data-dir", server.folder]
    with os.fdopen(ours, encoding="utf-8") as window:
        server.process = subprocess.Popen(
            [*NEWMARKET, "--no-browser", *where], preexec_fn=lambda: os.login_tty(theirs)
        )
        os.close(theirs)
        try:
            server.banner = ""
            while "No other device" not in server.banner:
                server.banner += window.readline()
            server.port = int(re.search(r":(\d+)/signin", server.banner)[1])
            yield server, window
        finally:
            server.kill()


def test_a_terminal_is_shown_the_key_and_closing_it_leaves_every_game_in_one_file(
    in_a_window, tmp_path
):
    server, window = in_a_window
    assert f"The banker's key is {server.key}" in server.banner
    code = server.new_game()
    with server.watch(code):
        window.close()
        assert server.process.wait(10) == 0
    (tmp_path / "copy").mkdir()
    shutil.copy(server.folder / "newmarket.db", tmp_path / "copy")
    assert command("games", "--data-dir", tmp_path / "copy").stdout.startswith(code)


def test_under_nohup_the_app_outlives_its_window(tmp_path):
    server = Server(prepare(tmp_path / "data"), ["nohup", *NEWMARKET])
    with server:
        server.process.send_signal(signal.SIGHUP)
        assert server.state(server.new_game())["version"] == 0
        assert server.process.poll() is None


def test_a_log_is_given_a_command_that_shows_the_key(tmp_path):
    with Server(prepare(tmp_path / "Zoë’s games & more")) as server:
        assert server.key not in server.banner
    typed = re.search("key, run: (.*)", server.banner)[1]
    assert subprocess.check_output(typed, shell=True, text=True) == f"{server.key}\n"


def test_behind_a_proxy_the_app_listens_on_this_machine_alone_and_prints_no_link(tmp_path):
    folder = prepare(tmp_path / "data")
    serve = [*NEWMARKET, "--behind-proxy", "--no-browser", "--port", "0", "--data-dir", folder]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8") as app:
        try:
            banner = ""
            for line in app.stdout:
                banner += line
                if "for the proxy" in line:
                    break
            listening = {each.laddr.ip for each in psutil.Process(app.pid).net_connections("tcp")}
        finally:
            app.terminate()
        banner += app.stdout.read()
    assert listening == {"127.0.0.1"}
    assert "/signin" not in banner and Keys(folder).banker_key() not in banner
