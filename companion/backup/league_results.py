"""Adding a backup's past results to a league that may have some of them already."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from sqlalchemy import Connection

from companion.leagues import rows
from companion.leagues.aliases import Aliases
from companion.leagues.known_games import KnownGames
from companion.leagues.types import League, LeagueGame, PastResult, StoredResult


@dataclass
class MergedResults:
    codes_here: dict[str, str] = field(default_factory=dict)
    """Each result's code here, under its code in the backup."""
    added: list[StoredResult] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)
    """The codes here of those that count on both sides."""
    removed_only_here: int = 0
    removed_only_there: int = 0


def merge_results(
    connection: Connection, league: League, saved: Iterable[StoredResult], their_aliases: Aliases
) -> MergedResults:
    """Add the results that the league lacks. None is removed or brought back."""
    merged = MergedResults()
    theirs = {stored.code: stored for stored in saved}
    if not theirs:
        return merged
    ours = {stored.code: stored for stored in rows.past_results(connection, league)}
    on_both_sides = {
        code
        for code, stored in theirs.items()
        if code in ours and not stored.removed and not ours[code].removed
    }
    # The same rows may have been pasted on each side, or removed and pasted again, and so have
    # two codes. Those are matched by what they say.
    unmatched = [stored for code, stored in ours.items() if code not in on_both_sides]
    known = _known_games(connection, league, unmatched, their_aliases)
    for code, stored in theirs.items():
        if code in on_both_sides or stored.removed:
            merged.codes_here[code] = code
        else:
            merged.codes_here[code] = known.claim(stored.result) or code

    counted_there = {merged.codes_here[code] for code in theirs if not theirs[code].removed}
    for code, stored in theirs.items():
        code_here = merged.codes_here[code]
        here = ours.get(code_here)
        if here is None and code_here == code:
            merged.added.append(stored)
        elif here and here.removed:
            if not stored.removed:
                merged.removed_only_here += 1
        elif code_here not in counted_there:
            merged.removed_only_there += 1
        else:
            merged.shared.append(code_here)
    rows.insert_results(connection, league, merged.added)
    return merged


def counted_twice(
    connection: Connection,
    league: League,
    their_games: Collection[str],
    their_results: Collection[str],
) -> list[PastResult]:
    """Return the results that were pasted here, and that the backup has as played games."""
    played = [game for game in rows.played_games(connection, league) if game.code in their_games]
    known = KnownGames(played, Aliases(rows.aliases(connection, league)))
    return [
        stored.result
        for stored in rows.past_results(connection, league)
        if not stored.removed and stored.code not in their_results and known.claim(stored.result)
    ]


def _known_games(
    connection: Connection, league: League, past: list[StoredResult], their_aliases: Aliases
) -> KnownGames:
    """Return the played games and these results. A removed result is the last to be claimed."""
    games = rows.played_games(connection, league)
    games += [LeagueGame.past(stored) for stored in sorted(past, key=lambda each: each.removed)]
    return KnownGames(games, Aliases(rows.aliases(connection, league)), their_aliases)
