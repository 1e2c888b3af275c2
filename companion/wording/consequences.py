"""What else an action would change, for a sheet to say beforehand."""

from collections.abc import Iterator

from companion.rules import betting, moves, settle
from companion.rules.log import GameLog
from companion.rules.play import objection, play
from companion.rules.table import Player, Table
from companion.wording.words import money, who

_MOST_ROUNDS_NAMED = 3


def of_a_play(table: Table, move: moves.Play) -> str:
    return "" if objection(table, move) else " ".join(_between(table, play(table, move).table))


def of_a_correction(before: GameLog, after: GameLog) -> list[str]:
    was, now = _dealers(before), _dealers(after)
    moved = [
        f"round {number:,} by {who(after.table, now[number])}"
        for number in sorted(was)
        if now[number] != was[number]
    ]
    if len(moved) > _MOST_ROUNDS_NAMED:
        moved = [*moved[:_MOST_ROUNDS_NAMED], "and so on"]
    sentences = [f"The deal would have gone differently: {', '.join(moved)}."] if moved else []
    return [*sentences, *_between(before.table, after.table)]


def of_a_new_chip_value(table: Table) -> list[str]:
    return [
        f"{who(table, player.id)} has left, and {debt(table, player)}. A new value changes that."
        for player in table.players
        if player.away == "gone" and table.chips[player.id] != player.bought
    ]


def debt(table: Table, player: Player) -> str:
    owed = settle.owed_at_the_door(table, player)
    amount = money(abs(owed), table.terms.currency)
    return f"is owed {amount}" if owed > 0 else f"owes {amount if owed else 'nothing'}"


def _dealers(log: GameLog) -> dict[int, int]:
    deals = (step for step in log.steps() if step.move.type == "deal")
    return {step.round: step.after.last_dealer or 0 for step in deals}


def _between(before: Table, after: Table) -> Iterator[str]:
    if after.phase == "finished" and before.phase != "finished":
        yield "That ends the game."
    dealer = betting.dealer(after)
    if dealer and after.phase == "betting" and dealer != betting.dealer(before):
        yield f"{who(after, dealer)} would deal next."
    for player in before.players:
        if player.away == "gone" and (new := debt(after, player)) != debt(before, player):
            yield f"{who(after, player.id)} has left and {debt(before, player)}, but then {new}."
