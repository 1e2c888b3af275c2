"""Recognising a past result that a league has already, whether it was pasted or played."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from datetime import date

from companion.leagues.aliases import Aliases
from companion.leagues.types import LeagueGame, PastResult
from companion.rules.names import name_key

_Outcome = tuple[date, frozenset[tuple[str, int]]]
"""A date, with each player's name and net chips. Titles are often retyped, so they are left out."""


class KnownGames:
    """Some games of a league. Each can be claimed once, since two games may end alike."""

    def __init__(self, games: Iterable[LeagueGame], *alias_sets: Aliases) -> None:
        """Names match as they are written, or through any one of the sets of aliases."""
        self._alias_sets = alias_sets
        self._claimed: set[str] = set()
        self._codes: defaultdict[_Outcome, deque[str]] = defaultdict(deque)
        for game in games:
            nets = [result.net for result in game.results.values()]
            for outcome in self._outcomes(game.code, game.date, list(game.results), nets):
                self._codes[outcome].append(game.code)

    def claim(self, result: PastResult) -> str | None:
        """Return the code of a game that ended like this, and has not been claimed before."""
        names = [score.name for score in result.scores]
        nets = [score.net for score in result.scores]
        for outcome in self._outcomes(None, result.date, names, nets):
            codes = self._codes.get(outcome)
            while codes:
                code = codes.popleft()
                if code not in self._claimed:
                    self._claimed.add(code)
                    return code
        return None

    def lacking(self, results: Iterable[PastResult]) -> list[PastResult]:
        """Return the results that are none of these games."""
        return [result for result in results if not self.claim(result)]

    def _outcomes(
        self, game: str | None, day: date, names: Sequence[str], nets: Sequence[int]
    ) -> list[_Outcome]:
        """Return a game's outcome by its players' names and, if it differs, by their members'."""
        spellings = [names]
        for aliases in self._alias_sets:
            if (members := aliases.members_in(game, names)) not in spellings:
                spellings.append(members)
        return [(day, frozenset(zip(map(name_key, each), nets, strict=True))) for each in spellings]
