"""The one door through which every play goes, whether it is made or only tried."""

from collections.abc import Callable
from typing import Any

from companion.rules import betting, changes, hand, moves, people
from companion.rules.chips import transfer
from companion.rules.errors import Illegal
from companion.rules.table import Outcome, Phase, Table

_BETTING: tuple[Phase, ...] = ("betting",)
_PLAYING: tuple[Phase, ...] = ("playing",)
_ANY: tuple[Phase, ...] = ("betting", "playing", "finished")

_PLAYS: dict[str, tuple[tuple[Phase, ...], Callable[[Table, Any], Outcome]]] = {
    "bet": (_BETTING, betting.bet),
    "bets": (_BETTING, betting.bets),
    "sit_out": (_BETTING, betting.sit_out),
    "deal": (_BETTING, betting.deal),
    "end": (_BETTING, betting.end),
    "horse": (("playing", "finished"), hand.horse),
    "went_out": (_PLAYING, hand.went_out),
    "abandon": (_PLAYING, hand.abandon),
    "pay": (_ANY, people.pay),
    "top_up": (_BETTING, people.top_up),
    "join": (_BETTING, people.join),
    "leave": (_BETTING, people.leave),
    "come_back": (_BETTING, people.come_back),
    "rename": (_ANY, people.rename),
    "change": (_ANY, changes.change),
}

_WRONG_TIME: dict[Phase, str] = {
    "betting": "The cards have not been dealt yet.",
    "playing": "That must wait until this hand is over.",
    "finished": "The game is over.",
}


def check_phase(table: Table, kind: str) -> None:
    if table.phase not in _PLAYS[kind][0]:
        raise Illegal(_WRONG_TIME[table.phase])


def play(table: Table, move: moves.Play) -> Outcome:
    """The next table and the chips that moved, or an `Illegal` that says why not."""
    check_phase(table, move.type)
    table, transfers = _PLAYS[move.type][1](table, move)
    if transfers:
        table = table._replace(chips=transfer(table.chips, transfers))
    if table.phase == "betting" and table.terms.format == "elimination":
        table = people.knock_out(table)
    return Outcome(table, transfers)


def objection(table: Table, move: moves.Play) -> str | None:
    """Why this play would be refused, or None if it is allowed."""
    try:
        play(table, move)
    except Illegal as refusal:
        return str(refusal)
    return None
