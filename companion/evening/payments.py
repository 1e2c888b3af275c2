"""What each person owes for an evening, and the list of payments that settles up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from threading import Lock
from typing import NamedTuple

from companion.evening.evening import Evening, Person
from companion.game.game import Game
from companion.linking import group_numbers
from companion.rules import settle
from companion.rules.fields import Currency
from companion.storage.payments import RecordedPayment

# Every phone asks for a new list at the same moment. One of them searches for it, and the others
# then find it in the search's cache.
_ONE_SEARCH_AT_A_TIME = Lock()


class Debt(NamedTuple):
    """One line of an evening's list of payments, in which one person pays another."""

    payer: Person
    payee: Person
    pence: int
    currency: Currency
    paid_by: str | None = None
    """The code of the recorded payment that cleared this debt, or None if it is unpaid."""


class Bill(NamedTuple):
    """An evening's list of who pays whom, in one currency."""

    currency: Currency
    games: list[str]
    """The codes of the games that it covers."""
    debts: list[Debt]
    """Every line of the list, paid or not."""
    waiting: dict[Person, str]
    """The people who cannot settle up until a game ends, each mapped to that game's code."""


def as_debt(evening: Evening, payment: RecordedPayment) -> Debt:
    """Convert a recorded payment to a `Debt` that is marked as paid."""
    payer, payee = evening.person_at(payment.payer), evening.person_at(payment.payee)
    return Debt(payer, payee, payment.pence, payment.currency, payment.code)


def balances(evening: Evening, currency: Currency) -> Counter[Person]:
    """Return the pence due to each person from the games, less the payments made so far."""
    return _after(_owed_by_games(evening, currency), _payments(evening, currency))


def balances_at_the_door(evening: Evening, game: Game, player: int) -> dict[Currency, int]:
    """Return the pence due to a player who leaves now, by currency, including the game in play."""
    sitting = evening.sitting(game.code, player)
    if sitting is None:
        return {}
    due = {each: balances(evening, each)[sitting.person] for each in evening.currencies}
    terms = game.table.terms
    if game.code in evening.numbers and not sitting.result and terms.currency in due:
        due[terms.currency] += settle.owed_at_the_door(game.table, game.table.player(player))
    return due


def is_all_square(evening: Evening) -> bool:
    """Return whether the evening was for money, all its games count, and nobody owes anything."""
    owing = (pence for each in evening.currencies for pence in balances(evening, each).values())
    is_over = len(evening.counted) == len(evening.numbers) and not evening.damaged
    return bool(evening.currencies) and is_over and not any(owing)


def bills(evening: Evening) -> list[Bill]:
    """Return a `Bill` for each currency that has a payment or a game that counts.

    With sixteen people this can take a second, so no tap on the board may call it.
    """
    found = (_bill(evening, currency) for currency in evening.currencies)
    return [bill for bill in found if bill.games or bill.debts]


def _bill(evening: Evening, currency: Currency) -> Bill:
    owed, payments = _owed_by_games(evening, currency), _payments(evening, currency)
    games = _games_in(evening, currency)
    awaited = _awaited_games(evening, payments)
    links = [_players_of(evening, code) for code in (*games, *awaited.values())]
    group_of = group_numbers(links + [[each.payer, each.payee] for each in payments])
    groups: dict[int, list[Person]] = defaultdict(list)
    # People are taken in the order of their ids, so that one game's list is the game's own.
    for person in dict.fromkeys([*owed, *group_of]):
        if person in group_of:
            groups[group_of[person]].append(person)
    awaited_by_group = {group_of[payer]: code for payer, code in awaited.items()}
    debts = []
    for number, people in groups.items():
        made = [each for each in payments if each.payer in people]
        if number in awaited_by_group:
            debts += made
        else:
            debts += _list_for({person: owed[person] for person in people}, made, currency)
    waiting = {p: awaited_by_group[n] for p, n in group_of.items() if n in awaited_by_group}
    return Bill(currency, games, debts, waiting)


def _list_for(owed: Mapping[Person, int], made: list[Debt], currency: Currency) -> list[Debt]:
    """Return who pays whom in one group of people, including the payments already `made`.

    A payment that exactly matches a debt marks that debt as paid, and changes no other. After any
    other payment, the unpaid debts are worked out afresh.
    """
    debts = _fewest_debts(owed, currency)
    for so_far, payment in enumerate(made, 1):
        line = payment._replace(paid_by=None)
        if line in debts:
            debts[debts.index(line)] = payment
        else:
            debts = made[:so_far] + _fewest_debts(_after(owed, made[:so_far]), currency)
    return debts


def _fewest_debts(due: Mapping[Person, int], currency: Currency) -> list[Debt]:
    people = list(due)
    with _ONE_SEARCH_AT_A_TIME:
        found = settle.fewest_payments(dict(enumerate(due.values())))
    return [Debt(people[payer], people[payee], pence, currency) for payer, payee, pence in found]


def _after(owed: Mapping[Person, int], payments: Iterable[Debt]) -> Counter[Person]:
    """Return what is due to each person once these payments have been made."""
    due = Counter(owed)
    for payment in payments:
        due[payment.payer] += payment.pence
        due[payment.payee] -= payment.pence
    return due


def _games_in(evening: Evening, currency: Currency) -> list[str]:
    """Return the codes of the games that count and were played for this currency."""
    games = (game for game in evening.counted if game.summary.for_money)
    return [game.code for game in games if game.summary.currency == currency]


def _owed_by_games(evening: Evening, currency: Currency) -> Counter[Person]:
    games = _games_in(evening, currency)
    owed: Counter[Person] = Counter()
    for sitting in evening.sittings:
        if sitting.result and sitting.game.code in games:
            owed[sitting.person] += sitting.result.owed or 0
    return owed


def _payments(evening: Evening, currency: Currency) -> list[Debt]:
    """Return the payments made in this currency, except any from a person to themselves."""
    made = (as_debt(evening, each) for _, each in evening.payments if each.currency == currency)
    return [each for each in made if each.payer != each.payee]


def _players_of(evening: Evening, game: str) -> list[Person]:
    """Return the people in a game, except any who never played and have no money to settle."""
    return [
        each.person
        for each in evening.sittings_in(game)
        if not each.result or each.result.played or each.result.owed
    ]


def _awaited_games(evening: Evening, payments: Iterable[Debt]) -> dict[Person, str]:
    """Map whoever made one of these payments for a game still in play to that game's code."""
    codes = {each.paid_by for each in payments}
    awaited = {}
    for code, payment in evening.payments:
        if evening.is_under_way(code) and payment.code in codes:
            awaited[evening.person_at(payment.payer)] = code
    return awaited
