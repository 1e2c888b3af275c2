"""The forms in which a stored game is read: summed up for lists and leagues, or in full."""

import datetime as dt
from typing import NamedTuple

from pydantic import BaseModel

from companion.rules import settle
from companion.rules.feats import feats_of
from companion.rules.log import GameLog
from companion.rules.moves import Move
from companion.rules.setup import Setup
from companion.rules.standings import standings, undecided_since, winners


class Result(NamedTuple):
    """How one player did in a finished game."""

    name: str
    place: int
    net: int
    won: bool
    played: bool
    """False for somebody who was seated but never played, and so has no part in a league."""
    owed: int | None
    """The pence that they won, negative if they lost. None unless the game was for money."""
    biggest_pot: int
    backed: dict[str, int]
    """In how many rounds they backed each horse, when there was a choice."""


class Summary(BaseModel, frozen=True):
    """What lists and leagues need to know of a game, stored so that they need not replay it.

    It leaves out the chips of a game in progress, so most moves do not change it.
    """

    title: str
    players: tuple[str, ...]
    ids: tuple[int, ...]
    """Those players' ids, in the same order."""
    rounds_played: int
    rounds: int | None
    """The agreed number of rounds, or None in an elimination game."""
    currency: str
    results: tuple[Result, ...]
    """Everyone's result, best first. It is empty until the game is finished."""
    counts: bool
    """Whether leagues count the game: it is finished, and had a round won or counted up."""
    undecided_since: int | None = None
    """The number of the move that finished the game, if a face-up deal is still to come."""

    @classmethod
    def of(cls, log: GameLog) -> "Summary":
        table = log.table
        finished = table.phase == "finished"
        return cls(
            title=table.terms.title,
            players=tuple(player.name for player in table.players),
            ids=tuple(player.id for player in table.players),
            rounds_played=table.rounds_played,
            rounds=table.terms.rounds if table.terms.format == "rounds" else None,
            currency=table.terms.currency,
            results=_results(log) if finished else (),
            counts=finished and table.got_going,
            undecided_since=undecided_since(log),
        )


def _results(log: GameLog) -> tuple[Result, ...]:
    table = log.table
    feats = feats_of(log.steps())
    owed = settle.owed(table)
    winning_rows = winners(table)
    return tuple(
        Result(
            name=row.player.name,
            place=row.place,
            net=row.net,
            won=row in winning_rows,
            played=row.player.id in table.played,
            owed=owed.get(row.player.id),
            biggest_pot=feats.biggest_pots[row.player.id],
            backed=feats.backed[row.player.id],
        )
        for row in standings(table)
    )


class Listing(NamedTuple):
    """A game as lists show it: its summary, and the facts that are kept beside its log."""

    code: str
    started: dt.datetime
    removed: bool
    summary: Summary
    date: dt.date


class Record(NamedTuple):
    """A whole game, with the time of each move, as it is exported and imported."""

    code: str
    started: dt.datetime
    setup: Setup
    moves: list[tuple[dt.datetime, Move]]
    date: dt.date | None = None
    """The game's date. Without one, it is the day of `started` where the record is stored."""
