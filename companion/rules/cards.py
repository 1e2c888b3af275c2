"""The cards that can be horses. A card is its rank and its suit: ``QD``."""

from collections.abc import Sequence

RANKS = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}
SUITS = {"H": "hearts", "C": "clubs", "D": "diamonds", "S": "spades"}
CARDS = {rank + suit: f"{RANKS[rank]} of {SUITS[suit]}" for rank in RANKS for suit in SUITS}

USUAL_HORSES = ("AH", "KC", "QD", "JS")
FOUR_KINGS = ("KH", "KC", "KD", "KS")


def make_a_field(horses: Sequence[str]) -> bool:
    """Whether these cards may be the four horses of one game."""
    ranks = {horse[0] for horse in horses}
    suits = {horse[1] for horse in horses}
    return len(horses) == len(suits) == 4 and len(ranks) in (1, 4)
