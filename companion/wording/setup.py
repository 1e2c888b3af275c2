"""What the setup page says about the game that is about to be played."""

from companion.rules.ending import needs_face_up_deal
from companion.rules.log import GameLog
from companion.rules.setup import Setup
from companion.rules.standings import winners
from companion.wording.words import counted, every, listed, money

KINDS = {
    "Newmarket": "The plain game: back one horse each round.",
    "Four kings": "The plain game, with the four kings as the horses.",
    "Spread stakes": "Share four chips or more among the horses, as you like.",
    "Michigan": "No centre. Back every horse, and pay for the cards you are left with.",
}

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WHERE_THE_STAKE_GOES = {
    "one_horse": "on a horse",
    "every_horse": "on every horse",
    "spread": "or more on the horses",
}


def number(value: int) -> str:
    """Return a small number as a word, and any other in figures."""
    return _NUMBERS[value] if value < len(_NUMBERS) else f"{value:,}"


def rules_in_force(setup: Setup) -> list[str]:
    """Describe the rules about chips, in a line each: starting chips, the bet and any extras."""
    stack = f"{counted(setup.starting_chips, 'chip')} each"
    if setup.chip_value:
        stack += f", at {money(setup.chip_value, setup.currency)} a chip"
    stake = f"{setup.stake:,} {_WHERE_THE_STAKE_GOES[setup.staking]}"
    bet = f"{setup.ante:,} to the centre, {stake}" if setup.ante else stake
    extras = []
    if setup.dealer_double:
        extras.append("the dealer stakes double")
    if setup.per_card:
        extras.append(f"each card left costs {setup.per_card:,}")
    if setup.ante_rises_every:
        extras.append(f"the ante rises {every(setup.ante_rises_every)}")
    return [line.capitalize() for line in (stack, bet, "; ".join(extras)) if line]


def what_starting_settles(log: GameLog) -> str | None:
    """Warn that starting another game leaves the chips on this game's horses unclaimed.

    The warning says who would then win. Return None if no face-up deal is due, or if the game never
    got going.
    """
    table = log.table
    if not (needs_face_up_deal(table) and table.got_going):
        return None
    names = [standing.player.name for standing in winners(table)]
    chips = "it" if table.on_horses == 1 else "them"
    win = "wins" if len(names) == 1 else "win"
    return (
        f"The last game still has {counted(table.on_horses, 'chip')} on the horses. "
        f"If you start another, nobody takes {chips}, and {listed(names)} {win}."
    )
