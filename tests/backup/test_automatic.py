"""The backups that the app makes of itself, and the rule that none that holds more is lost."""

import errno
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

import pytest

from companion.backup import automatic, folder
from companion.web.common.services import Services
from tests.support.club import Club, swept
from tests.support.commands import command, failure
from tests.support.server import wait_until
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
