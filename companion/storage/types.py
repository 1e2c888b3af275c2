"""The forms in which a stored game is read: summed up for lists and leagues, or in full."""

from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel

from companion.rules.feats import Feats, feats_of
from companion.rules.log import GameLog
from companion.rules.moves import Move
from companion.rules.setup import Setup
from companion.rules.standings import Standing, standings, undecided_since
from companion.taps.game import Game as Game


class Result(NamedTuple):
    """How one player did in a finished game."""

    name: str
    net: int
    won: bool
    player: int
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
    joined: dict[int, int]
    """By id, where in the log each latecomer joined."""
    rounds_played: int
    rounds: int | None
    """None in elimination."""
    results: tuple[Result, ...]
    """Best first; empty until the game is finished."""
    counts: bool
    """Whether leagues count it: it is finished, and was no false start."""
    undecided_since: int | None = None
    """The move that finished it, while a face-up deal could still change the results."""

    @classmethod
    def of(cls, log: GameLog) -> "Summary":
        table = log.table
        finished = table.phase == "finished"
        feats = feats_of(log.steps() if finished else ())
        return cls(
            title=table.terms.title,
            players=tuple(player.name for player in table.players),
            ids=tuple(player.id for player in table.players),
            joined={each.id: seq for each in table.players if (seq := log.joined(each.id))},
            rounds_played=table.rounds_played,
            rounds=table.terms.rounds if table.terms.format == "rounds" else None,
            results=tuple(_result(row, feats) for row in (standings(table) if finished else ())),
            counts=feats.got_going,
            undecided_since=undecided_since(log),
        )


def _result(row: Standing, feats: Feats) -> Result:
    player = row.player
    pot, backed = feats.biggest_pots[player.id], feats.backed[player.id]
    return Result(player.name, row.net, row.place == 1, player.id, pot, backed)


class Listing(NamedTuple):
    code: str
    started: datetime
    removed: bool
    summary: Summary


class Record(NamedTuple):
    """A whole game, with the time of each move, as it is exported and imported."""

    code: str
    started: datetime
    setup: Setup
    moves: list[tuple[datetime, Move]]
