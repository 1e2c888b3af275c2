"""Reading backups up to version 3, which stored a single game's aliases in a league."""

from collections import defaultdict
from collections.abc import Sequence

from companion.backup.contents import SavedGame
from companion.backup.manifest import SavedLeague


def with_aliases_in_games(
    games: Sequence[SavedGame], leagues: Sequence[SavedLeague]
) -> tuple[list[SavedGame], list[SavedLeague]]:
    """Return the games and leagues, with single-game aliases moved from the leagues to the games.

    A game in a league takes its aliases from that league. A game in no league takes them from the
    last league that has aliases for it.
    """
    codes = {game.record.code for game in games}
    aliases: dict[str, list[tuple[str, str]]] = {}
    for league in leagues:
        aliases |= _by_game(league)
    for league in leagues:
        in_this_league = _by_game(league)
        aliases |= {code: in_this_league[code] for code in league.games}
    new_games = [
        game.with_details(aliases=tuple(aliases.get(game.record.code, []))) for game in games
    ]
    return new_games, [_without_aliases_of(codes, league) for league in leagues]


def _by_game(league: SavedLeague) -> defaultdict[str, list[tuple[str, str]]]:
    found = defaultdict(list)
    for alias in league.aliases:
        found[alias.game].append((alias.name, alias.member))
    return found


def _without_aliases_of(games: set[str], league: SavedLeague) -> SavedLeague:
    kept = tuple(alias for alias in league.aliases if alias.game not in games)
    return league.model_copy(update={"aliases": kept})
