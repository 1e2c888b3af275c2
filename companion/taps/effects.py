"""What each action does to a game, once the judge has let it through."""

from companion.game.game import Game
from companion.rules import betting, counting, moves, offers, people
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
    """Return the log with the action's moves added, or the same log if they change nothing."""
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
        case "lend":
            return log.after(offers.usual_top_up(table, action.player), by)
        case "count_up":
            return _count_up(log, action, by)
        case "sit_after":
            return log.after(offers.sit_after(table, action.player, action.after), by)
        case "missed_horse":
            horse = moves.Horse(player=action.player, horse=action.horse)
            return log.after(offers.missed_horse(log, action.round, horse), by)
        case "horse":
            offers.check_can_get_a_horse(table, action.player)
            return log.after(action, by)
        case "rename" if action.name == table.player(action.player).name:
            return log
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
    """Return the log with a `count` move added and the next dealer named.

    If the move covers more rounds than the game has left, the game is lengthened to fit.
    """
    count, left = action.count, offers.rounds_left(log.table)
    if counting.changes_nothing(log.table, count):
        return log
    if left is None or count.rounds < left:
        return _with_dealer(log.after(count, by), action.dealer, by)
    # This count ends the game, and a finished game cannot take a dealer for "One more round".
    # So it is recorded in two parts, with the dealer named between them.
    first, all_rounds = min(count.rounds - 1, left), log.table.rounds_played + count.rounds
    log = log.after(count.model_copy(update={"rounds": first}), by)
    if count.rounds > left:
        log = log.after(moves.parse_move({"type": "change", "rounds": all_rounds}), by.continued)
    log = _with_dealer(log, action.dealer, by)
    return log.after(count.model_copy(update={"rounds": count.rounds - first}), by.continued)


def _with_dealer(log: GameLog, dealer: int | None, by: Origin) -> GameLog:
    change = offers.dealer_after_count(log.table, dealer)
    return log.after(change, by.continued) if change else log
