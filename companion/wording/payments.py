"""Sentences about an evening's money: who pays whom, and who has paid."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.evening.evening import Evening, Person
from companion.evening.payments import Bill, Debt, as_debt, bills
from companion.rules.fields import Currency
from companion.wording.sentence import named, say
from companion.wording.words import listed, money

ALL_SQUARE = "All square"
_MOST_GAMES_LISTED = 3


class PaymentLine(NamedTuple):
    sentence: str
    """Who pays whom, without the amount: "Bob pays Ann", or "Bob paid Ann" once it is paid."""
    amount: str
    debt: Debt

    def __str__(self) -> str:
        return f"{self.sentence} {self.amount}"


class Wait(NamedTuple):
    """A notice that the list of who pays whom is incomplete because of one game.

    The game either has still to end, or is damaged.
    """

    sentence: str
    game: str
    """The code of the unfinished or damaged game that the notice is about."""


class Settlement(NamedTuple):
    """Who pays whom for an evening in one currency, worded for screens, pictures and messages."""

    heading: str
    lines: list[PaymentLine]
    """A line for each debt, paid or not."""
    waits: list[Wait]
    note: str

    @property
    def left(self) -> list[PaymentLine]:
        return [line for line in self.lines if not line.debt.paid_by]

    @property
    def is_all_square(self) -> bool:
        return not self.left and not self.waits

    @property
    def remarks(self) -> list[str]:
        """The notices and the note that follow the debts in a picture or a chat message."""
        remarks = [wait.sentence for wait in self.waits]
        return [*remarks, self.note] if self.note else remarks

    def as_text(self) -> list[str]:
        lines = [f"{ALL_SQUARE}."] if self.is_all_square else map(str, self.left)
        return [f"{self.heading}:", *lines, *self.remarks]


class OwnPart(NamedTuple):
    """What one person pays or collects in one currency."""

    pence: int
    """The amount that the person has still to collect, or negative if they have still to pay."""
    currency: Currency
    games: str
    """Which games the amount covers, in words such as "For games 1 and 2"."""
    lines: list[PaymentLine]
    waits: list[Wait]

    @property
    def is_all_square(self) -> bool:
        return not self.pence and not self.waits


def settlements(evening: Evening) -> list[Settlement]:
    """Return who pays whom: one list for each currency, and none if no game was for money."""
    return [_settlement(evening, bill) for bill in bills(evening)]


def own_parts(evening: Evening, game: str, player: int | None) -> list[OwnPart]:
    """Return what this player pays or collects for the whole evening, in each currency."""
    sitting = evening.sitting(game, player) if player else None
    return [_own_part(evening, bill, sitting.person) for bill in bills(evening)] if sitting else []


def payments_of(evening: Evening, person: Person) -> list[PaymentLine]:
    """Return the payments that somebody has made or received."""
    made = (as_debt(evening, each) for _, each in evening.payments)
    return [payment_line(evening, each) for each in made if person in (each.payer, each.payee)]


def payments_stored_with(evening: Evening, game: str) -> list[PaymentLine]:
    """Return the payments that are stored with this game. They move with it if its date changes."""
    stored = (each for code, each in evening.payments if code == game)
    return [payment_line(evening, as_debt(evening, each)) for each in stored]


def payment_line(evening: Evening, debt: Debt, me: Person | None = None) -> PaymentLine:
    """Return a debt in words, such as "Bob pays Ann". The person `me` is called "you"."""
    payee = "you" if debt.payee == me else named(evening.people[debt.payee])
    if debt.payer == me:
        sentence = say("You {} {}", "paid" if debt.paid_by else "pay", payee)
    else:
        payer = named(evening.people[debt.payer])
        sentence = say("{} {} {}", payer, "paid" if debt.paid_by else "pays", payee)
    return PaymentLine(sentence, money(debt.pence, debt.currency), debt)


def balance(pence_due: int, currency: str) -> str:
    """Return "is owed 40p", "owes 20p" or "owes nothing"."""
    amount = money(abs(pence_due), currency)
    if pence_due > 0:
        return f"is owed {amount}"
    return f"owes {amount}" if pence_due else "owes nothing"


def at_the_door(name: str, due: Mapping[Currency, int]) -> list[str]:
    """Say what a person would owe or be owed if they left now, in a sentence for each currency."""
    return [
        say("{} {} for the evening.", named(name), balance(pence, currency))
        for currency, pence in due.items()
    ]


def _settlement(evening: Evening, bill: Bill) -> Settlement:
    shared = sum(evening.games[code].summary.unclaimed_worth for code in bill.games)
    note = f"This includes a share of {money(shared, bill.currency)} in unclaimed chips."
    return Settlement(
        heading=f"Settle up {_for_games(evening, bill)}".strip(),
        lines=[payment_line(evening, debt) for debt in bill.debts],
        waits=_waits(evening, bill, [*bill.waiting.values()]),
        note=note if shared else "",
    )


def _own_part(evening: Evening, bill: Bill, me: Person) -> OwnPart:
    mine = [debt for debt in bill.debts if me in (debt.payer, debt.payee)]
    pence = sum(
        debt.pence if debt.payee == me else -debt.pence for debt in mine if not debt.paid_by
    )
    lines = [payment_line(evening, debt, me) for debt in mine]
    waits = _waits(evening, bill, [bill.waiting[me]] if me in bill.waiting else [])
    return OwnPart(pence, bill.currency, _for_games(evening, bill).capitalize(), lines, waits)


def _waits(evening: Evening, bill: Bill, awaited: Sequence[str]) -> list[Wait]:
    """Return a notice for each game that leaves the bill incomplete: unfinished or damaged."""
    waits = [
        Wait(f"Game {code} is damaged, so it is not counted.", code) for code in evening.damaged
    ]
    for code, number in evening.numbers.items():
        game = evening.games[code].summary
        same_money = game.for_money and game.currency == bill.currency
        if code in awaited:
            why = "Somebody has paid for it already, so the list will come then."
        elif same_money and game.finished and not game.decided:
            why = "Its face-up deal is to come, so it is not counted yet."
        else:
            continue
        waits.append(Wait(f"Waiting for game {number} to end. {why}", code))
    return waits


def _for_games(evening: Evening, bill: Bill) -> str:
    """Return "for game 2", "for games 1, 2 and 3" or "for games 1 to 8", or "" for no games."""
    numbers = [evening.numbers[code] for code in bill.games]
    if not numbers:
        return ""
    if len(numbers) > _MOST_GAMES_LISTED and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"for games {numbers[0]} to {numbers[-1]}"
    return f"for {'game' if len(numbers) == 1 else 'games'} {listed(map(str, numbers))}"
