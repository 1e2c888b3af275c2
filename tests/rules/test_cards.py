from itertools import permutations, product

from companion.rules.cards import (
    CARDS,
    FOUR_KINGS,
    RANKS,
    SUITS,
    USUAL_HORSES,
    are_allowed_horses,
    are_of_a_kind,
    repick,
)


def with_suits(ranks):
    return tuple(rank + suit for rank, suit in zip(ranks, SUITS, strict=True))


ALLOWED = [with_suits(ranks) for ranks in (*permutations(RANKS, 4), *(4 * r for r in RANKS))]


def test_a_picked_card_is_kept_and_the_set_stays_allowed():
    for old, card in product(ALLOWED, CARDS):
        picked = [card if horse[1] == card[1] else horse for horse in old]
        new = repick(old, picked, are_of_a_kind(old))
        assert are_allowed_horses(new) and card in new and are_of_a_kind(new) == are_of_a_kind(old)


def test_many_picks_at_once_make_an_allowed_set_too():
    for old, ranks in product((USUAL_HORSES, FOUR_KINGS), product(RANKS, repeat=4)):
        picked = with_suits(ranks)
        assert are_allowed_horses(repick(old, picked, True)) and are_allowed_horses(
            repick(old, picked, False)
        )
        if picked != old and are_allowed_horses(picked):
            assert repick(old, picked, False) == picked


def test_a_rank_that_is_taken_is_swapped():
    assert repick(USUAL_HORSES, with_suits("QKQJ"), False) == with_suits("QKAJ")


def test_four_of_a_kind_is_turned_on_and_off():
    assert repick(USUAL_HORSES, USUAL_HORSES, True) == FOUR_KINGS
    assert repick(FOUR_KINGS, FOUR_KINGS, False) == USUAL_HORSES
