"""One evening: its games, the people who sat in them, and the payments that they have made."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from companion.evening.aliases import Aliases
from companion.evening.people import Roster
from companion.evening.scorecard import Scorecard
from companion.evening.standings import RankBy, Standings, standings_of
from companion.rules.fields import Currency
from companion.rules.names import alphabetical, name_key, told_apart
from companion.storage.payments import RecordedPayment, Seat
from companion.storage.summary import Listing, Result

Person = str
"""A person's id in an evening: the `name_key` of their name, once aliases have been applied."""


class Sitting(NamedTuple):
    """One person's part in one of the evening's games."""

    person: Person
    known_as: str
    """The person's name, once aliases have been applied."""
    game: Listing
    player: int
    name: str
    """What they are called in that game."""
    result: Result | None
    """How they did in the game, or None if the game does not count."""

    @property
    def joined(self) -> int:
        return self.game.summary.joined.get(self.player, 0)

    @property
    def seat(self) -> Seat:
        return Seat(game=self.game.code, player=self.player, joined=self.joined, name=self.name)


class Evening:
    """An evening's games, people and payments. It is built from summaries, and replays no game."""

    def __init__(
        self,
        games: Sequence[Listing],
        aliases: Mapping[str, Aliases],
        payments: Sequence[tuple[str, RecordedPayment]],
        rank_by: RankBy,
        damaged: Sequence[str] = (),
    ) -> None:
        """`games` includes any removed games. `aliases` is keyed by game code."""
        self.date: dt.date = games[0].date
        self.games = {game.code: game for game in games}
        """Every game by its code, oldest first, even one that is removed."""
        self.aliases = aliases
        self.payments = payments
        """Those that are not undone, oldest first, each after the code of its game."""
        self.rank_by = rank_by
        self.damaged = damaged
        """The codes of any other games of the evening, which cannot be read."""
        listed = (game for game in games if not game.removed_at and not game.summary.is_false_start)
        self.numbers = {game.code: number for number, game in enumerate(listed, 1)}
        """The number, from 1, of each game that counts or may yet."""
        self._scorecards = {game.code: Scorecard.of(game) for game in games}
        self.counted = [game for game in games if self._scorecards[game.code].counts]

    @property
    def currencies(self) -> list[Currency]:
        """Every currency that this evening's games or payments use."""
        games = [self.games[code].summary for code in self.numbers]
        played_for = [game.currency for game in games if game.for_money]
        return list(dict.fromkeys(played_for + [each.currency for _, each in self.payments]))

    def is_under_way(self, game: str) -> bool:
        """Return whether the game with this code has got going, and is yet to be decided."""
        summary = self.games[game].summary if game in self.numbers else None
        return summary is not None and summary.got_going and not summary.decided

    @cached_property
    def sittings(self) -> list[Sitting]:
        """Every seat in every game, oldest game first and then by the players' ids."""
        return [each for game in self.games.values() for each in self._read_sittings(game)]

    def sittings_of(self, person: Person) -> list[Sitting]:
        return [each for each in self.sittings if each.person == person]

    def sittings_in(self, game: str) -> list[Sitting]:
        """Return the sitting of each player in the game that has this code."""
        return [each for each in self.sittings if each.game.code == game]

    def sitting(self, game: str, player: int) -> Sitting | None:
        """Return one player's sitting in one game, given the game's code and the player's id."""
        return next((each for each in self.sittings_in(game) if each.player == player), None)

    def person_at(self, seat: Seat) -> Person:
        """Return the person in this seat. If the seat no longer exists, use `seat.name`."""
        sitting = self.sitting(seat.game, seat.player)
        return sitting.person if sitting and sitting.joined == seat.joined else name_key(seat.name)

    @cached_property
    def people(self) -> dict[Person, str]:
        """The name of each person in the evening, in alphabetical order.

        Somebody who played only in removed games is left out, unless they have paid or been paid.
        """
        seats = [seat for _, each in self.payments for seat in (each.payer, each.payee)]
        paying = {self.person_at(seat): seat.name for seat in seats}
        sittings = [s for s in self.sittings if not s.game.removed_at or s.person in paying]
        spelt = {name_key(member.name): member.name for member in self._roster.members}
        names = paying | {each.person: each.known_as for each in sittings} | spelt
        return dict(sorted(names.items(), key=lambda each: alphabetical(each[1])))

    @cached_property
    def standings(self) -> Standings:
        return standings_of(self._roster, self.rank_by)

    @cached_property
    def _roster(self) -> Roster:
        """A roster of the games that count, with aliases already applied to the players' names."""
        results: dict[str, dict[str, Result]] = {game.code: {} for game in self.counted}
        for each in self.sittings:
            if each.result and each.result.played:
                results[each.game.code][each.known_as] = each.result
        games = (
            self._scorecards[code]._replace(players=tuple(by_name), results=by_name)
            for code, by_name in results.items()
        )
        return Roster(games, Aliases())

    def _read_sittings(self, game: Listing) -> list[Sitting]:
        summary, aliases = game.summary, self.aliases[game.code]
        scorecard = self._scorecards[game.code]
        members = aliases.members_of(scorecard)
        results = {each.name: each for each in summary.results if scorecard.counts}
        sittings = []
        for player, written, name in zip(
            summary.ids, summary.players, told_apart(summary.players), strict=True
        ):
            # Somebody who never played is no member of a league, but may still be owed money.
            member = members.get(written) or aliases.members_in(game.code, [name])[0]
            spelling = aliases.spelling(member)
            known_as = spelling.member if spelling else member
            result = results.get(written)
            sittings.append(Sitting(name_key(member), known_as, game, player, name, result))
        return sorted(sittings, key=lambda each: each.player)
