"""The cards that can be horses. A card is its rank and its suit: ``QD``."""

from collections.abc import Sequence

RANKS = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack", "T": "Ten"}
SUITS = {"H": "hearts", "C": "clubs", "D": "diamonds", "S": "spades"}
CARDS = {rank + suit: f"{RANKS[rank]} of {SUITS[suit]}" for rank in RANKS for suit in SUITS}

USUAL_HORSES = ("AH", "KC", "QD", "JS")
FOUR_KINGS = ("KH", "KC", "KD", "KS")


def make_a_field(horses: Sequence[str]) -> bool:
    """Whether these cards may be the four horses of one game."""
    ranks = {horse[0] for horse in horses}
    suits = {horse[1] for horse in horses}
    return len(horses) == len(suits) == 4 and len(ranks) in (1, 4)


def in_place_of(old: Sequence[str], one_a_suit: Sequence[str]) -> tuple[str, ...]:
    """New horses in the order of the old: matched by rank where both have the same four."""
    ranks = sorted(horse[0] for horse in old)
    by_rank = len(set(ranks)) == 4 and ranks == sorted(horse[0] for horse in one_a_suit)
    part = 0 if by_rank else 1
    places = [horse[part] for horse in old]
    return tuple(sorted(one_a_suit, key=lambda horse: places.index(horse[part])))
