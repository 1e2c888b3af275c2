"""Merging several backups into one, so that a single import brings back all that they hold."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from companion import codes
from companion.backup.contents import Backup, LeftOut, SavedGame
from companion.backup.manifest import GameDetails, SavedLeague
from companion.rules.errors import Refusal
from companion.storage.dates import now


class Merger:
    """Collects, from one backup after another, whatever the database lacks.

    Add the newest backup first, since the first good copy of a game or a league is the one kept.
    """

    def __init__(self, database: Backup) -> None:
        self._games: dict[str, SavedGame] = {}
        self._codes_by_start: defaultdict[datetime, list[str]] = defaultdict(list)
        self._leagues = {league.code: league for league in database.leagues}
        self._left_out = {each.code: each for each in database.left_out}
        for game in database.games:
            self._keep(game)

    def add(self, backup: Backup, salvaged: bool = False) -> None:
        """Merge a backup in. `salvaged` means that it was rescued from a damaged database.

        A salvaged game whose moves conflict with a copy that is already merged is ignored.
        """
        before, in_backup = set(self._games), backup.codes()
        for each in backup.left_out:
            self._left_out.setdefault(each.code, each)
        dates = {
            game.record.date for game in backup.games if self._add_game(game, in_backup, salvaged)
        }
        # As in any import, a backup that knows more of an evening has its aliases too.
        for record, details in backup.games:
            if record.date in dates and (kept := self._games.get(record.code)):
                aliases = dict(details.aliases) | dict(kept.details.aliases)
                self._keep(kept.with_details(aliases=tuple(aliases.items())))
        # Version 1 renumbered members who share a name, so its games join no later league.
        new_games = self._games.keys() - before if backup.version > 1 else set()
        for league in backup.leagues:
            self._add_league(league, new_games)

    def merged(self) -> Backup:
        games, leagues = [*self._games.values()], [*self._leagues.values()]
        return Backup(games, leagues, left_out=[*self._left_out.values()])

    def _add_game(self, game: SavedGame, in_backup: Collection[str], salvaged: bool) -> bool:
        """Merge in one game from a backup. Return True if it was new, or had new moves."""
        record, details = game
        copies = self._copies_of(game, in_backup)
        if copies and copies[0].details != details:
            copies[0] = _with_payments_and_successor(copies[0], details)
            self._keep(copies[0])
        same = next((kept for kept in copies if record.agrees_with(kept.record)), None)
        if same and len(record.moves) <= len(same.record.moves):
            return False
        if not _can_be_played(game):
            self._left_out.setdefault(record.code, LeftOut.of(record))
            return False
        if same:
            longer = same._replace(record=same.record._replace(moves=record.moves))
            self._keep(longer.with_details(by_phone=details.by_phone, same_tap=details.same_tap))
        elif not copies:
            self._keep(game)
        elif not salvaged:
            # It was played on in two ways. As in any import, the other way is added as removed.
            code = codes.make(codes.CODE_LENGTH)
            other_way = game._replace(record=record._replace(code=code))
            self._keep(other_way.with_details(code=code, removed_at=now(), payments=()))
        return True

    def _copies_of(self, game: SavedGame, in_backup: Collection[str]) -> list[SavedGame]:
        """Return the games merged so far that are copies of `game`.

        A copy has the same code, or else the same start time and setup. The exception is another
        game of the same backup, whose codes are `in_backup`: it is a different game that started
        alike.
        """
        record = game.record
        others = (self._games[code] for code in self._codes_by_start[record.started])
        alike = [
            kept
            for kept in others
            if kept.record.code not in in_backup and kept.record.setup == record.setup
        ]
        return [self._games[record.code], *alike] if record.code in self._games else alike

    def _keep(self, game: SavedGame) -> None:
        if game.record.code not in self._games:
            self._codes_by_start[game.record.started].append(game.record.code)
        self._games[game.record.code] = game

    def _add_league(self, league: SavedLeague, new_games: Collection[str]) -> None:
        """Add a league. If an earlier backup had it, add only its missing games and results."""
        kept = self._leagues.setdefault(league.code, league)
        has = {*kept.games, *(result.code for result in kept.results)}
        games = [code for code in league.games if code in new_games and code not in has]
        results = [result for result in league.results if result.code not in has]
        gained = {*games, *(result.code for result in results)}
        aliases = [alias for alias in league.aliases if alias.game in gained]
        self._leagues[league.code] = kept.model_copy(
            update={
                "games": (*kept.games, *games),
                "results": (*kept.results, *results),
                "aliases": (*kept.aliases, *aliases),
            }
        )


def _can_be_played(game: SavedGame) -> bool:
    try:
        game.record.replay()
    except Refusal:
        return False
    return True


def _with_payments_and_successor(kept: SavedGame, other: GameDetails) -> SavedGame:
    """Return `kept`, adding any payments and "Play again" link that only `other` has."""
    payments = {payment.code: payment for payment in kept.details.payments}
    for payment in other.payments:
        ours = payments.setdefault(payment.code, payment)
        if payment.undone:
            payments[payment.code] = ours.model_copy(update={"undone": True})
    successor = kept.details.successor or other.successor
    return kept.with_details(payments=tuple(payments.values()), successor=successor)
