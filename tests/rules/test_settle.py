import random
from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from companion.rules import settle
from tests.support.card_game import CardGame


def most_groups(amounts):
    """Brute force: try every group that the first amount could belong to."""
    if not amounts:
        return 0
    first, *rest = amounts
    return max(
        1 + most_groups([amount for i, amount in enumerate(rest) if i not in chosen])
        for size in range(len(rest) + 1)
        for chosen in combinations(range(len(rest)), size)
        if first + sum(rest[i] for i in chosen) == 0
    )


def left_after(due, payments):
    left = dict(due)
    for payer, payee, pence in payments:
        assert pence > 0
        left[payer] += pence
        left[payee] -= pence
    return set(left.values())


@given(st.lists(st.integers(-6, 6), max_size=8))
def test_payments_clear_exactly_and_are_as_few_as_brute_force_finds(amounts):
    due = dict(enumerate([*amounts, -sum(amounts)], 1))
    payments = settle.fewest_payments(due)
    owing = [amount for amount in due.values() if amount]
    assert left_after(due, payments) == {0}
    assert len(payments) == len(owing) - most_groups(owing)
    assert settle.fewest_payments(dict(reversed(due.items()))) == payments


def test_largest_to_largest_is_beaten():
    assert len(settle.fewest_payments({1: 4, 2: 3, 3: -3, 4: -2, 5: -2})) == 3


def test_sixteen_players_in_four_hidden_groups():
    amounts = [amount * 100**group for amount in (7, 5, -3, -9) for group in range(4)]
    due = dict(enumerate(amounts, 1))
    payments = settle.fewest_payments(due)
    assert (len(payments), left_after(due, payments)) == (12, {0})


def test_those_who_stayed_share_the_unclaimed_chips_with_odd_pence_to_the_lowest():
    night = CardGame("Ann", "Bob", "Cai", "Dev", chip_value=5).round("Ann").move("leave", "Dev")
    assert settle.owed(night.table) == {}
    assert settle.owed(night.move("end").table) == {1: 10 + 6, 2: -10 + 7, 3: -10 + 7, 4: -10}


def test_there_is_nothing_to_settle_without_a_chip_value():
    assert settle.payments(CardGame(rounds=1).round("Ann").table) == ()


def test_more_than_sixteen_people_get_a_short_list_that_clears_every_debt():
    rng = random.Random(1)
    due = {person: rng.randint(-500, 500) for person in range(39)}
    due[39] = -sum(due.values())
    payments = settle.fewest_payments(due)
    paid = Counter()
    for payer, payee, pence in payments:
        paid[payer] -= pence
        paid[payee] += pence
    assert paid == Counter(due) and len(payments) < len(due)
