"""The leagues' part of a backup: writing it, checking it, and merging it with the leagues here.

A merge adds what is missing and takes nothing away. Wherever the two sides disagree, this side
stands and the report says so.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from companion.backup.league_format import (
    SavedAlias,
    SavedLeague,
    SavedResult,
    UpgradedLeague,
    Version1Leagues,
    Version2Leagues,
)
from companion.backup.league_matching import Matching
from companion.backup.league_results import counted_twice, merge_results
from companion.leagues import rows, wording
from companion.leagues.aliases import Aliases
from companion.leagues.members import Roster
from companion.leagues.types import Alias, League, LeagueGame
from companion.rules import fields
from companion.rules.errors import Refusal
from companion.rules.fields import LONGEST_LEAGUE_NAME
from companion.rules.names import first_free, name_key
from companion.storage.league_models import LeagueGameRow
from companion.storage.models import GameRow
from companion.storage.types import Record
from companion.wording import words
from companion.wording.words import counted, isolated

SavedLeagues = list[SavedLeague]

_ALIASES_NAMED = 3


class Report(NamedTuple):
    added: int
    """How many leagues were new here."""
    changes: list[str]
    """A sentence for each other thing that was added."""
    differences: list[str]
    """A sentence for each kind of difference that was left alone."""


def export(connection: Connection) -> list[dict[str, Any]]:
    """Return every league, ready to be written as JSON."""
    league_ids = _league_ids_by_game(connection)
    saved = [
        SavedLeague(
            code=league.code,
            name=league.name,
            games=tuple(game for game in league_ids if league_ids[game] == league.id),
            aliases=tuple(SavedAlias.of(alias) for alias in rows.aliases(connection, league)),
            results=tuple(SavedResult.of(each) for each in rows.past_results(connection, league)),
            season_starts=league.season_starts,
            rank_by=league.rank_by,
        )
        for league in rows.all_leagues(connection)
    ]
    return [league.model_dump(mode="json", exclude_defaults=True) for league in saved]


def parse(data: object, version: int, games: Iterable[tuple[Record, bool]]) -> SavedLeagues:
    """Check the leagues of a backup. `games` has its records, each with whether it is removed."""
    listed = {"leagues": data}
    leagues: SavedLeagues
    # Unknown fields are ignored, since pydantic would keep an error in memory for each.
    if version == 1:
        released = fields.parse(partial(Version1Leagues.model_validate, extra="ignore"), listed)
        games = list(games)
        leagues = [league.upgraded(games) for league in released.leagues]
    else:
        parsed = fields.parse(partial(Version2Leagues.model_validate, extra="ignore"), listed)
        leagues = parsed.leagues
    if len({league.code for league in leagues}) < len(leagues):
        raise Refusal("It lists a league twice.")
    return leagues


def merge(
    connection: Connection,
    leagues: SavedLeagues,
    codes_here: Mapping[str, str],
    added: Collection[str],
) -> Report:
    """Merge a backup's leagues, once its games have been stored.

    `codes_here` maps the backup's code for each of its games to that game's code here, and
    `added` has the backup's codes for the games that are new here.
    """
    new_games = {codes_here[code] for code in added}
    merges = [_LeagueMerge(connection, saved, codes_here, new_games) for saved in leagues]
    for each in merges:
        each.run()
    return Report(
        added=sum(each.is_new for each in merges),
        changes=[sentence for each in merges for sentence in each.changes],
        differences=[sentence for each in merges for sentence in each.differences],
    )


class _LeagueMerge:
    """The merge of one league. Games go by the codes that they have here."""

    def __init__(
        self,
        connection: Connection,
        saved: SavedLeague,
        codes_here: Mapping[str, str],
        new_games: Collection[str],
    ) -> None:
        self._connection = connection
        self._saved = saved
        self._codes_here = dict(codes_here)
        self._new_games = new_games
        self.changes: list[str] = []
        self.differences: list[str] = []
        found = [league for league in rows.all_leagues(connection) if league.code == saved.code]
        self.is_new = not found
        self._league = found[0] if found else self._create()
        self._name = isolated(self._league.name)

    def run(self) -> None:
        if not self.is_new:
            self._compare_name_and_settings()
        shared_games, entered_games = self._merge_games()
        shared_results, added_results = self._merge_results()
        shared, entered = shared_games + shared_results, entered_games + added_results
        theirs = Aliases(self._their_aliases())
        if self.is_new:
            rows.insert_aliases(self._connection, self._league, theirs)
        elif isinstance(self._saved, UpgradedLeague):
            self._match_members(self._saved, theirs, shared, entered)
        else:
            self._merge_aliases(theirs, shared, entered)
        if not self.is_new:
            self._report_doubles({*shared_games, *entered_games}, {*shared_results, *added_results})

    def _create(self) -> League:
        taken = [league.name for league in rows.all_leagues(self._connection)]
        name = first_free(self._saved.name, taken, LONGEST_LEAGUE_NAME)
        if name != self._saved.name:
            self.changes.append(
                f"Another league here is called {isolated(self._saved.name)}, so the backup’s is "
                f"now {isolated(name)}. “Manage” can rename it."
            )
        league = rows.insert_league(self._connection, self._saved.code, name)
        league = self._with_their_settings(league)
        rows.update_league(self._connection, league)
        return league

    def _with_their_settings(self, league: League) -> League:
        return league._replace(season_starts=self._saved.season_starts, rank_by=self._saved.rank_by)

    def _compare_name_and_settings(self) -> None:
        if self._league.name != self._saved.name:
            self.differences.append(
                f"{self._name} is called {isolated(self._saved.name)} in the backup, "
                "and keeps the name that it has here."
            )
        theirs = self._with_their_settings(self._league)
        if theirs != self._league:
            self.differences.append(
                f"{self._name} keeps the settings that it has here. In the backup its season "
                f"starts in {wording.MONTHS[theirs.season_starts]}, and it is ranked by "
                f"{wording.RANKINGS[theirs.rank_by]}."
            )

    def _merge_games(self) -> tuple[list[str], list[str]]:
        """Enter the games that are free. Return those that were in already, and those entered."""
        league_ids = _league_ids_by_game(self._connection)
        theirs = [self._codes_here[game] for game in self._saved.games if game in self._codes_here]
        shared, entered, taken_out, elsewhere = [], [], [], []
        for game in dict.fromkeys(theirs):
            league_id = league_ids.get(game)
            if league_id == self._league.id:
                shared.append(game)
            elif league_id is not None:
                elsewhere.append(game)
            elif game in league_ids and not self.is_new:
                taken_out.append(game)
            else:
                rows.enter(self._connection, self._league, game)
                entered.append(game)
        outside_there = set(self._codes_here.values()).difference(theirs)
        only_here = [game for game in outside_there if league_ids.get(game) == self._league.id]

        if were_here := [game for game in entered if game not in self._new_games]:
            self.changes.append(f"Put {_games(were_here)} from here in {self._name}.")
        if taken_out:
            self.differences.append(
                f"The backup’s {self._name} has {_games(taken_out)} that you took out of it here."
            )
        if elsewhere:
            self.differences.append(
                f"The backup’s {self._name} has {_games(elsewhere)} that another league has here."
            )
        if only_here:
            self.differences.append(
                f"{self._name} keeps {_games(only_here)} that the backup has outside it."
            )
        return shared, entered

    def _merge_results(self) -> tuple[list[str], list[str]]:
        """Add the past results that are missing. Return those that were here, and those added."""
        saved = (result.as_stored() for result in self._saved.results)
        aliases = Aliases(
            Alias(each.name, each.member) for each in self._saved.aliases if not each.game
        )
        merged = merge_results(self._connection, self._league, saved, aliases)
        self._codes_here |= merged.codes_here
        if gained := sum(not stored.removed for stored in merged.added):
            self.changes.append(f"{self._name} gained {counted(gained, 'past result')}.")
        if merged.removed_only_here:
            results = counted(merged.removed_only_here, "past result")
            self.differences.append(
                f"The backup’s {self._name} has {results} that you removed here."
            )
        if merged.removed_only_there:
            results = counted(merged.removed_only_there, "past result")
            self.differences.append(f"{self._name} keeps {results} that the backup has as removed.")
        return merged.shared, [stored.code for stored in merged.added]

    def _report_doubles(self, their_games: set[str], their_results: set[str]) -> None:
        if doubles := counted_twice(self._connection, self._league, their_games, their_results):
            first = words.date(min(result.date for result in doubles))
            self.differences.append(
                f"{self._name} has {counted(len(doubles), 'past result')} that the backup has as "
                f"played with the app, the first on {first}. "
                "Remove the past result, or that game counts twice."
            )

    def _their_aliases(self) -> list[Alias]:
        return [
            Alias(alias.name, alias.member, self._codes_here[alias.game] if alias.game else "")
            for alias in self._saved.aliases
            if not alias.game or alias.game in self._codes_here
        ]

    def _merge_aliases(self, theirs: Aliases, shared: list[str], entered: list[str]) -> None:
        """Add the aliases of the games that were entered, and report any others that differ."""
        ours = Aliases(rows.aliases(self._connection, self._league))
        new = set(entered)
        brought = [
            alias for alias in theirs if alias.game in new and not ours.get(alias.name, alias.game)
        ]
        rows.insert_aliases(self._connection, self._league, brought)
        ours = Aliases([*ours, *brought])
        compared = {"", *shared, *entered}
        if missing := [alias for alias in _lacking(theirs, ours) if alias.game in compared]:
            self.differences.append(
                f"The backup’s {self._name} has {_aliases(missing)}, not added here."
            )
        if extra := [alias for alias in _lacking(ours, theirs) if alias.game in compared]:
            self.differences.append(f"{self._name} keeps {_aliases(extra)}, not in the backup.")

    def _match_members(
        self, saved: UpgradedLeague, theirs: Aliases, shared: list[str], entered: list[str]
    ) -> None:
        """Do for a version 1 backup what `_merge_aliases` does for a later one."""
        players = {self._codes_here[game]: names for game, names in saved.players.items()}
        matching = Matching(players, shared, theirs, self._roster_without(set(entered)))
        brought = [alias for game in entered for alias in matching.aliases_for(game)]
        rows.insert_aliases(self._connection, self._league, brought)
        if not matching.agrees:
            self.differences.append(
                f"In the backup, some games of {self._name} count for other members. "
                "The aliases here were kept."
            )

    def _roster_without(self, codes: Collection[str]) -> Roster:
        games = rows.played_games(self._connection, self._league)
        games += map(LeagueGame.past, rows.past_results(self._connection, self._league))
        others = [game for game in games if game.code not in codes]
        return Roster(others, Aliases(rows.aliases(self._connection, self._league)))


def _league_ids_by_game(connection: Connection) -> dict[str, int | None]:
    """Return the id of each game's league under the game's code, or None if it was taken out."""
    query = select(GameRow.code, LeagueGameRow.league_id).join(LeagueGameRow).order_by(GameRow.id)
    return {row.code: row.league_id for row in connection.execute(query)}


def _lacking(aliases: Aliases, others: Aliases) -> list[Alias]:
    """Return those of `aliases` that `others` does not have."""
    lacking = []
    for alias in aliases:
        other = others.get(alias.name, alias.game)
        if not other or name_key(other.member) != name_key(alias.member):
            lacking.append(alias)
    return lacking


def _games(games: Collection[str]) -> str:
    return counted(len(games), "game")


def _aliases(aliases: list[Alias]) -> str:
    """Return words such as "2 aliases (Bobby is Bob and John is John B in one game)"."""
    named = [
        f"{isolated(alias.name)} is {isolated(alias.member)}{' in one game' if alias.game else ''}"
        for alias in aliases[:_ALIASES_NAMED]
    ]
    if more := len(aliases) - len(named):
        named.append(f"{more:,} more")
    number = "an alias" if len(aliases) == 1 else f"{len(aliases):,} aliases"
    return f"{number} ({words.listed(named)})"
