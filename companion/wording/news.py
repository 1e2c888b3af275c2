"""The lines of news on the board, the phones and the race: what has happened, or happens next."""

from typing import NamedTuple

from companion.game.game import Game
from companion.rules import staking
from companion.rules.log import GameLog
from companion.rules.table import Table
from companion.wording import commentary
from companion.wording.commentary import Line
from companion.wording.sentence import join_texts, say
from companion.wording.words import counted, money, name_list, who


class Moment(NamedTuple):
    """The announcement of who has just won a round."""

    winner: int
    wins: str
    """The words that follow the winner's name, such as "wins round 3"."""
    detail: str
    """More text, such as "and takes 5 chips. Last round next!" It may be empty."""


def board_news(game: Game) -> list[Line]:
    table = game.table
    if table.phase == "finished" and not game.decided:
        return [last_deal(table)]
    lines = latest_news(game) or _how_to_start(table)
    if phones := join_texts(" ", _phone_news(game)):
        lines.append(Line("", phones))
    return lines


def latest_news(game: Game, me: int | None = None) -> list[Line]:
    """Return a list of one line about the latest move, or an empty list if there are no moves."""
    what_happened = commentary.latest(game.log, me)
    return [what_happened] if what_happened else []


def moment(log: GameLog) -> Moment | None:
    """Return the announcement of a round's winner, or None unless the latest move was going out."""
    if log.latest is None or log.latest.move.type != "went_out":
        return None
    winner, step, table = log.latest.move.player, log.latest.steps[-1], log.table
    which = "the last round" if table.phase == "finished" else f"round {step.round:,}"
    chips = sum(transfer.chips for transfer in step.transfers if transfer.to == winner)
    took = f"and takes {counted(chips, 'chip')}." if chips else ""
    to_come = "Last round next!" if table.phase == "betting" and table.is_last_round else ""
    return Moment(winner, f"wins {which}", f"{took} {to_come}".strip())


def last_deal(table: Table) -> Line:
    """Announce the face-up deal, and say how it is done."""
    return Line(
        f"One last deal, for {counted(table.on_horses, 'chip')}!",
        " Deal the pack face up. Whoever gets a horse’s card takes its chips.",
    )


def stack_worth(table: Table) -> str:
    """Say what the starting chips are worth, or nothing if the game is not for money."""
    terms = table.terms
    if not terms.chip_value:
        return ""
    worth = money(terms.starting_chips * terms.chip_value, terms.currency)
    return f"A stack of {terms.starting_chips:,} is worth {worth}."


def _how_to_start(table: Table) -> list[Line]:
    kind = staking.of(table)
    if kind.spreads:
        ask = Line("Ask each player to put chips on the horses,", " and tap once for each chip.")
    elif kind.picks:
        ask = Line(
            "Ask each player to pick a horse,", " one of the four cards, and tap it in their row."
        )
    else:
        ask = Line("Ask who is in,", " and tap their rows. A bet goes on all four horses.")
    then = f"Then tap Deal, and the board says what to do with the cards. {stack_worth(table)}"
    return [ask, Line("", then.strip())]


def _phone_news(game: Game) -> list[str]:
    table, seating = game.table, game.seating
    if not seating.seats:
        return []
    sentences: list[str] = []
    claimed = [table.player(player).name for player in seating.just_claimed(game.log)]
    if claimed and seating.open:
        doing = "is betting from a phone" if len(claimed) == 1 else "are betting from phones"
        sentences.append(say("{} {}.", name_list(claimed), doing))
    for player in seating.just_freed(game.log):
        sentences.append(say("No phone holds {}’s seat now.", who(table, player)))
    return sentences + commentary.bets_lost(game.log)
