"""Formatting numbers, names, money and dates in everyday words."""

import datetime
from collections.abc import Iterable

from companion.rules.cards import CARDS
from companion.rules.chips import CENTRE, Account
from companion.rules.table import Table
from companion.wording.sentence import Sentence, join_texts, named, say
from companion.wording.sentence import isolated as isolated

_SUIT_SIGNS = {"H": "♥", "C": "♣", "D": "♦", "S": "♠"}
_SMALL_CHANGE = {"£": "p", "$": "¢", "€": "c"}


def suit_sign(card: str) -> str:
    # The variation selector stops phones from drawing the suit as an emoji.
    return _SUIT_SIGNS[card[1]] + "\ufe0e"


def rank_sign(card: str) -> str:
    return "10" if card[0] == "T" else card[0]


def card_sign(card: str) -> str:
    return rank_sign(card) + suit_sign(card)


def who(table: Table, account: Account) -> str:
    """Name a holder of chips within a sentence: "Ann", "the centre" or "the Queen of diamonds"."""
    if isinstance(account, int):
        return named(table.player(account).name)
    return "the centre" if account == CENTRE else f"the {CARDS[account]}"


def heading(table: Table, account: Account) -> str:
    """Name a holder of chips in a heading: "Ann", "Centre" or "Queen of diamonds"."""
    if isinstance(account, int):
        return named(table.player(account).name)
    return "Centre" if account == CENTRE else CARDS[account]


def listed(words: Iterable[str]) -> str:
    """Join one or more words as in "Ann, Bob and Cai"."""
    *most, last = (word if isinstance(word, Sentence) else isolated(word) for word in words)
    return say("{} and {}", join_texts(", ", most), last) if most else last


def name_list(names: Iterable[str]) -> str:
    """Join one or more names as `listed` does, into a `Sentence` with each marked as a name."""
    return listed(map(named, names))


def every(rounds: int) -> str:
    return "every round" if rounds == 1 else f"every {rounds} rounds"


def same_person_question(new_name: str, old_name: str) -> str:
    """Return the question to ask when a new name could be a correction or somebody else."""
    return say("Is {} the same person as {}?", named(new_name), named(old_name))


def counted(number: int, noun: str) -> str:
    """Return "1 chip" or "2 chips"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−") if number else "0"


def up_or_down(net: int) -> str:
    return f"{'up' if net > 0 else 'down'} {abs(net):,}" if net else "level"


def face_up_deal_to_come(table: Table) -> str:
    left = counted(table.on_horses, "chip")
    return f"Not over yet: a face-up deal is to come, for {left} on the horses."


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def decimal(pence: int) -> str:
    """Return pence as a plain decimal for a spreadsheet or a form, such as ``-0.40``."""
    pounds, odd = divmod(abs(pence), 100)
    return f"{'-' if pence < 0 else ''}{pounds}.{odd:02}"


def money(pence: int, currency: str) -> str:
    pounds, odd = divmod(abs(pence), 100)
    amount = f"{currency}{pounds:,}.{odd:02}" if pounds else f"{odd}{_SMALL_CHANGE[currency]}"
    return f"{'−' if pence < 0 else ''}{amount}"


def won_or_lost(pence: int, currency: str) -> str:
    """Return an amount with its sign, such as "+40p"."""
    if not pence:
        return f"{currency}0"
    return f"{'+' if pence > 0 else ''}{money(pence, currency)}"


def date(day: datetime.date) -> str:
    return f"{day.day} {day:%B %Y}"


def title(given: str, day: datetime.date) -> str:
    """Return a game's title, or its date if it has none."""
    return given or date(day)


def progress(rounds_played: int, rounds: int | None, finished: bool) -> str:
    if finished:
        return f"Finished after {counted(rounds_played, 'round')}"
    return f"Round {rounds_played + 1:,}" + (f" of {rounds:,}" if rounds else "")
