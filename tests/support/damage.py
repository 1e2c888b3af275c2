"""A club's data folder, damaged in one place at a time, and what a start and one tap make of it."""

import io
import shutil
import sqlite3
from contextlib import closing, redirect_stdout
from datetime import timedelta
from random import Random
from typing import NamedTuple

from companion import codes, demo
from companion.backup import contents
from companion.rules.setup import parse_setup
from companion.server.serving import open_app
from companion.web.common.services import Services
from tests.support.apps import app_in
from tests.support.club import Club, swept
from tests.support.tonight import Tonight
from tests.support.visitor import Visitor, text_of

PAGE = 4096
KINDS = ("zeroed page", "stale page", "flipped bit")
UNHARMED = "nothing to restore"
RESTORED = "all back in one tap"
NAMED = "something that was in no backup is lost, and named"
UNSEEN = "a change that is legal, and so unseen"


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / "newmarket.db")) as connection, connection:
        return connection.execute(statement, values).fetchall()


def database_bytes(folder):
    sql(folder, "PRAGMA wal_checkpoint(TRUNCATE)")
    return (folder / "newmarket.db").read_bytes()


class Start:
    """The app, started on a folder as the server starts it, with its first backup and search."""

    def __init__(self, folder):
        with redirect_stdout(io.StringIO()):
            app = open_app(lambda _: app_in(folder), {"DATA_DIR": folder})
        self.games, self.backups = Services.of(app).games, Services.of(app).backups
        self.backups.refresh()
        self.banker = Visitor(app).sign_in()

    @property
    def news(self):
        return text_of(self.banker.get("/backups/news"))

    def restore(self):
        """Tap "Restore", which must not be offered again, and return the list of games."""
        assert "Restore" in self.news
        assert self.banker.post("/backups/restore").status_code == 303
        self.backups.refresh()
        assert self.backups.offer is None
        return text_of(self.banker.get("/"))


class Damage(NamedTuple):
    kind: str
    offset: int
    content: bytes


class ClubFolder:
    """Weeks of league games with three backups, and then two games that are in none."""

    def __init__(self, folder, weeks):
        self.folder, self._luck = folder, Random(weeks)
        start = Start(folder)
        club, self._earlier = Club(start.banker), []
        club.paste("Date,Ann,Bob\n2024-03-04,3,-3\n2024-03-11,-1,1")
        for third in range(1, 4):
            for _ in range(weeks // 3):
                code = self._play(start.games, club)
            Tonight(start.banker, code).press("Paid")
            club.rename("Cai", f"Kai {third}")
            file = start.backups.back_up()
            file.rename(file.with_name(f"newmarket-2026-0{third}-01-120000.zip"))
            self._earlier.append(database_bytes(folder))
        self.in_no_backup = [self._play(start.games, club) for _ in range(2)]
        self.truth, self._table = contents.from_database(start.games), club.state
        self.database = database_bytes(folder)
        start.games.close()

    def _play(self, games, club):
        """Store a game in two halves, so that there is an earlier copy of its pages."""
        setup = parse_setup(
            {"players": ["Ann", "Bob", "Cai", "Dev"], "starting_chips": 50, "chip_value": 5}
        )
        club.next_week += timedelta(weeks=1)
        code = "".join(self._luck.choices(codes.ALPHABET, k=codes.CODE_LENGTH))
        record = demo.made_up(setup, club.next_week, self._luck)._replace(code=code)
        games.add(record._replace(moves=record.moves[:20]))
        self._earlier.append(database_bytes(self.folder))
        later = [move for _, move in record.moves[20:]]
        games.update(code, lambda game: (game.with_log(game.log.replay(later)), None))
        club.api("PUT", f"/{club.code}/games/{code}")
        return code

    def damages(self, kind, most):
        """Different pieces of damage of one kind, chosen by luck that is always the same."""
        luck, now = Random(kind), self.database
        if kind == "flipped bit":
            bits = (divmod(bit, 8) for bit in luck.sample(range(8 * len(now)), most))
            return [Damage(kind, at, bytes([now[at] ^ 1 << bit])) for at, bit in bits]
        copies = self._earlier if kind == "stale page" else [bytes(len(now))]
        pages = {
            Damage(kind, at, copy[at : at + PAGE])
            for copy in copies
            for at in range(0, len(copy), PAGE)
            if copy[at : at + PAGE] != now[at : at + PAGE]
        }
        return luck.sample(sorted(pages), min(most, len(pages)))

    def outcome(self, damage, copy):
        """Start on a damaged copy, tap "Restore" if it is offered, and say how things stand."""
        shutil.copytree(self.folder, copy, ignore=shutil.ignore_patterns("newmarket.db*"))
        spoilt = bytearray(self.database)
        spoilt[damage.offset : damage.offset + len(damage.content)] = damage.content
        (copy / "newmarket.db").write_bytes(spoilt)
        start = Start(copy)
        try:
            return self._judge(start, damage)
        finally:
            start.games.close()

    def _judge(self, start, damage):
        offered, set_aside = start.backups.offer is not None, start.backups.set_aside
        told = start.restore() if offered else start.news
        assert start.banker.get("/").status_code == 200 and not start.backups.failure
        assert not start.backups.restart_advice
        after = contents.from_database(start.games)
        found = {game.record.code: game for game in after.games}
        outcomes = set()
        for game in self.truth.games:
            code, moves = game.record.code, game.record.moves
            if code not in found or len(found[code].record.moves) < len(moves):
                assert code in self.in_no_backup, f"{code} was in a backup, and is lost"
                is_named = code in told or "anything played since the last backup" in told
                assert is_named or found.keys() - self.truth.codes(), f"{code} is lost in silence"
                outcomes.add(NAMED if is_named else UNSEEN)
            elif found[code] != game:
                outcomes.add(UNSEEN)
        assert len(found) <= len(self.truth.games), "A game counts twice"
        [league], [was] = after.leagues, self.truth.leagues
        left_the_league = {*was.games} - {*league.games}
        if league.model_copy(update={"games": was.games}) != was:
            outcomes.add(UNSEEN)
        elif left_the_league & found.keys():
            is_named = "any change to a league" in told and left_the_league <= {*self.in_no_backup}
            outcomes.add(NAMED if is_named else UNSEEN)
        elif not outcomes and Club(start.banker, code=league.code).state != self._table:
            outcomes.add(UNSEEN)
        start.banker.host(swept("Ann", "Bob", "Cai"))
        could_be_legal = damage.kind == "flipped bit" or not set_aside
        assert UNSEEN not in outcomes or could_be_legal, "Something has changed"
        if outcomes:
            return UNSEEN if UNSEEN in outcomes else NAMED
        return RESTORED if offered else UNHARMED
