"""The backups that the app makes of itself, and the rule that none that holds more is lost."""

import errno
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

from companion.backup import automatic, contents, folder
from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.club import Club, swept
from tests.support.commands import command, failure
from tests.support.damage import Start
from tests.support.server import wait_until
from tests.support.tonight import Tonight
from tests.support.visitor import text_of


@pytest.fixture
def backups(app):
    return Services.of(app).backups


def names(backups):
    return sorted(file.name for file in backups.folder.path.glob("*"))


def newest(backups):
    with suppress(IndexError, FileNotFoundError):
        return backups.folder.newest_first()[0].path.read_bytes()


def put(backups, day, content):
    backups.folder.path.mkdir(exist_ok=True)
    file = backups.folder.path / f"newmarket-{date(2019, 12, 31) + timedelta(day)}-120000.zip"
    file.write_bytes(content)
    return file


def backup_of(banker):
    return banker.get("/backup.zip").data


def test_a_backup_is_made_only_when_there_is_something_new(banker, backups, night):
    assert backups.back_up() is None
    code = banker.host(night)
    assert backups.back_up().read_bytes() == backup_of(banker)
    assert backups.back_up() is None
    banker.post(f"/games/{code}/remove")
    assert backups.back_up().read_bytes() == backup_of(banker)


def test_it_backs_up_as_it_starts_as_time_passes_and_as_it_stops(
    banker, backups, night, monkeypatch
):
    def is_up_to_date():
        return newest(backups) == backup_of(banker)

    banker.host(night)
    monkeypatch.setattr(automatic, "SECONDS_APART", 0.05)
    monkeypatch.setattr(automatic, "SECONDS_BETWEEN_LOOKS", 0.01)
    with backups.running():
        wait_until(is_up_to_date)
        banker.host(night)
        wait_until(is_up_to_date)
        monkeypatch.setattr(automatic, "SECONDS_APART", 3600)
        wait_until(lambda: not backups.searching)
        banker.host(night)
    assert is_up_to_date()


def test_the_oldest_go_unless_they_hold_more_or_cannot_be_read(banker, elsewhere, backups, night):
    banker.host(night)
    elsewhere.host(swept("Dev", "Eve", "Fay"))
    precious = [put(backups, 1, backup_of(elsewhere)), put(backups, 2, b"PK, cut short")]
    spent = [put(backups, 3, b""), put(backups, 4, backup_of(banker))]
    latest = [put(backups, day, backup_of(banker)) for day in range(5, 5 + folder.KEPT)]
    with backups.running():
        wait_until(lambda: not any(file.exists() for file in spent))
    assert names(backups) == [file.name for file in precious + latest]


def test_the_backup_just_made_is_kept_though_a_wrong_clock_makes_it_look_the_oldest(
    banker, backups, night, monkeypatch
):
    banker.host(night)
    earlier = [put(backups, day, backup_of(banker)) for day in range(1, 2 + folder.KEPT)]
    banker.host(night)
    monkeypatch.setattr(folder, "now", lambda: datetime(2001, 1, 1, tzinfo=UTC))
    with backups.running():
        wait_until(lambda: not earlier[0].exists())
        [just_made] = backups.folder.path.glob("newmarket-200*")
        assert just_made.read_bytes() == backup_of(banker)


def test_the_backups_that_hold_more_are_offered_until_none_does(banker, elsewhere, backups, night):
    club = Club(elsewhere)
    put(backups, 1, backup_of(elsewhere))
    elsewhere.post(f"{club.path}/remove")
    for _ in range(2):
        elsewhere.host(night)
    put(backups, 2, backup_of(elsewhere))
    put(backups, 3, b"junk")
    with backups.running():
        wait_until(lambda: not backups.searching)
        offer = "2 games and 1 league can be brought back. The backups go up to 2 January 2020"
        assert offer in text_of(banker.get("/"))
        banker.post("/backups/restore")
        wait_until(lambda: not backups.searching)
    assert (backups.offer, banker.codes()) == (None, elsewhere.codes())


def test_a_full_disk_leaves_no_half_written_file_and_stops_no_game(
    banker, backups, night, monkeypatch
):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    code = banker.host(night)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        backups.back_up()
    assert names(backups) == []
    assert "automatic backup failed" in banker.get("/").text
    assert banker.tap(code, {"type": "sit_out", "player": 1}).status_code == 303
    assert backups.back_up() and backups.failure is None


def test_the_backup_command_replaces_only_a_file_that_holds_nothing_more(
    app, club, elsewhere, tmp_path
):
    ours, lost, file = tmp_path / "data", tmp_path / "elsewhere", tmp_path / "nightly.zip"
    file.touch()
    for add_something in (
        lambda: None,
        lambda: club.play(swept("Ann", "Bob", "Cai").move("undo")),
        lambda: club.banker.api(f"/{club.state['games'][0]}/moves", {"type": "redo"}),
        lambda: club.paste("Date,Ann,Bob\n2024-03-04,3,-3"),
    ):
        add_something()
        assert command("backup", "--data-dir", ours, "--output", file).status == 0
        assert "that the database lacks" in failure("backup", "--data-dir", lost, "--output", file)
        assert file.read_bytes() == backup_of(club.banker)
        command("import", "--data-dir", lost, file)
    file.write_text("A letter to the club")
    assert "cannot be read as a backup" in failure("backup", "--data-dir", ours, "--output", file)
    assert file.read_text() == "A letter to the club"


def test_a_result_a_payment_or_a_change_to_a_league_brings_on_a_backup_but_a_round_does_not(
    app, banker, club, backups, monkeypatch
):
    code = banker.host(CardGame(rounds=2, chip_value=10))
    before = contents.fingerprint(Services.of(app).games)
    club.sweep(code)
    assert contents.fingerprint(Services.of(app).games) == before
    monkeypatch.setattr(automatic, "SECONDS_BETWEEN_LOOKS", 0.01)
    with backups.running():
        for change in (
            lambda: None,
            lambda: club.sweep(code),
            lambda: Tonight(banker, code).press("Paid"),
            lambda: club.post("/games", game=code),
            lambda: club.rename("Ann", "Anne"),
            lambda: club.paste("Date,Ann,Bob\n2024-03-04,3,-3"),
        ):
            change()
            wait_until(lambda: newest(backups) == backup_of(banker))


@pytest.fixture
def clock(monkeypatch):
    """Sets the local time by which backups are named."""

    def set_to(time):
        moment = datetime.fromisoformat(time)
        monkeypatch.setattr(folder, "now", lambda: moment)
        monkeypatch.setattr(folder, "local", lambda _: moment)

    return set_to


def test_a_backup_replaces_one_from_its_hour_unless_that_holds_more(
    banker, elsewhere, backups, night, clock
):
    elsewhere.host(swept("Dev", "Eve", "Fay"))
    backups.folder.path.mkdir()
    (backups.folder.path / "newmarket-2026-01-09-200500+0000.zip").write_bytes(backup_of(elsewhere))
    for time in ("19:50", "20:10", "20:30", "20:50"):
        clock(f"2026-01-09T{time}Z")
        banker.host(night)
        backups.refresh()
    assert [name[21:25] for name in names(backups)] == ["1950", "2005", "2050"]


def test_the_newest_backup_is_known_though_the_clocks_have_gone_back(tmp_path, night, clock):
    app = Start(tmp_path / "data")
    removed = app.banker.host(night)
    clock("2026-10-25T01:50+01:00")
    app.backups.back_up()
    app.banker.post(f"/games/{removed}/remove")
    later = app.banker.host(swept("Dev", "Eve", "Fay"))
    clock("2026-10-25T01:10+00:00")
    app.backups.back_up()
    app.games.close()
    (tmp_path / "data" / "newmarket.db").unlink()
    app = Start(tmp_path / "data")
    app.restore()
    assert [each.code for each in app.games.listings()] == [later]


def test_a_draft_that_a_kill_left_behind_is_cleared(backups, tmp_path):
    backups.folder.path.mkdir()
    (backups.folder.path / ".newmarket-2026-01-09-200500.zip.4321.tmp").write_text("PK")
    with backups.running():
        assert names(backups) == []
    (draft := tmp_path / ".copy [1].zip.4321.tmp").write_text("PK")
    command("backup", "--data-dir", tmp_path / "data", "--output", tmp_path / "copy [1].zip")
    assert not draft.exists()


@pytest.mark.parametrize("refusals", [3, 99])
def test_a_file_that_windows_says_is_in_use_is_tried_again_and_then_named(
    banker, backups, night, monkeypatch, refusals
):
    in_use, replace, tries = PermissionError(errno.EACCES, "In use"), Path.replace, count(1)
    in_use.winerror = 32

    def replace_once_it_is_free(file, target):
        if next(tries) <= refusals:
            raise in_use
        return replace(file, target)

    banker.host(night)
    monkeypatch.setattr(Path, "replace", replace_once_it_is_free)
    monkeypatch.setattr("time.sleep", lambda _: None)
    assert bool(backups.back_up()) == (refusals == 3)
    assert ("Another program, such as an antivirus" in banker.get("/").text) == (refusals == 99)
