"""The real server process, treated badly."""

import http.client
import os
import shutil
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import psutil
import pytest

from companion.backup.archive import read_backup
from companion.rules import betting
from companion.rules.moves import parse_move
from tests.support.apps import prepare
from tests.support.commands import command, failure
from tests.support.server import NEWMARKET, Server, newmarket, next_version
from tests.support.strategies import any_move

pytestmark = pytest.mark.skipif(os.name == "nt", reason="these use POSIX signals and file modes")

RECORD = Path(__file__).parents[1] / "storage" / "released" / "1" / "record.json"
# Root ignores file modes, unless it gives that power up.
IS_ROOT = os.name == "posix" and os.geteuid() == 0
OBEYING_FILE_MODES = ["setpriv", "--bounding-set=-dac_override"] if IS_ROOT else []


def check_books(server, code):
    """The server's figures are those of its log played afresh, and no chip is made or lost."""
    log, state = server.game_log(code), server.state(code)
    chips = betting.shown(log.table)
    assert {p["id"]: p["chips"] for p in state["players"]}.items() <= chips.items()
    net = sum(player["chips"] - player["bought"] for player in state["players"])
    assert net + state["centre"] + sum(state["horses"].values()) == 0
    return log


def keep_banking(server, code, rng, acknowledged, tries):
    log = server.game_log(code)
    for _ in range(tries):
        move = any_move(rng, log.table) if log.table.phase != "finished" else {"type": "undo"}
        status, state = server.request(f"/api/games/{code}/moves", move | {"seen": log.version})
        assert status in (200, 409, 422), state
        if status == 200:
            assert state["version"] not in acknowledged
            acknowledged[state["version"]] = parse_move(move)
        if status == 200 and state["version"] == log.version + 1:
            log = log.after(parse_move(move))
        elif status != 422:
            log = server.game_log(code)


def logged(log):
    return {entry.seq: entry.move for entry in log.entries()}


def test_kill_9_loses_no_acknowledged_move(server):
    code = server.new_game(*"ABCDE", rounds=5000, starting_chips=500)
    rng, acknowledged = Random(1), {}
    for delay in [rng.uniform(0.1, 0.4) for _ in range(3)]:
        killer = threading.Timer(delay, server.kill)
        killer.start()
        with suppress(OSError, http.client.HTTPException):
            keep_banking(server, code, rng, acknowledged, tries=100_000)
        killer.join()
        server.start()
        assert acknowledged.items() <= logged(check_books(server, code)).items()
    assert acknowledged


def test_two_bankers_race_while_the_command_line_imports(server):
    code = server.new_game(*"ABCDE", rounds=5000, starting_chips=500)
    acknowledged = {}
    with ThreadPoolExecutor(4) as pool:
        imports = [
            pool.submit(newmarket, "import", RECORD, "--data-dir", server.folder) for _ in "12"
        ]
        for turn in range(100):
            seeds = (Random(2 * turn), Random(2 * turn + 1))
            list(pool.map(lambda rng: keep_banking(server, code, rng, acknowledged, 30), seeds))
            if all(each.done() for each in imports):
                break
    assert logged(check_books(server, code)) == acknowledged
    [imported] = {each.result().stdout.decode().strip() for each in imports}
    assert server.state(imported)["title"] == "Boxing Day"
    assert "Traceback" not in server.log.read_text()


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
def test_a_full_disk_refuses_the_tap_in_words_and_loses_nothing(server):
    code = server.new_game()
    server.move(code, "sit_out", player=1)
    process = psutil.Process(server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, unlimited[1]))
    status, reply = server.request(f"/api/games/{code}/moves", {"type": "end"})
    assert (status, "disk is full" in reply["error"]) == (503, True)
    assert (server.state(code)["version"], server.state(code)["phase"]) == (1, "betting")
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert server.move(code, "end")["version"] == check_books(server, code).version == 2


def start_in(folder):
    return ["serve", "--no-browser", "--host", "127.0.0.1", "--port", 0, "--data-dir", folder]


@pytest.fixture
def stored(tmp_path):
    (tmp_path / "stored").mkdir()
    return Path(shutil.copy(RECORD.with_name("newmarket.db"), tmp_path / "stored"))


def test_a_read_only_folder_is_named_and_untouched(tmp_path):
    stored = prepare(tmp_path / "data") / "newmarket.db"
    command("key", "--data-dir", stored.parent)
    before = stored.read_bytes()
    for path in (*stored.parent.iterdir(), stored.parent):
        path.chmod(0o500)
    result = newmarket(*start_in(stored.parent), prefix=OBEYING_FILE_MODES, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "read-only" in result.stderr
    assert stored.read_bytes() == before


@pytest.mark.parametrize("start", [0, 4096], ids=["header", "pages"])
def test_a_damaged_database_is_named_and_only_the_server_sets_it_aside(stored, start):
    spoilt = stored.read_bytes()[:start].ljust(stored.stat().st_size, b"\x07")
    stored.write_bytes(spoilt)
    assert "is damaged" in failure("games", "--data-dir", stored.parent)
    assert stored.read_bytes() == spoilt
    with Server(stored.parent) as server:
        assert "has been set aside" in server.banner and server.new_game()
    assert [file.read_bytes() for file in stored.parent.glob("damaged-*/*.db")] == [spoilt]


def test_a_newer_database_is_named_and_untouched(stored):
    with closing(sqlite3.connect(stored)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
    before = stored.read_bytes()
    assert "upgrade the app" in failure(*start_in(stored.parent))
    assert stored.read_bytes() == before


@pytest.fixture
def old_console(tmp_path):
    """A server whose console can print neither the QR code nor the name of its folder."""
    server = Server(prepare(tmp_path / "除夕"), [*NEWMARKET, "--public-url", "https://cards.test/"])
    yield server.start(env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    server.kill()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_server_runs_in_any_console_and_stops_without_waiting_for_phones(old_console, stop):
    server = old_console
    code = server.new_game()
    phones = [server.watch(code) for _ in range(8)]
    assert [next_version(phone) for phone in phones] == [0] * 8
    server.process.send_signal(stop)
    assert next_version(phones[0]) is None
    server.process.send_signal(stop)
    assert server.process.wait(10) == 0
    # Left waiting, a stream would have sent a heartbeat, and waitress would have complained.
    assert [next_version(phone) for phone in phones] == [None] * 8
    assert server.log.read_text() == ""
    assert not (server.folder / "newmarket.db-wal").exists()


def test_a_backup_can_be_made_when_nothing_can_be_written_in_the_data_folder(server, tmp_path):
    code = server.new_game()
    server.kill()  # The game is only in the WAL.
    (server.folder / "newmarket.db-shm").unlink()
    for path in (*server.folder.iterdir(), server.folder):
        path.chmod(0o500)
    (stick := tmp_path / "stick").mkdir()
    where = ["--data-dir", server.folder, "--output", stick / "backup.zip"]
    assert newmarket("backup", *where, prefix=OBEYING_FILE_MODES).stderr == b""
    assert [read_backup(file.read_bytes()).codes() for file in stick.iterdir()] == [{code}]
