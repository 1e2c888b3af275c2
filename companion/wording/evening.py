"""Sentences about an evening: who is top, and who pays whom for all of its games."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from companion.game.evening import Evening
from companion.game.game import Game
from companion.rules import evening as adding_up
from companion.rules import settle
from companion.rules.evening import Person
from companion.rules.names import name_key
from companion.rules.table import Player, Table
from companion.wording import results
from companion.wording.commentary import Line
from companion.wording.results import PaymentLine, Settlement
from companion.wording.sentence import named
from companion.wording.words import counted, listed, money, name_list, up_or_down

CURRENCIES_DIFFER = "These games were in different currencies, so they are not added up."


class OwnPart(NamedTuple):
    """What one person pays and is paid."""

    payments: list[PaymentLine]
    games: str
    """The games that they cover, such as "games 1 and 2"."""
    left_early: bool


def headline(evening: Evening) -> Line:
    """Say who is top. Nobody is said to have won, since another game may follow."""
    top = [person for person in evening.people().values() if person.place == 1]
    if not top:
        return Line("", "No game has been finished yet")
    verb, games = "is" if len(top) == 1 else "are", counted(len(evening.counted), "game")
    return Line(name_list(person.name for person in top), f" {verb} top after {games}")


def score_and_detail(person: Person) -> tuple[str, str]:
    if person.place is None:
        return "Did not play", ""
    won = f"won {counted(person.games_won, 'game')}" if person.games_won else ""
    return up_or_down(person.net).capitalize(), won


def outcome(game: Game) -> Line:
    """Say who won one of the evening's games, or that it does not count yet."""
    if game.decided:
        return results.headline(game.table, decided=True)
    return Line("", "Not over, so not counted yet")


def settlements(evening: Evening) -> list[Settlement]:
    """Return who pays whom: one list for each currency, and none if no game was for money."""
    people, found = evening.people(), []
    for currency, tables, payments in _payments(evening):
        lines = [_line(people, payment, currency) for payment in payments]
        parties = {key for payment in payments for key in (payment.payer, payment.payee)}
        notes = []
        if shared := sum(map(settle.unclaimed_worth, tables.values())):
            notes.append(f"This includes a share of {money(shared, currency)} in unclaimed chips.")
        if any(people[key].left_early for key in parties):
            notes.append(results.LEAVERS)
        found.append(Settlement(f"Settle up for {_games(tables)}", lines, " ".join(notes)))
    return found


def own_part(evening: Evening, name: str) -> OwnPart | None:
    """Return this person's payments, or None if no game was for money or they were in none."""
    people, me = evening.people(), name_key(name)
    covered: list[int] = []
    lines = []
    for currency, tables, payments in _payments(evening):
        covered += tables
        mine = [payment for payment in payments if me in (payment.payer, payment.payee)]
        lines += [_line(people, payment, currency, me) for payment in mine]
    if not covered or me not in people:
        return None
    return OwnPart(lines, _games(covered), people[me].left_early)


def debts_at_the_door(evening: Evening, game: Game, player: Player) -> list[str]:
    """Return what a player who leaves now owes or is owed for the evening, in each currency."""
    this = next((n for n, each in evening.games.items() if each.code == game.code), 0)
    # A game that is no part of the evening, such as a removed one, is told alone.
    so_far = (evening.counted if this else {}) | {this: game.table}
    debts = []
    for currency, tables in adding_up.by_currency(so_far).items():
        others = [table for number, table in tables.items() if number != this]
        pence = adding_up.owed(others)[name_key(player.name)]
        if this in tables:
            pence += settle.owed_at_the_door(game.table, player)
        debt = results.debt(pence, currency)
        debts.append(f"{debt} for {_games(tables)}" if others else debt)
    return debts


def _payments(
    evening: Evening,
) -> Iterator[tuple[str, dict[int, Table], tuple[settle.Payment[str], ...]]]:
    """Yield each currency, its games by number, and the payments that clear them."""
    for currency, tables in adding_up.by_currency(evening.counted).items():
        yield currency, tables, settle.fewest_payments(adding_up.owed(list(tables.values())))


def _line(
    people: dict[str, Person], payment: settle.Payment[str], currency: str, me: str | None = None
) -> PaymentLine:
    def party(key: str) -> str | None:
        name = named(people[key].name)
        return None if key == me else results.marked_if_left(name, people[key].left_early)

    return results.payment_line(party(payment.payer), party(payment.payee), payment.pence, currency)


def _games(numbers: Collection[int]) -> str:
    """Return "game 2" or "games 1, 2 and 3"."""
    noun = "game" if len(numbers) == 1 else "games"
    return f"{noun} {listed(map(str, sorted(numbers)))}"
