import errno
import io
import json
import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from companion.storage.keys import Keys
from tests.support.apps import prepare
from tests.support.card_game import CardGame
from tests.support.commands import command, failure
from tests.support.server import NEWMARKET, ROOT, Server


def page(server, path):
    connection = server.connection()
    connection.request("GET", path, headers={"Authorization": f"Bearer {server.key}"})
    reply = connection.getresponse()
    assert reply.status == 200
    return reply.read().decode()


def test_the_other_commands_work_while_the_server_runs(server, tmp_path):
    def run(*arguments, folder=server.folder):
        status, stdout, _ = command(*arguments, "--data-dir", folder)
        assert status == 0
        return stdout

    code = server.host(CardGame("Zoë", "Bob", "Cai", title="Pub", rounds=1).round("Zoë"))
    assert run("key") == f"{server.key}\n"
    assert re.fullmatch(rf"{code}  \S+  Pub  Zoë, Bob, Cai  Finished after 1 round\n", run("games"))
    assert run("export", code.lower()) == page(server, f"/watch/{code}/standings.csv")

    run("export", code, "--format", "json", "--output", tmp_path / "night.json")
    assert run("import", tmp_path / "night.json", folder=prepare(tmp_path / "other")) == f"{code}\n"

    run("backup", "--output", tmp_path / "all.zip")
    assert run("import", tmp_path / "all.zip", folder=prepare(tmp_path / "third")) == f"{code}\n"
    assert run("games", folder=tmp_path / "third") == run("games")

    new_key = run("key", "--new").strip()
    assert server.request("/api/games", {})[0] == 401
    server.key = new_key
    assert server.new_game()


def test_a_record_piped_in_for_a_game_that_was_removed_says_where_it_is(
    banker, night, tmp_path, monkeypatch
):
    code = banker.host(night)
    banker.post(f"/games/{code}/remove")
    record = banker.get(f"/watch/{code}/record.json").data
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(record)))
    result = command("import", "-", "--data-dir", tmp_path / "data")
    assert (result.status, result.stdout) == (0, f"{code}\n")
    assert "“Removed” has 1" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["export", "ZZZZZZ"], "no game with that code"),
        (["export", "ZZZZZZ", "--format", "pdf"], "not one of"),
        (["import", "missing.json"], "No such file"),
        (["import", __file__], "not a game’s record"),
        (["backup", "--output", "no/such/folder.zip"], "No such file"),
        (["--public-url", "localhost:8000"], "address that phones can open"),
    ],
)
def test_a_failure_is_one_line_and_status_1(tmp_path, arguments, words):
    assert words in failure(*arguments, "--data-dir", prepare(tmp_path / "data"))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_a_backup_replaces_the_last_one_only_once_it_is_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    last = tmp_path / "backups" / "last.zip"
    last.parent.mkdir()
    last.touch()
    last.chmod(0o600)
    back_up = ["backup", "--data-dir", prepare(tmp_path / "data"), "--output", last]
    command("games", "--data-dir", tmp_path / "data")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        assert failure(*back_up) == f"Could not write {last}: No space left on device.\n"
    assert "no database in" in failure("backup", "--data-dir", tmp_path / "typo", "--output", last)
    assert [file.read_bytes() for file in last.parent.iterdir()] == [b""]
    command(*back_up)
    assert (zipfile.is_zipfile(last), last.stat().st_mode & 0o777) == (True, 0o600)


def test_the_demo_has_games_to_look_at_and_touches_no_data(tmp_path):
    with Server(tmp_path / "mine", [*NEWMARKET, "demo"]) as demo:
        demo.key = Keys(Path(re.search("kept in (.*)", demo.banner)[1])).banker_key()
        games = page(demo, "/")
        assert "Continue" in games and " is top after " in games
        assert "Village club" in page(demo, "/leagues")
        signing_in = demo.connection()
        headers = {"Authorization": f"Bearer {demo.key}", "Cookie": "kept=yes"}
        signing_in.request("GET", "/signin", headers=headers)
        assert signing_in.getresponse().headers["Location"].startswith("/bank/")
    assert not demo.folder.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is looked for by XDG's rules")
def test_the_wheel_runs_outside_the_checkout_with_data_in_the_users_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    program = """if True:
        import json, re
        from companion import create_app
        client = create_app().test_client()
        files = re.findall('href="(/static[^"]+)', client.get("/rules").text)
        print(json.dumps([client.get(file).status_code for file in files]))
    """
    # -S leaves out the editable install, so that only the wheel's files can be found.
    path = f"{tmp_path / 'site'}:{sysconfig.get_path('purelib')}"
    environment = {"PYTHONPATH": path, "XDG_DATA_HOME": str(tmp_path / "home")}
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", program], cwd=tmp_path, env=environment
    )
    assert set(json.loads(output)) == {200}
    assert (tmp_path / "home" / "newmarket-companion" / "newmarket.db").exists()
