"""What each action does to a game, once the judge has let it through."""

from companion.game.game import Game
from companion.rules import betting, moves, offers, people
from companion.rules.errors import Illegal, Malformed
from companion.rules.log import GameLog, Origin
from companion.taps import undoing
from companion.taps.actions import Action, CountUp, ShortCut


def apply(game: Game, action: Action, by: Origin) -> Game:
    """Return the game after this action, or raise a `Refusal` that says why it cannot be done."""
    seating = game.seating
    match action.type:
        case "invalid_form":
            raise Malformed(action.problems)
        case "no_change":
            return game
        case "free_seat":
            return game.with_seating(seating.free(game.log, action.player))
        case "let_phones_bet":
            return game.with_seating(seating._replace(open=action.allowed))
        case _:
            return game.with_log(_record(game.log, action, by))


def _record(log: GameLog, action: moves.Move | ShortCut, by: Origin) -> GameLog:
    """Return the log with the action's moves added, or the same log if it says that already."""
    table = log.table
    match action.type:
        case "undo":
            return undoing.undo(log, by)
        case "redo":
            return undoing.redo(log, by)
        case "bet" | "sit_out":
            after = log.after(action, by)
            return log if after.table == table else after
        case "clear_bet" if table.phase == "betting" and not betting.has_chosen(
            table, action.player
        ):
            return log
        case "same_again":
            return _same_again(log, by)
        case "add_chip":
            return log.after(offers.one_more_chip(table, action.player, action.horse), by)
        case "count_up":
            return _count_up(log, action, by)
        case "sit_after":
            return log.after(offers.sit_after(table, action.player, action.after), by)
        case "missed_horse":
            horse = moves.Horse(player=action.player, horse=action.horse)
            return log.after(offers.missed_horse(log, action.round, horse), by)
        case "correct":
            offers.check_corrects_something(log, action)
            return log.after(action, by)
        case _:
            people.check_new_name(table, action)
            return log.after(action, by)


def _same_again(log: GameLog, by: Origin) -> GameLog:
    if bets := offers.same_again(log.table):
        return log.after(bets, by)
    if betting.still_to_choose(log.table):
        raise Illegal("Those still to bet have no bet from last round to repeat.")
    return log


def _count_up(log: GameLog, action: CountUp, by: Origin) -> GameLog:
    log = log.after(action.count, by)
    if new_dealer := offers.dealer_after_count(log.table, action.count, action.dealer):
        return log.after(new_dealer, by.continued)
    return log
