"""The short cuts that the bank offers, each worked out as an ordinary move or setup."""

from itertools import product

from companion.rules import betting, hand, moves, people
from companion.rules.chips import CENTRE, Account
from companion.rules.correct import Knockon, correct, past_round
from companion.rules.errors import Illegal
from companion.rules.fields import MOST_CARDS_LEFT, MOST_ROUNDS
from companion.rules.night import Night
from companion.rules.play import objection
from companion.rules.table import Table


def same_again(table: Table) -> moves.Bets | None:
    """Last round's bet for all who are undecided; or all of them, where there is no choice."""
    if table.phase != "betting":
        return None
    bets = tuple(
        moves.Backing(player=player.id, horse=table.last_bets.get(player.id))
        for player in betting.undecided(table)
        if player.id in table.last_bets or table.terms.staking == "every_horse"
    )
    return moves.Bets(bets=bets) if bets else None


def one_more_round(table: Table) -> moves.Change | None:
    if table.phase != "finished" or table.round > MOST_ROUNDS:
        return None
    move = moves.Change(rounds=table.round)
    return None if objection(table, move) else move


def usual_top_up(table: Table, player_id: int) -> moves.TopUp:
    return moves.TopUp(player=player_id, chips=table.terms.starting_chips)


def sit_after(table: Table, mover: int, neighbour: int) -> moves.Change:
    """The change of seats that puts one player on another's left."""
    player = table.player(mover)
    if table.player(neighbour) == player:
        raise Illegal(f"Choose somebody else for {player.name} to sit after.", "after")
    seats = [other.id for other in table.players if other != player]
    seats.insert(seats.index(neighbour) + 1, mover)
    return moves.Change(seats=tuple(seats))


def too_few_to_play(table: Table) -> bool:
    return table.phase == "betting" and len(betting.able_to_play(table)) < 2


def can_go_out(table: Table, player_id: int) -> bool:
    """Whether `went_out` is open to this player, before any cards have been counted."""
    try:
        hand.check_in_round(table.during("playing"), player_id)
    except Illegal:
        return False
    return True


def largest_hand(table: Table) -> int:
    """The most cards worth offering as a count: a share of the pack, even with no dummy."""
    return min(MOST_CARDS_LEFT, -(-52 // max(len(table.bets), 1)))


def objection_to_joining(table: Table) -> str | None:
    """Why nobody could join now, whatever their name."""
    try:
        people.check_can_join(table.during("betting"))
    except Illegal as refusal:
        return str(refusal)
    return None


def objection_to_paying(table: Table, player_id: int) -> str | None:
    return objection(table, moves.Pay(player=player_id, to=CENTRE, chips=1))


def objection_to_leaving(table: Table, player_id: int) -> str | None:
    """Why this player could not leave, even if the hand in play were stopped first."""
    between_hands = table.cleared("betting") if table.phase == "playing" else table
    return objection(between_hands, moves.Leave(player=player_id))


def can_have_missed_a_horse(table: Table) -> bool:
    return table.phase != "playing" and table.rounds_played > 0


def missed_horse(night: Night, number: int, missed: moves.Horse) -> moves.Correct:
    """The correction that adds one horse to a round."""
    past = past_round(night.head, number)
    hand.horse(past.table, missed)
    horses = {**past.statement.horses, missed.horse: missed.player}
    return past.statement.model_copy(update={"horses": horses})


def new_correction(night: Night, move: moves.Correct) -> moves.Correct:
    """The correction, unless the round says just that already."""
    if move == past_round(night.head, move.round).statement:
        raise Illegal(
            f"Round {move.round:,} says just that already, so there is nothing to correct."
        )
    return move


def amends(night: Night, refused: moves.Correct) -> list[moves.Pay]:
    """Payments with the effect that a refused correction would have had on its own round.

    Only players can pay, so chips that should have come off a horse are left out.
    """
    old = next(step for step in night.steps() if step.ends_round and step.round == refused.round)
    try:
        new = correct(old, refused, night.version + 1)[-1]
    except Knockon:
        return []
    now = dict(zip(old.after.terms.horses, night.table.terms.horses, strict=True))
    accounts: list[Account] = [*(player.id for player in old.after.players), CENTRE, *now]
    due = {account: new.after.chips[account] - old.after.chips[account] for account in accounts}
    payments = []
    for payer, payee in product(old.after.players, accounts):
        if (chips := min(-due[payer.id], due[payee])) > 0:
            payments.append(moves.Pay(player=payer.id, to=now.get(str(payee), payee), chips=chips))
            due[payer.id] += chips
            due[payee] -= chips
    return payments


def play_again(night: Night) -> dict[str, object]:
    """A setup for those still at the table, with the next dealer. It may be short of players.

    The rounds and the ante go back to where they began, since "One more round" and a raised
    ante belong to the end of a game.
    """
    table = night.table
    staying = table.seated
    dealers = [staying.index(p) + 1 for p in betting.turn_to_deal(table) if p in staying]
    return dict(table.terms) | {
        "players": [player.name for player in staying],
        "first_dealer": dealers[0] if dealers else 1,
        "rounds": night.setup.rounds,
        "ante": night.setup.ante,
    }
