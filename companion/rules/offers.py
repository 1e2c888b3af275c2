"""The banker's short cuts, such as "Same again": when each is offered, and the move it makes."""

from math import ceil

from companion.rules import betting, hand, moves, people, staking
from companion.rules.chips import CENTRE, Account
from companion.rules.correct import LaterMoveConflict, correct, past_round
from companion.rules.errors import Illegal, Refusal
from companion.rules.fields import MOST_CARDS_LEFT, MOST_ROUNDS, parse
from companion.rules.log import GameLog
from companion.rules.play import objection, play
from companion.rules.standings import finished_without
from companion.rules.table import Player, Stakes, Table


def same_again(table: Table) -> moves.Bets | None:
    """Return a move that repeats last round's bets for the players still to choose, or None.

    In a game where the stake goes on every horse, the move bets for all of those players, even if
    they had no bet last round.
    """
    if table.phase != "betting":
        return None
    bets = tuple(
        staking.written(table, player.id, stakes)
        for player in betting.still_to_choose(table)
        if (stakes := _stakes_to_repeat(table, player.id))
    )
    return moves.Bets(bets=bets) if bets else None


def _stakes_to_repeat(table: Table, player: int) -> Stakes | None:
    kind, last = staking.of(table), table.last_bets.get(player)
    if not kind.picks:
        return dict.fromkeys(table.terms.horses, 1)
    if not kind.spreads or not last:
        return last
    # The stake that is due changes as the dealer's double moves on. Anything extra is kept.
    extra = max(0, sum(last.values()) - table.last_stakes_due[player])
    return staking.scaled(last, betting.stake_due(table, player) + extra)


def one_more_chip(table: Table, player: int, horse: str) -> moves.Bet:
    """Return the player's spread bet with another chip on this horse."""
    stakes = table.during("betting").bets.get(player, {})
    if stakes and table.ante + sum(stakes.values()) >= table.chips[player]:
        raise Illegal(f"{table.player(player).name} has no more chips to place.")
    more = {"player": player, "stakes": {**stakes, horse: stakes.get(horse, 0) + 1}}
    return parse(moves.Bet.model_validate, more)


def can_add_a_chip(table: Table, player: int) -> bool:
    try:
        return not objection(table, one_more_chip(table, player, table.terms.horses[0]))
    except Refusal:
        return False


def make_this_the_last_round(table: Table) -> moves.Change | None:
    """Return the move that makes this round the last, or None if that does not apply."""
    if table.phase == "finished" or table.terms.format != "rounds" or table.is_last_round:
        return None
    return moves.Change(rounds=table.round)


def could_deal(table: Table) -> list[Player]:
    """Return the players whom the banker could choose as the dealer now."""
    able = betting.able_to_play(table) if table.phase == "betting" else []
    return [player for player in able if player.id not in table.sitting_out]


def dealer_after_count(table: Table, dealer: int | None) -> moves.Change | None:
    """Return the move that makes this player the dealer, or None if no move is needed."""
    if could_deal(table) and dealer not in (None, betting.dealer(table)):
        return moves.Change(dealer=dealer)
    return None


def rounds_left(table: Table) -> int | None:
    """Return how many rounds are still to be finished, or None if there is no set number."""
    is_set = table.terms.format == "rounds" and table.phase != "finished"
    return table.terms.rounds - table.rounds_played if is_set else None


def stopping_ends_the_game(table: Table) -> bool:
    return table.phase == "playing" and play(table, moves.Abandon()).table.phase == "finished"


def one_more_round(table: Table) -> moves.Change | None:
    """Return the move that reopens a finished game for one more round, or None if none can."""
    if table.phase != "finished" or table.round > MOST_ROUNDS:
        return None
    move = moves.Change(rounds=table.round)
    return None if objection(table, move) else move


def usual_top_up(table: Table, player_id: int) -> moves.TopUp:
    return moves.TopUp(player=player_id, chips=table.terms.starting_chips)


def usual_hand_back(log: GameLog, player_id: int) -> moves.HandBack | None:
    """Return the move that hands back a player's latest loan, or None if they have no loan.

    If they owe fewer chips than that loan, the move hands back only what they owe.
    """
    extra = people.topped_up_by(log.table, log.table.player(player_id))
    if not extra:
        return None
    rises = (
        step.after.player(player_id).bought - step.before.player(player_id).bought
        for step in log.steps()
    )
    latest = next(rise for rise in rises if rise > 0)
    return moves.HandBack(player=player_id, chips=min(latest, extra))


def sit_after(table: Table, mover: int, neighbour: int) -> moves.Change:
    """Return the move that reseats `mover` on the left of `neighbour`."""
    player = table.player(mover)
    if table.player(neighbour) == player:
        raise Illegal(f"Choose somebody else for {player.name} to sit after.", "after")
    seats = [other.id for other in table.players if other != player]
    seats.insert(seats.index(neighbour) + 1, mover)
    return moves.Change(seats=tuple(seats))


def too_few_to_play(table: Table) -> bool:
    return table.phase == "betting" and len(betting.able_to_play(table)) < 2


def can_go_out(table: Table, player_id: int) -> bool:
    """Return whether this player could go out now: a hand is in play and they were dealt in.

    Unlike `play`, this does not need to know how many cards the others have left.
    """
    try:
        hand.check_in_round(table.during("playing"), player_id)
    except Illegal:
        return False
    return True


def check_can_get_a_horse(table: Table, player_id: int) -> None:
    """Raise `Illegal` if this is the face-up deal and the player never played in the game.

    `play` does not check this, so that old games that broke this rule can still be opened.
    """
    player = table.player(player_id)
    if finished_without(table, player):
        raise Illegal(f"{player.name} did not play, so has no part in the face-up deal.")


def largest_hand(table: Table) -> int:
    """Return the most cards that a player could be dealt, supposing that there is no dummy."""
    return min(MOST_CARDS_LEFT, ceil(52 / max(len(table.bets), 1)))


def objection_to_joining(table: Table) -> str | None:
    """Return why nobody can join now, or None if somebody can."""
    try:
        people.check_can_join(table.during("betting"))
    except Illegal as refusal:
        return str(refusal)
    return None


def objection_to_paying(table: Table, player_id: int) -> str | None:
    return objection(table, moves.Pay(player=player_id, to=CENTRE, chips=1))


def objection_to_leaving(table: Table, player_id: int) -> str | None:
    """Return why this player cannot leave, or None if they can.

    While a hand is being played, the answer is for when the hand is over.
    """
    between_hands = table.cleared("betting") if table.phase == "playing" else table
    return objection(between_hands, moves.Leave(player=player_id))


def can_have_missed_a_horse(table: Table) -> bool:
    return table.phase != "playing" and table.can_correct(table.rounds_played)


def missed_horse(log: GameLog, number: int, missed: moves.Horse) -> moves.Correct:
    """Return the correction that records a horse that was played in a past round but missed."""
    past = past_round(log.last_step, number)
    hand.horse(past.table, missed)  # Only to refuse a horse that could not have been played.
    horses = {**past.statement.horses, missed.horse: missed.player}
    return past.statement.model_copy(update={"horses": horses})


def check_corrects_something(log: GameLog, move: moves.Correct) -> None:
    if move == past_round(log.last_step, move.round).statement:
        raise Illegal(
            f"Round {move.round:,} says just that already, so there is nothing to correct."
        )


def chips_a_correction_would_move(log: GameLog, refused: moves.Correct) -> dict[Account, int]:
    """Return each account's gain or loss in chips, had a refused correction been allowed.

    This covers only the corrected round, and not later rounds. The result is empty if the corrected
    round itself cannot be replayed.
    """
    # Play again only to the end of that round, since it was a later move that refused it.
    old = next(step for step in log.steps() if step.ends_round and step.round == refused.round)
    try:
        new = correct(old, refused, log.version + 1)[-1]
    except LaterMoveConflict:
        return {}
    was, would_be = old.after.chips, new.after.chips
    return {each: would_be[each] - was[each] for each in was if would_be[each] != was[each]}


def with_horses_unclaimed(log: GameLog) -> GameLog:
    """Return the log with the face-up deal skipped, so the horses' chips stay unclaimed.

    The log is unchanged if the game is not finished, or is already final.
    """
    return log if objection(log.table, moves.Close()) else log.after(moves.Close())


def play_again(log: GameLog) -> dict[str, object]:
    """Return the setup for the next game, with the next dealer and everyone who has not gone home.

    The setup may have too few players to be valid. The number of rounds and the ante return to
    their starting values, since "One more round" and a raised ante are meant only for the end of a
    game.
    """
    table = log.table
    staying = table.seated
    dealers = [staying.index(p) + 1 for p in betting.turn_to_deal(table) if p in staying]
    return dict(table.terms) | {
        "players": [player.name for player in staying],
        "first_dealer": dealers[0] if dealers else 1,
        "rounds": log.setup.rounds,
        "ante": log.setup.ante,
    }
