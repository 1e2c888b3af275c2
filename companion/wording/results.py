"""Sentences about how a game stands or ended: who wins, and who pays whom."""

from typing import NamedTuple

from companion.game.evening import Evening
from companion.game.game import Game
from companion.rules import people, settle
from companion.rules.standings import (
    Standing,
    anyone_topped_up,
    did_not_play,
    leaders,
    never_got_going,
    standings,
    unclaimed,
)
from companion.rules.table import Table
from companion.wording.commentary import Line
from companion.wording.sentence import say
from companion.wording.words import counted, money, name_list, up_or_down, who

LEAVERS = (
    "Anyone who left may have paid, or been paid, at the door. "
    "If so, whoever they settled with takes their place here."
)


class PaymentLine(NamedTuple):
    sentence: str
    """Such as "Bob pays Ann"."""
    amount: str


class Settlement(NamedTuple):
    """Who pays whom, as every screen, text and picture gives it."""

    heading: str
    payments: list[PaymentLine]
    note: str
    """Anything else to know before paying, such as that a leaver may have paid already."""

    @property
    def lines(self) -> list[PaymentLine]:
        """The payments, or a line to say that there are none."""
        return self.payments or [PaymentLine("Nobody owes anything.", "")]

    def as_text(self) -> list[str]:
        lines = [f"{sentence} {amount}".rstrip() for sentence, amount in self.lines]
        return [f"{self.heading}:", *lines, *filter(None, [self.note])]


def headline(table: Table, decided: bool) -> Line:
    """Say who wins or, until that is decided, who is ahead."""
    if never_got_going(table):
        return Line("", "No winner: the game never got going")
    first = leaders(table)
    if not decided and len(first) == len(table.players):
        return Line("", "Everyone is level")
    if len(first) == 1:
        verb = "wins" if decided else "is ahead"
    else:
        verb = "win" if decided else "are ahead"
    names = name_list(row.player.name for row in first)
    return Line(names, f" {verb}{_winning_score(table, first)}")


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
        return net.capitalize(), chips + loan_note(table, row)
    return chips, net


def loan_note(table: Table, row: Standing) -> str:
    """Return ", borrowed 10" for a player who has topped up, and nothing for any other."""
    borrowed = people.topped_up_by(table, row.player)
    return f", borrowed {borrowed:,}" if borrowed else ""


def settlement(game: Game, evening: Evening) -> Settlement | None:
    """Return who pays whom, or None unless the game is for money and is decided."""
    table = game.table
    if not (game.decided and settle.applies(table)):
        return None
    rate = money(table.terms.chip_value, table.terms.currency)
    payments = [_payment_line(table, payment) for payment in settle.payments(table)]
    owed = settle.owed(table)
    lists_a_leaver = any(owed[player.id] for player in table.players if player.away == "gone")
    heading = "This game only," if evening.has_total else "Settle up"
    return Settlement(f"{heading} at {rate} a chip", payments, LEAVERS if lists_a_leaver else "")


def own_payments(table: Table, me: int) -> list[PaymentLine]:
    """Return the payments that this player makes or receives, addressed to them."""
    mine = [each for each in settle.payments(table) if me in (each.payer, each.payee)]
    return [_payment_line(table, payment, me) for payment in mine]


def _payment_line(table: Table, payment: settle.Payment[int], me: int | None = None) -> PaymentLine:
    def party(player: int) -> str | None:
        has_left = table.player(player).away == "gone"
        return None if player == me else marked_if_left(who(table, player), has_left)

    currency = table.terms.currency
    return payment_line(party(payment.payer), party(payment.payee), payment.pence, currency)


def payment_line(payer: str | None, payee: str | None, pence: int, currency: str) -> PaymentLine:
    """Return "Bob pays Ann" and the amount. None stands for the reader."""
    sentence = say("{} pays {}", payer, payee or "you") if payer else say("You pay {}", payee)
    return PaymentLine(sentence, money(pence, currency))


def marked_if_left(name: str, has_left: bool) -> str:
    return say("{} (left)", name) if has_left else name


def debt(pence_due: int, currency: str) -> str:
    """Return "is owed 40p", "owes 20p" or "owes nothing"."""
    amount = money(abs(pence_due), currency)
    if pence_due > 0:
        return f"is owed {amount}"
    return f"owes {amount}" if pence_due else "owes nothing"


def sums_with_shares(table: Table) -> list[PaymentLine]:
    """Return what each player is owed, as their own chips plus a share of the unclaimed ones."""
    owed, currency = settle.owed(table), table.terms.currency
    lines = []
    for row in standings(table):
        for_chips = settle.owed_at_the_door(table, row.player)
        share = owed[row.player.id] - for_chips
        plus = f"+ {money(share, currency)} share" if share else "and no share"
        sentence = say(
            "{}: {} in chips {}", who(table, row.player.id), money(for_chips, currency), plus
        )
        lines.append(PaymentLine(sentence, money(owed[row.player.id], currency)))
    return lines


def rounds_played(table: Table) -> str:
    """Say how many rounds have been played: "10 rounds", or "4 rounds so far"."""
    rounds = counted(table.rounds_played, "round")
    return rounds if table.phase == "finished" else f"{rounds} so far"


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
    value = money(settle.unclaimed_worth(table), table.terms.currency)
    return f"{went_unclaimed}, so those still at the table share {value} equally."
