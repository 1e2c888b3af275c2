"""The cards that can be horses. A card is its rank and its suit: ``QD``."""

from collections.abc import Sequence

RANKS = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack", "T": "Ten"}
SUITS = {"H": "hearts", "C": "clubs", "D": "diamonds", "S": "spades"}
CARDS = {rank + suit: f"{RANKS[rank]} of {SUITS[suit]}" for rank in RANKS for suit in SUITS}

USUAL_HORSES = ("AH", "KC", "QD", "JS")
FOUR_KINGS = ("KH", "KC", "KD", "KS")


def are_allowed_horses(horses: Sequence[str]) -> bool:
    """Return whether these cards may be the four horses of one game."""
    ranks = {horse[0] for horse in horses}
    suits = {horse[1] for horse in horses}
    return len(horses) == len(suits) == 4 and len(ranks) in (1, 4)


def are_of_a_kind(horses: Sequence[str]) -> bool:
    return len({horse[0] for horse in horses}) == 1


def repick(old: Sequence[str], picked: Sequence[str], of_a_kind: bool) -> tuple[str, ...]:
    """Return a valid set of horses after the user changes one card in the `old` set.

    `picked` is the set with that change. With `of_a_kind`, all four horses take the new card's
    rank. Otherwise, if another suit already has that rank, the two suits swap ranks.
    """
    new_cards = [card for card in picked if card not in old]
    if of_a_kind:
        if new_cards:
            return tuple(new_cards[-1][0] + suit for suit in SUITS)
        return tuple(old) if are_of_a_kind(old) else FOUR_KINGS
    if new_cards and are_allowed_horses(picked):
        return tuple(picked)
    rank_in = {card[1]: card[0] for card in (USUAL_HORSES if are_of_a_kind(old) else old)}
    for card in new_cards:
        rank, suit = card[0], card[1]
        for other_suit in SUITS:
            if rank_in[other_suit] == rank:
                rank_in[other_suit] = rank_in[suit]
        rank_in[suit] = rank
    return tuple(rank_in[suit] + suit for suit in SUITS)


def in_place_of(old: Sequence[str], one_a_suit: Sequence[str]) -> tuple[str, ...]:
    """Return the new horses, in the same order as the old ones that they replace.

    If both sets have the same four ranks, horses are matched by rank. Otherwise they are matched by
    suit.
    """
    old_ranks = [horse[0] for horse in old]
    old_suits = [horse[1] for horse in old]
    new_ranks = {horse[0] for horse in one_a_suit}
    if len(new_ranks) == 4 and new_ranks == set(old_ranks):
        return tuple(sorted(one_a_suit, key=lambda horse: old_ranks.index(horse[0])))
    return tuple(sorted(one_a_suit, key=lambda horse: old_suits.index(horse[1])))
