"""The lines under the board's grid: what has just happened, and what to do next."""

from companion.game.game import Game
from companion.rules import staking
from companion.rules.table import Table
from companion.wording import commentary
from companion.wording.coaching import coaching
from companion.wording.commentary import Line
from companion.wording.results import headline
from companion.wording.sentence import joined, say
from companion.wording.words import counted, money, name_list, who


def board_news(game: Game) -> list[Line]:
    table = game.table
    if table.phase == "finished" and not game.decided:
        return _last_question(table)
    lines = latest_news(game) or _how_to_start(table)
    if phones := joined(" ", _phone_news(game)):
        lines.append(Line("", phones))
    return lines


def latest_news(game: Game, me: int | None = None) -> list[Line]:
    """Tell the latest move, if there has been one."""
    if game.log.latest and game.log.latest.move.type == "deal" and coaching(game.table).steps:
        return [coaching(game.table).steps[0]]
    what_happened = commentary.latest(game.log, me)
    return [what_happened] if what_happened else []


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
        ask = Line("Ask each player to back some horses,", " and tap once for each chip.")
    elif kind.picks:
        ask = Line(
            "Ask each player to pick a horse,", " one of the four cards, and tap it in their row."
        )
    else:
        ask = Line("Ask who is in,", " and tap their rows. A bet goes on all four horses.")
    then = f"Then tap Deal, and the board says what to do with the cards. {stack_worth(table)}"
    return [ask, Line("", then.strip())]


def _last_question(table: Table) -> list[Line]:
    ahead = headline(table, decided=False).sentence
    question = f"Who gets the {counted(table.on_horses, 'chip')} on the horses?"
    return [
        Line("", say("{}, but it is not over.", ahead)),
        Line(question, " Deal the pack face up, and tap who gets each horse’s card."),
    ]


def _phone_news(game: Game) -> list[str]:
    table, seating = game.table, game.seating
    sentences: list[str] = []
    if claimed := [table.player(player).name for player in seating.just_claimed(game.log)]:
        doing = "is betting from a phone" if len(claimed) == 1 else "are betting from phones"
        sentences.append(say("{} {}.", name_list(claimed), doing))
    for player in seating.just_freed(game.log):
        sentences.append(say("No phone holds {}’s seat now.", who(table, player)))
    return sentences + commentary.bets_lost(game.log)
