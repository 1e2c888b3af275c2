import io
import json
import re
import struct
import zipfile
from random import Random

import pytest

from companion import demo
from companion.backup import archive, contents
from companion.backup.contents import Backup, SavedGame
from companion.evening.starting import start_game
from companion.rules.errors import Refusal
from companion.storage.errors import StorageError
from companion.storage.record import read_record
from companion.web.common.services import Services
from tests.support.apps import app_in
from tests.support.card_game import CardGame
from tests.support.club import Club
from tests.support.visitor import Visitor, text_of


def bring_in(banker, file):
    """What the banker is told."""
    reply = banker.post("/import", record=(io.BytesIO(file), "backup.zip"))
    return text_of(banker.get(reply.location) if reply.status_code == 303 else reply)


def backup_of(banker):
    return banker.get("/backup.zip").data


def files_in(file):
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def league_of(banker, *games):
    club = Club(banker)
    banker.post(f"{club.path}/games", game=list(games))
    return club.code


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup of two games in a league."""
    elsewhere = Visitor(app_in(tmp_path_factory.mktemp("saved") / "data")).sign_in()
    league_of(
        elsewhere, *(elsewhere.host(CardGame(rounds=1).round(name)) for name in ("Ann", "Bob"))
    )
    return backup_of(elsewhere)


def test_a_backup_gives_the_same_games_leagues_and_links_on_another_laptop(banker, elsewhere):
    there = Services.of(elsewhere.app)
    demo.stock(there.games, there.leagues)
    earlier = there.games.find(elsewhere.codes()[-1])
    successor = start_game(there.games, earlier.log.setup, follows=earlier)
    reply = elsewhere.get("/backup.zip")
    assert re.search(r"Newmarket-backup-[\d-]{10}\.zip", reply.headers["Content-Disposition"])
    assert not [file for file in files_in(reply.data).values() if elsewhere.key.encode() in file]

    added = f"Added {len(elsewhere.codes())} games, 1 league and 57 past results."
    assert f"{added} “Removed” has 1 of those games." in bring_in(banker, reply.data)
    [league] = [f"/leagues/{each.code}" for each in there.leagues.all()]
    members = set(re.findall(rf'"({league}/members/\w+)"', elsewhere.get(league).text))
    records = [f"/watch/{code}/record.json" for code in elsewhere.codes()]
    assert len(members) > 5
    for path in ("/", "/removed", "/league.csv", league, f"/api{league}", *members, *records):
        assert text_of(banker.get(path)) == text_of(elsewhere.get(path)), path
    assert successor.code in banker.get(f"/watch/{earlier.code}").text
    assert "here already" in bring_in(banker, reply.data)
    assert backup_of(banker) == reply.data


def test_the_longer_log_is_kept_and_new_games_join_their_league(banker, elsewhere, night):
    code = elsewhere.host(night.round("Ann"))
    league = league_of(elsewhere, code)
    older = backup_of(elsewhere)
    bring_in(banker, older)
    assert banker.state(code)["phase"] == "betting"

    elsewhere.api(f"/{code}/moves", {"type": "end"})
    later = elsewhere.host(CardGame("Dev", "Eve", "Fay"))
    elsewhere.post(f"/leagues/{league}/games", game=later)
    told = bring_in(banker, backup_of(elsewhere))
    assert "Added 1 game. Brought 1 game up to date." in told
    banker.post(f"/games/{later}/remove")
    for file in (older, backup_of(elsewhere)):
        assert "Nothing was added" in bring_in(banker, file)
    assert banker.state(code) == elsewhere.state(code)
    assert later not in banker.get("/").text
    banker.post(f"/games/{later}/restore")
    assert later in banker.get("/").text
    assert banker.get(f"/api/leagues/{league}").json == elsewhere.get(f"/api/leagues/{league}").json


def test_two_tables_that_began_alike_in_the_same_second_stay_two(banker, elsewhere, night):
    record = elsewhere.get(f"/watch/{elsewhere.host(night.round('Ann'))}/record.json").json
    shorter = record | {"code": "SH0RT1", "moves": record["moves"][:2]}
    both = Backup(
        [
            SavedGame.from_record(read_record(json.dumps(each).encode()))
            for each in (record, shorter)
        ]
    )
    bring_in(banker, json.dumps(shorter).encode())
    assert "Added 1 game." in bring_in(banker, archive.write_backup(both))
    assert [banker.state(code)["version"] for code in ("SH0RT1", record["code"])] == [2, 5]


def test_a_game_whose_code_another_has_here_gets_a_new_one(banker, saved, night):
    bring_in(banker, saved)
    record = banker.get(f"/watch/{banker.codes()[0]}/record.json").json
    other = json.dumps(record | {"started": "2020-01-01T12:00:00Z"}).encode()
    assert "Added 1 game." in bring_in(banker, other)
    assert len(set(banker.codes())) == 3


def test_after_a_restore_in_mid_game_undo_and_the_phones_work_as_before(banker, elsewhere, night):
    def bet(laptop, player):
        phone = Visitor(laptop.app)
        phone.get(f"/watch/{code}?me={player}")
        action = json.dumps({"type": "bet", "player": player, "horse": "QD"})
        return phone.post(f"/watch/{code}", tap_action=action, **phone.looking_at(code))

    code = elsewhere.host(night)
    elsewhere.send(code, "/phones/bets", open="yes")
    for horse in ("AH", "KC"):
        elsewhere.tap(code, {"type": "bet", "player": 1, "horse": horse})
    bet(elsewhere, 2)
    elsewhere.tap(code, {"type": "undo"})
    bring_in(banker, backup_of(elsewhere))
    for laptop in (banker, elsewhere):
        assert bet(laptop, 3).status_code == 303
        laptop.tap(code, {"type": "undo"})
    assert banker.state(code)["horses"] == {"AH": 0, "KC": 0, "QD": 2, "JS": 0}
    assert banker.state(code) == elsewhere.state(code)
    ours, theirs = (files_in(backup_of(laptop))["backup.json"] for laptop in (banker, elsewhere))
    assert ours == theirs


def test_a_backup_is_of_one_moment_though_the_games_go_on(banker, night, monkeypatch):
    codes = [banker.host(night) for _ in range(2)]
    read = contents.GameReader.read

    def a_tap_lands_meanwhile(*arguments):
        monkeypatch.undo()
        games = Services.of(banker.app).games
        games.update(codes[1], lambda game: (game.with_log(night.move("end").log), None))
        return read(*arguments)

    monkeypatch.setattr(contents.GameReader, "read", a_tap_lands_meanwhile)
    assert [each.record.moves for each in archive.read_backup(backup_of(banker)).games] == [[], []]
    assert banker.state(codes[1])["version"] == 1


def test_a_disk_that_fills_half_way_leaves_nothing(banker, saved, monkeypatch):
    def full(*_, **__):
        raise StorageError("The disk is full.")

    monkeypatch.setattr("companion.leagues.rows.insert_league", full)
    assert "disk is full" in bring_in(banker, saved)
    assert banker.codes() == []


def under(folder, files):
    return {f"{folder}{name}": content for name, content in files.items()}


ZIPPED_AGAIN = {
    "by the Finder": lambda files: {
        "Zoë’s backup/": b"",
        **under("Zoë’s backup/", files | {".DS_Store": b"\0\0\0\1Bud1"}),
        "__MACOSX/Zoë’s backup/._backup.json": b"\0\5\x16\7",
    },
    "by Explorer": lambda files: under("backup (1)/backup/", files | {"desktop.ini": b"[.Shell]"}),
    "by PowerShell": lambda files: {
        name.replace("/", "\\"): content for name, content in under("backup/", files).items()
    },
    "after Notepad": lambda files: {
        name: content.decode().replace("\n", "\r\n").encode("utf-8-sig")
        for name, content in files.items()
    },
}


@pytest.mark.parametrize("how", ZIPPED_AGAIN)
def test_a_backup_that_was_unzipped_and_zipped_again_is_the_same(banker, saved, how):
    bring_in(banker, zipped(ZIPPED_AGAIN[how](files_in(saved))))
    assert files_in(backup_of(banker)) == files_in(saved)


def with_last_game(change):
    def spoil(file):
        *others, (name, content) = files_in(file).items()
        changed = change(content)
        return zipped(dict(others) | ({name: changed} if changed else {}))

    return spoil


def with_contents(**parts):
    def spoil(file):
        files = files_in(file)
        contents = json.loads(files["backup.json"]) | parts
        return zipped(files | {"backup.json": json.dumps(contents)})

    return spoil


def first_listed(file):
    return json.loads(files_in(file)["backup.json"])["games"][0]


def with_first_listed(**fields):
    return lambda file: with_contents(games=[first_listed(file) | fields])(file)


def with_index_entry(offset, layout, value):
    def spoil(file):
        spoilt = bytearray(file)
        struct.pack_into(layout, spoilt, file.rindex(b"PK\1\2") + offset, value)
        return spoilt

    return spoil


SPOILT = {
    "cut short": lambda file: file[:-30],
    "or damaged": with_index_entry(24, "<I", 10),
    "is not a backup": lambda _: zipped({"xl/workbook.xml": ""}),
    "zip its folder again": lambda file: files_in(file)["backup.json"],
    "more than one backup": lambda file: zipped(files_in(file) | under("old/", files_in(file))),
    "has a password": with_index_entry(8, "<H", 1),
    "unusual way": lambda file: zipped(files_in(file), zipfile.ZIP_BZIP2),
    "more than 2 GiB": with_index_entry(24, "<I", 3 * 1024**3),
    "newer Newmarket": with_contents(version=5, unheard_of=1),
    "A league in the backup is not right": with_contents(leagues=[{"code": "short"}]),
    "field 'code' is not right": with_contents(games=[{"code": "\ud800"}]),
    "gives a phone a move": with_first_listed(by_phone=[99]),
    "follows itself": lambda file: with_first_listed(successor=first_listed(file)["code"])(file),
    "or result twice": lambda file: with_contents(games=[first_listed(file)] * 2)(file),
    ".json is missing": with_last_game(lambda _: None),
    "cannot be read. The record is cut short": with_last_game(lambda record: record[:-20]),
    "holds another game": with_last_game(
        lambda record: re.sub(rb'"\w{6}",', b'"7QK2MD",', record, count=1)
    ),
    "Move 4 is not allowed": with_last_game(lambda record: record.replace(b'"deal"', b'"redo"')),
}


def test_a_bad_backup_is_refused_with_its_cause_and_nothing_is_stored(banker, saved):
    for cause, spoil in SPOILT.items():
        assert cause in bring_in(banker, spoil(saved))
    assert (banker.codes(), Services.of(banker.app).leagues.all()) == ([], [])


def test_a_backup_with_any_byte_changed_is_refused_or_reads_the_same(saved):
    whole, luck = archive.read_backup(saved), Random(1)
    for place in range(len(saved)):
        spoilt = bytearray(saved)
        spoilt[place] ^= luck.randrange(1, 256)
        try:
            read = archive.read_backup(bytes(spoilt))
        except Refusal:
            continue
        assert read == whole
