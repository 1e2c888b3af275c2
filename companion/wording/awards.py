"""The words of each award: its title, and the fact that earned it."""

from collections.abc import Collection
from typing import NamedTuple

from companion.rules.cards import CARDS, RANKS
from companion.wording.words import counted


class Award(NamedTuple):
    title: str
    fact: str


def horse_name(horse: str, all_horses: Collection[str]) -> str:
    """Return "the Queen", or "the Queen of diamonds" if the game has had another queen."""
    rank = horse[0]
    same_rank = [other for other in all_horses if other[0] == rank]
    return f"the {CARDS[horse]}" if len(same_rank) > 1 else f"the {RANKS[rank]}"


def joint(award: Award) -> Award:
    """Return the award for a player whose figure somebody else has equalled."""
    return award._replace(title=f"Joint {award.title.lower()}")


def biggest_pot(chips: int, source: str, round_number: int | None) -> Award:
    return Award("Biggest pot", _pot(chips, source, round_number))


def most_rounds_won(rounds: int) -> Award:
    return Award("Most rounds won", f"Went out {_times(rounds)}")


def best_comeback(lost: int, won: int) -> Award:
    return Award("Best comeback", f"Lost {lost:,}, then won {won:,}")


def most_horses(horses: int) -> Award:
    return Award("Most horses won", f"Collected from a horse {_times(horses)}")


def first_horse_home(horse: str, round_number: int) -> Award:
    return Award("First horse home", f"Played {horse} in round {round_number:,}")


def strongest_finish(chips: int, rounds: int) -> Award:
    return Award("Strongest finish", f"Up {chips:,} in the last {rounds} rounds")


def fastest_start(chips: int, rounds: int) -> Award:
    return Award("Fastest start", f"Up {chips:,} in the first {rounds} rounds")


def hottest_streak(rounds: int) -> Award:
    return Award("Hottest streak", f"Up in {rounds:,} rounds running")


def best_round(chips: int, round_number: int) -> Award:
    return Award("Best round", f"Up {chips:,} in round {round_number:,}")


# The rest claim nothing about the other players, so several players may have the same one.


def nice_win(chips: int, source: str, round_number: int | None) -> Award:
    return Award("A nice win", _pot(chips, source, round_number))


def safe_hands(round_number: int) -> Award:
    return Award("Safe hands", f"Dealt the cards in round {round_number:,}")


def good_sport(rounds: int) -> Award:
    return Award("Good sport", f"Played in {counted(rounds, 'round')}")


def good_company(players: int) -> Award:
    return Award("Good company", f"One of the {players} who played")


def _pot(chips: int, source: str, round_number: int | None) -> str:
    when = f"round {round_number:,}" if round_number else "the face-up deal"
    return f"{chips:,} from {source}, in {when}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
