"""A page or a byte goes bad. One bad game costs one game, and one tap brings back the rest."""

import shutil
from pathlib import Path

import pytest

from companion.backup import archive, contents, importing
from companion.rules.log import GameLog
from companion.storage.database import FILE_NAME
from tests.support.card_game import CardGame
from tests.support.club import Club, swept
from tests.support.commands import command
from tests.support.damage import (
    KINDS,
    NAMED,
    PAGE,
    RESTORED,
    UNHARMED,
    ClubFolder,
    Damage,
    Start,
    database_bytes,
    sql,
)
from tests.support.tonight import Tonight, won_by
from tests.support.visitor import text_of

RELEASED = Path(__file__).parents[1] / "storage" / "released"
A_PLAYER_WHO_IS_NOT_THERE = """move = replace(move, '"player": 1', '"player": 9')"""
SPOILT_MOVES = {
    "illegal": A_PLAYER_WHO_IS_NOT_THERE,
    "of no known type": "move = replace(move, 'bet', 'bat')",
    "not UTF-8": "move = CAST(x'ff' AS TEXT)",
    "at no time": "at = '2026-19-01'",
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def app(folder):
    return Start(folder)


def spoil_move(folder, code, change=A_PLAYER_WHO_IS_NOT_THERE, seq=1):
    game = "(SELECT id FROM games WHERE code = ?)"
    sql(folder, f"UPDATE moves SET {change} WHERE seq = ? AND game_id = {game}", seq, code)


def zero_page(folder, number):
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(bytes(PAGE))


def back_up_in(month, app):
    file = app.backups.back_up()
    return file.rename(file.with_name(f"newmarket-2020-{month:02}-01-120000.zip"))


def lose_the_database(app, folder):
    app.games.close()
    (folder / FILE_NAME).unlink()
    return Start(folder)


def boxing_day(winner="Ann"):
    return swept(winner, "Bob", "Cai", title="Boxing Day")


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return ClubFolder(tmp_path_factory.mktemp("club") / "data", weeks=3)


@pytest.mark.parametrize("kind", KINDS)
def test_whatever_was_in_a_backup_comes_back_and_what_is_lost_is_named(club, tmp_path, kind):
    # `outcome` fails if anything that was in a backup is lost, or if anything is lost in silence.
    outcomes = [
        club.outcome(each, tmp_path / str(n)) for n, each in enumerate(club.damages(kind, 2))
    ]
    assert set(outcomes) <= {UNHARMED, RESTORED, NAMED} or kind == "flipped bit"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [(b"ix_moves_tap ON", RESTORED), (b"phones_bet BOOL", RESTORED), (b"moves (\n\tgame", NAMED)],
)
def test_a_bit_flipped_in_the_schema_is_damage_like_any_other(club, tmp_path, text, outcome):
    place = club.database.index(text)
    flip = 0x01 if b"BOOL" in text else 0x80
    damage = Damage("flipped bit", place, bytes([text[0] ^ flip]))
    assert club.outcome(damage, tmp_path / "copy") == outcome


@pytest.mark.parametrize("kind", ["zeroed page", "stale page"])
def test_a_change_to_a_league_that_was_in_no_backup_and_is_lost_is_named(club, tmp_path, kind):
    [(page,)] = sql(club.folder, "SELECT rootpage FROM sqlite_master WHERE name = 'league_games'")
    damage = next(each for each in club.damages(kind, 999) if each.offset == (page - 1) * PAGE)
    assert club.outcome(damage, tmp_path / "copy") == NAMED


def test_tonights_games_outlive_a_page_that_is_zeroed_under_the_running_app(club, tmp_path):
    folder = shutil.copytree(club.folder, tmp_path / "copy")
    app = Start(folder)
    zero_page(folder, database_bytes(folder).index(b'{"type": "bet"') // PAGE + 1)
    sql(folder, "DELETE FROM checks")  # Any write from outside empties SQLite's cache of pages.
    tonight = app.banker.host(boxing_day())
    assert tonight in archive.read_backup(app.backups.back_up().read_bytes()).codes()
    assert "The last backup had to leave out game" in app.news and "start the app" in app.news
    app.games.close()

    app = Start(folder)
    assert "Could not" not in app.restore()
    assert set(app.banker.codes()) == {tonight, *club.truth.codes()}


@pytest.mark.parametrize("how", SPOILT_MOVES)
def test_a_bad_move_costs_one_game_which_is_named_and_then_repaired(app, folder, how):
    spoilt, other = app.banker.host(boxing_day()), app.banker.host(boxing_day("Dev"))
    whole = contents.from_database(app.games)
    back_up_in(1, app)
    spoil_move(folder, spoilt, SPOILT_MOVES[how])
    app = Start(folder)
    assert f"Boxing Day ({spoilt}) is damaged, and a backup has a good copy." in app.news
    assert archive.read_backup(app.banker.get("/backup.zip").data).codes() == {other}
    assert f"Repaired Boxing Day ({spoilt})." in app.restore()
    assert (contents.from_database(app.games), app.news) == (whole, "")


def test_after_a_loss_a_bad_game_comes_from_an_older_backup_and_the_rest_from_the_newest(
    app, folder
):
    club = Club(app.banker)
    spoilt = club.play(boxing_day())
    back_up_in(1, app)
    spoil_move(folder, spoilt)
    club.play(swept("Dev", "Bob", "Cai"))
    club.rename("Cai", "Kai")
    before = club.state
    back_up_in(2, app)
    app = lose_the_database(app, folder)
    assert "Added 2 games and 1 league." in app.restore()
    assert Club(app.banker, code=club.code).state == before


def test_a_game_that_an_earlier_release_backed_up_unplayable_gives_way_or_is_named(app, folder):
    in_both = app.banker.host(boxing_day())
    back_up_in(1, app)
    only_spoilt, _ = app.banker.host(boxing_day("Dev")), app.banker.host(boxing_day("Eve"))
    backup = contents.from_database(app.games)
    for record, _ in backup.games[:2]:
        record.moves.reverse()
    back_up_in(2, app).write_bytes(archive.write_backup(backup))
    app = lose_the_database(app, folder)
    told = app.restore()
    assert f"Added 2 games. Could not find a good copy of Boxing Day ({only_spoilt})." in told
    assert app.banker.chips(in_both)["Ann"] == 14


@pytest.mark.parametrize(("seq", "version"), [(1, 7), (7, 5)], ids=["in the copy", "after it"])
def test_a_repaired_game_keeps_its_later_moves_or_says_that_it_could_not(app, folder, seq, version):
    code = app.banker.host(CardGame(title="Boxing Day").round("Ann"))
    back_up_in(1, app)
    for player in (2, 1):
        app.banker.tap(code, {"type": "bet", "player": player, "horse": "QD"})
    revision = app.games.find(code).revision
    spoil_move(folder, code, seq=seq)
    app.backups.refresh()
    is_named = f"Could not find the last moves of Boxing Day ({code})." in app.restore()
    assert (app.banker.state(code)["version"], is_named) == (version, version == 5)
    assert app.games.find(code).revision > revision


def test_a_bad_game_with_no_good_copy_can_be_removed_or_repaired_from_a_file(app, folder):
    code = app.banker.host(boxing_day())
    app.banker.host(swept("Dev", "Eve", "Fay"))
    on_a_stick = app.banker.get("/backup.zip").data
    spoil_move(folder, code)
    sql(folder, "UPDATE games SET summary = '{'")
    app = Start(folder)
    assert f"({code}) is damaged, and no backup here has a good copy" in app.news
    assert "Dev" in text_of(app.banker.get("/"))
    assert f"Game {code} is damaged" in text_of(app.banker.get(f"/bank/{code}"))
    for undo in ("", "?undo"):
        app.banker.post(f"/backups/damaged/{code}/remove{undo}")
        app.backups.refresh()
        assert ("is damaged" in app.news) == bool(undo)
    assert str(importing.import_file(app.games, on_a_stick)).startswith("Repaired Boxing Day")
    assert app.banker.chips(code)["Ann"] == 14


@pytest.mark.parametrize(
    "change", ["games SET date = '2026-19-01'", "leagues SET rank_by = 'wint'"]
)
def test_damage_outside_a_log_asks_for_a_restart_which_mends_it(app, folder, change):
    club = Club(app.banker)
    club.play(boxing_day())
    before = club.state
    back_up_in(1, app)
    sql(folder, f"UPDATE {change}")
    app.backups.refresh()
    assert "start the app afresh" in text_of(app.banker.get("/"))
    app.games.close()
    app = Start(folder)
    app.restore()
    assert Club(app.banker, code=club.code).state == before


def test_a_backup_that_is_cut_in_half_is_named_with_or_without_an_older_one(app, folder):
    app.banker.host(boxing_day())
    older = back_up_in(1, app)
    app.banker.host(boxing_day("Dev"))
    newest = back_up_in(2, app)
    newest.write_bytes(newest.read_bytes()[:400])
    hidden = older.rename(folder / "hidden")
    app = lose_the_database(app, folder)
    assert app.news == f"Could not read {newest.name}."
    hidden.rename(older)
    assert f"Added 1 game. Could not read {newest.name}." in Start(folder).restore()


def test_a_game_played_on_in_two_ways_comes_back_in_one_tap_and_counts_once(app, folder):
    code = app.banker.host(CardGame())
    unplayed = app.banker.get("/backup.zip").data
    for month, horse in ((1, "AH"), (2, "KC")):
        importing.import_file(app.games, unplayed)
        app.banker.tap(code, {"type": "bet", "player": 1, "horse": horse})
        back_up_in(month, app)
        app = lose_the_database(app, folder)
    assert "Added 2 games. “Removed” has 1 of those games." in app.restore()
    assert app.banker.state(code)["horses"]["KC"] == 1


def test_every_payment_and_undoing_comes_back_whichever_backup_has_it(app, folder):
    code = app.banker.host(won_by("Ann", "Ann", "Bob", "Cai", "Dev"))
    Tonight(app.banker, code).press("Paid: Bob")
    bob_paid = app.banker.get("/backup.zip").data
    Tonight(app.banker, code).press("Undo: Bob").press("Paid: Cai")
    back_up_in(1, app)
    app = lose_the_database(app, folder)
    importing.import_file(app.games, bob_paid)
    back_up_in(2, app)
    Tonight(app.banker, code).press("Paid: Dev")
    app.games.close()
    [(index,)] = sql(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'ix_games_date'")
    zero_page(folder, index)
    app = Start(folder)
    app.restore()
    assert Tonight(app.banker, code).left == ["Bob pays Ann 20p"]


def test_a_summary_that_disagrees_with_its_log_is_rebuilt(app, folder):
    app.banker.host(boxing_day())
    app.backups.refresh()
    sql(folder, "UPDATE games SET summary = replace(summary, 'Boxing', 'Bowing')")
    assert [each.summary.title for each in Start(folder).games.listings()] == ["Boxing Day"]


@pytest.mark.parametrize("left", [None, b""], ids=["deleted", "emptied"])
def test_a_wal_that_has_lost_its_database_is_set_aside(app, folder, tmp_path, left):
    app.banker.host(boxing_day())
    back_up_in(1, app)
    killed = shutil.copytree(folder, tmp_path / "killed")
    wal = (killed / "newmarket.db-wal").read_bytes()
    (killed / FILE_NAME).unlink()
    if left is not None:
        (killed / FILE_NAME).write_bytes(left)
    assert "is damaged" in command("games", "--data-dir", killed).stderr
    assert "Added 1 game." in Start(killed).restore()
    assert [file.read_bytes() for file in killed.glob("damaged-*/*-wal")] == [wal]


def test_a_database_from_an_earlier_release_is_salvaged_too(folder):
    folder.mkdir()
    shutil.copy(RELEASED / "2" / FILE_NAME, folder)
    [(page,)] = sql(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'ix_games_started'")
    zero_page(folder, page)
    assert "Added 6 games and 1 league. “Removed” has 1" in Start(folder).restore()


def test_an_ordinary_start_reads_no_backup_and_replays_no_game(app, folder, monkeypatch):
    for month in (1, 2):
        app.banker.host(boxing_day())
        back_up_in(month, app)
    slow_work = []
    monkeypatch.setattr(archive, "read_backup", lambda *_: slow_work.append("read"))
    monkeypatch.setattr(GameLog, "replay", lambda *_: slow_work.append("replay"))
    assert (Start(folder).news, slow_work) == ("", [])
