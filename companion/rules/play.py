"""Playing one move on a table. Every play goes through here, whether it is made or only tried."""

from typing import assert_never

from companion.rules import betting, changes, counting, hand, moves, people
from companion.rules.chips import transfer
from companion.rules.errors import Illegal
from companion.rules.table import Outcome, Table


def play(table: Table, move: moves.Play, again: bool = False) -> Outcome:
    """Return the next table and the chips that moved, or raise an `Illegal` that says why not.

    `again` is true when a correction is replaying the move.
    """
    table, transfers = _outcome(table, move, again)
    if transfers:
        table = table._replace(chips=transfer(table.chips, transfers))
    if table.phase == "betting" and table.terms.format == "elimination":
        table = people.knock_out(table)
    return Outcome(table, transfers)


def objection(table: Table, move: moves.Play) -> str | None:
    """Return why this play would be refused, or None if it is allowed."""
    try:
        _outcome(table, move)
    except Illegal as refusal:
        return str(refusal)
    return None


def _outcome(table: Table, move: moves.Play, again: bool = False) -> Outcome:
    match move.type:
        case "bet":
            return betting.bet(table.during("betting"), move)
        case "bets":
            return betting.bets(table.during("betting"), move)
        case "sit_out":
            return betting.sit_out(table.during("betting"), move)
        case "clear_bet":
            return betting.clear_bet(table.during("betting"), move)
        case "deal":
            return betting.deal(table.during("betting"), again)
        case "end":
            return betting.end(table.during("betting"))
        case "horse":
            return hand.horse(table.during("playing", "finished"), move)
        case "went_out":
            return hand.went_out(table.during("playing"), move)
        case "abandon":
            return hand.abandon(table.during("playing"))
        case "pay":
            return people.pay(table, move)
        case "top_up":
            return people.top_up(table.during("betting"), move)
        case "hand_back":
            return people.hand_back(table.during("betting"), move)
        case "join":
            return people.join(table.during("betting"), move)
        case "leave":
            return people.leave(table.during("betting"), move)
        case "come_back":
            return people.come_back(table.during("betting"), move)
        case "rename":
            return people.rename(table, move)
        case "change":
            return changes.change(table, move)
        case "count":
            return counting.count(table, move)
        case "close":
            return hand.close(table)
        case _:
            assert_never(move)
