import random
from collections import Counter

from companion.rules import evening, settle
from tests.support.evening import Evening


def finished(winner, takes_the_queen):
    return Evening(rounds=1).round(winner, QD=takes_the_queen).table


def places(*tables):
    return {person.name: person.place for person in evening.people(tables).values()}


def test_people_are_ranked_by_chips_and_then_by_games_won():
    tables = [finished("Ann", "Ann"), finished("Bob", "Cai"), finished("Bob", "Cai")]
    people = evening.people(tables).values()
    assert [(person.net, person.games_won) for person in people] == [(0, 2), (0, 2), (0, 1)]
    assert places(*tables) == {"Bob": 1, "Cai": 1, "Ann": 3}
    assert places(*tables[:2]) == {"Ann": 1, "Bob": 2, "Cai": 2}


def test_somebody_who_never_played_has_no_place_however_the_others_did():
    night = Evening("Ann", "Bob", "Cai", "Dee", rounds=1).move("sit_out", "Dee")
    table = night.round("Ann").move("close").table
    assert places(table, table) == {"Ann": 1, "Bob": 2, "Cai": 2, "Dee": None}


def test_more_than_sixteen_people_get_a_short_list_that_clears_every_debt():
    rng = random.Random(1)
    due = {f"person {n}": rng.randint(-500, 500) for n in range(39)}
    due["last"] = -sum(due.values())
    payments = settle.fewest_payments(due)
    paid = Counter()
    for payer, payee, pence in payments:
        paid[payer] -= pence
        paid[payee] += pence
    assert paid == Counter(due) and len(payments) < len(due)
