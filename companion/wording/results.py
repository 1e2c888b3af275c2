"""Sentences about how a game stands or ended: who wins, who pays whom, and the highlights."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.rules import people, settle
from companion.rules.standings import (
    Standing,
    anyone_topped_up,
    did_not_play,
    leaders,
    never_got_going,
    unclaimed,
)
from companion.rules.steps import Step
from companion.rules.table import Table
from companion.wording.words import counted, listed, money, up_or_down, who

NO_PAYMENTS = "Nobody owes anything."


class Headline(NamedTuple):
    """A sentence in two parts, so that a screen can pick out the names."""

    names: str
    rest: str

    def __str__(self) -> str:
        return self.names + self.rest


class PaymentLine(NamedTuple):
    payment: settle.Payment
    sentence: str
    """Such as "Bob pays Ann"."""
    amount: str


def headline(table: Table, decided: bool) -> Headline:
    """Say who wins or, until that is decided, who is ahead."""
    if never_got_going(table):
        return Headline("", "No winner: the game never got going")
    first = leaders(table)
    if not decided and len(first) == len(table.players):
        return Headline("", "Everyone is level")
    if len(first) == 1:
        verb = "wins" if decided else "is ahead"
    else:
        verb = "win" if decided else "are ahead"
    names = listed(row.player.name for row in first)
    return Headline(names, f" {verb}{_winning_score(table, first)}")


def _winning_score(table: Table, first: list[Standing]) -> str:
    leader = first[0]
    if anyone_topped_up(table):
        if leader.net == 0:
            return ", level"
        return f", {abs(leader.net):,} {'up' if leader.net > 0 else 'down'}"
    if leader.player.away and table.terms.format == "elimination":
        # Everyone has dropped out, so the places go by who lasted longest and not by chips.
        return ""
    chips = counted(leader.chips, "chip")
    return f" with {chips}" if len(first) == 1 else f" with {chips} each"


def score_and_detail(table: Table, row: Standing) -> tuple[str, str]:
    """Return the figure that decides a player's place, and a lesser one to go beside it."""
    chips, net = counted(row.chips, "chip"), up_or_down(row.net)
    if did_not_play(table, row):
        return "Did not play", ""
    if row.player.away and table.terms.format == "elimination":
        return f"Lasted {counted(row.player.dropped_after, 'round')}", net
    if anyone_topped_up(table):
        return net.capitalize(), chips + bought_note(table, row)
    return chips, net


def bought_note(table: Table, row: Standing) -> str:
    """Return ", bought 20" for a player who has topped up, and nothing for any other."""
    topped_up = people.topped_up_by(table, row.player)
    return f", bought {row.player.bought:,}" if topped_up else ""


def settle_heading(table: Table, decided: bool) -> str:
    rate = f"at {money(table.terms.chip_value, table.terms.currency)} a chip"
    return f"Settle up {rate}" if decided else f"If the horses go unclaimed, {rate}"


def payment_lines(table: Table) -> list[PaymentLine]:
    return [
        PaymentLine(
            payment,
            f"{who(table, payment.payer)} pays {who(table, payment.payee)}",
            money(payment.pence, table.terms.currency),
        )
        for payment in settle.payments(table)
    ]


def own_payments(table: Table, me: int) -> list[PaymentLine]:
    """Return the payments that this player makes or receives, addressed to them."""
    lines = []
    for line in payment_lines(table):
        payer, payee, _ = line.payment
        if payer == me:
            lines.append(line._replace(sentence=f"You pay {who(table, payee)}"))
        elif payee == me:
            lines.append(line._replace(sentence=f"{who(table, payer)} pays you"))
    return lines


def rounds_played(table: Table) -> str:
    """Say how many rounds have been played: "10 rounds", or "4 rounds so far"."""
    rounds = counted(table.rounds_played, "round")
    return rounds if table.phase == "finished" else f"{rounds} so far"


def biggest_pot(table: Table, steps: Sequence[Step]) -> str:
    """Say who took the most from one horse or from the centre, or nothing if nobody took any."""
    pots = [
        (transfer, step) for step in steps for transfer in step.transfers if transfer.wins_a_pot
    ]
    if not pots:
        return ""
    pot, step = max(pots, key=lambda pair: pair[0].chips)
    takers = dict.fromkeys(each.to for each, _ in pots if each.chips == pot.chips)
    if len(takers) > 1:
        return f"{listed(who(table, taker) for taker in takers)}, with {pot.chips:,} each"
    when = "the face-up deal" if step.before.phase == "finished" else f"round {step.round:,}"
    return f"{who(table, pot.to)} took {pot.chips:,} from {who(table, pot.source)} in {when}"


def most_of(table: Table, tally: Counter[int]) -> str:
    """Say who has the highest count in a tally by player id, or nothing if all are level."""
    most = max(tally.values(), default=0)
    names = [player.name for player in table.players if tally[player.id] == most]
    if len(names) == len(table.players):
        return ""
    if len(names) == 1:
        return f"{listed(names)}, with {most:,}"
    return f"{listed(names)}, with {most:,} each"


def unknown_rounds_note(rounds: int) -> str:
    """Say that this many rounds were played without the app, or nothing if none was."""
    if rounds == 0:
        return ""
    if rounds == 1:
        return "1 round was played without the app, so who won what in it is unknown."
    return f"{rounds:,} rounds were played without the app, so who won what in them is unknown."


def unclaimed_note(table: Table) -> str:
    """Say what becomes of the chips left on the table at the end, or nothing if there are none."""
    chips = unclaimed(table)
    if not chips:
        return ""
    went_unclaimed = f"{counted(chips, 'chip')} went unclaimed"
    if not settle.applies(table):
        return f"{went_unclaimed}."
    value = money(chips * table.terms.chip_value, table.terms.currency)
    return f"{went_unclaimed}, so those still at the table share {value} equally."
