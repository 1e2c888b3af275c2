"""What lists and leagues know of a game without replaying it."""

import datetime as dt
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from pydantic import BaseModel

from companion.game.silks import Silks
from companion.rules import ending, settle
from companion.rules.fields import Currency
from companion.rules.log import GameLog
from companion.rules.standings import standings, winners
from companion.storage.dates import now


class Result(NamedTuple):
    """How one player did in a finished game."""

    name: str
    place: int
    net: int
    won: bool
    played: bool = True
    """False for somebody who was seated but never played, and so has no part in a league."""
    owed: int | None = None
    """The pence that they won, negative if they lost. None unless the game was for money."""
    biggest_pot: int = 0
    """The most that they took at once from a horse or the centre."""


class Summary(BaseModel, frozen=True):
    """The facts of a game that are stored beside its log, and rebuilt from it if they are missing.

    It leaves out the chips of a game in progress, so most moves do not change it.
    """

    title: str
    players: tuple[str, ...]
    ids: tuple[int, ...]
    """The id of each of `players`, in the same order."""
    joined: dict[int, int]
    """Maps the id of each player who joined late to the number of the move that added them."""
    gone: tuple[int, ...]
    """The ids of the players who have left."""
    rounds_played: int
    rounds: int | None
    """The agreed number of rounds, or None in an elimination game."""
    currency: Currency
    for_money: bool
    unclaimed_worth: int
    """The value in pence of a finished game's unclaimed chips. The players share this money."""
    results: tuple[Result, ...]
    """Everyone's result, best first. It is empty until the game is finished."""
    got_going: bool
    decided_from: dt.datetime | None

    @classmethod
    def of(cls, log: GameLog, time_of: ending.TimeOfMove) -> "Summary":
        table = log.table
        return cls(
            title=table.terms.title,
            players=tuple(player.name for player in table.players),
            ids=tuple(player.id for player in table.players),
            joined=log.latecomers(),
            gone=tuple(player.id for player in table.players if player.away == "gone"),
            rounds_played=table.rounds_played,
            rounds=table.terms.rounds if table.terms.format == "rounds" else None,
            currency=table.terms.currency,
            for_money=table.terms.chip_value > 0,
            unclaimed_worth=settle.unclaimed_worth(table) if settle.applies(table) else 0,
            results=_results(log) if table.phase == "finished" else (),
            got_going=table.got_going,
            decided_from=ending.decided_from(log, time_of),
        )

    @property
    def finished(self) -> bool:
        return bool(self.results)

    @property
    def decided(self) -> bool:
        return ending.is_decided(self.decided_from, now())

    @property
    def is_false_start(self) -> bool:
        """Whether the game was ended before it got going."""
        return self.finished and not self.got_going

    def matters_to_evening(self, before: "Summary") -> bool:
        """Return whether this summary differs from `before` in anything but `rounds_played`."""
        return self != before.model_copy(update={"rounds_played": self.rounds_played})


@lru_cache(maxsize=4096)
def parse_summary(stored: str) -> Summary:
    """Return the summary in this JSON. It is cached, as a league's pages read every game's."""
    return Summary.model_validate_json(stored)


def _results(log: GameLog) -> tuple[Result, ...]:
    table = log.table
    owed, first, biggest_pots = settle.owed(table), winners(table), _biggest_pots(log)
    return tuple(
        Result(
            name=row.player.name,
            place=row.place,
            net=row.net,
            won=row in first,
            played=row.player.id in table.played,
            owed=owed.get(row.player.id),
            biggest_pot=biggest_pots[row.player.id],
        )
        for row in standings(table)
    )


def _biggest_pots(log: GameLog) -> Counter[int]:
    pots: Counter[int] = Counter()
    for step in log.steps():
        for won in step.transfers:
            if won.wins_a_pot:
                pots[int(won.to)] = max(pots[int(won.to)], won.chips)
    return pots


class Listing(NamedTuple):
    """A game as lists show it: its summary, and the facts that are kept beside its log."""

    code: str
    started: dt.datetime
    date: dt.date
    summary: Summary
    removed_at: dt.datetime | None = None
    silks: Silks = Silks()
