"""The moves made after the deal: playing a round, and the face-up deal that ends a game."""

from collections.abc import Iterator

from companion.rules import betting, moves
from companion.rules.cards import CARDS
from companion.rules.chips import CENTRE, Transfer
from companion.rules.errors import Illegal
from companion.rules.table import Claim, Outcome, Player, Table


def leader(table: Table) -> Player | None:
    """Return who plays the first card: the next player in the round on the dealer's left."""
    if table.phase != "playing" or table.last_dealer is None:
        return None
    return next(p for p in table.clockwise_after(table.last_dealer) if p.id in table.bets)


def hands_dealt(table: Table) -> int:
    """Return how many hands the pack is dealt into: one for each player, and the dummy."""
    return len(table.in_round) + 1


def check_in_round(table: Table, player_id: int) -> None:
    player = table.player(player_id)
    if player_id not in table.bets:
        raise Illegal(f"{player.name} was not dealt into this round.")


def horse(table: Table, move: moves.Horse) -> Outcome:
    table.check_horse(move.horse)
    pot = table.chips[move.horse]
    if table.phase == "finished":
        table.present_player(move.player)
        if not pot:
            raise Illegal(f"There are no chips left on the {CARDS[move.horse]}.")
        if table.closed:
            raise Illegal("The chips on the horses have been left unclaimed.")
    else:
        check_in_round(table, move.player)
        if claim := table.claims.get(move.horse):
            name = table.player(claim.player).name
            raise Illegal(f"{name} has already played the {CARDS[move.horse]} in this round.")
    claimed = table._replace(claims={**table.claims, move.horse: Claim(move.player, pot)})
    return Outcome(claimed, (Transfer(move.horse, move.player, pot, "horse"),) if pot else ())


def went_out(table: Table, move: moves.WentOut) -> Outcome:
    check_in_round(table, move.player)
    pot = table.chips[CENTRE]
    winnings = [Transfer(CENTRE, move.player, pot, "centre")] if pot else []
    after = after_rounds(table)._replace(got_going=True)
    return Outcome(after, (*winnings, *_card_payments(table, move)))


def abandon(table: Table) -> Outcome:
    return Outcome(after_rounds(table))


def _card_payments(table: Table, move: moves.WentOut) -> Iterator[Transfer]:
    if not table.terms.per_card:
        if move.cards_left is not None:
            raise Illegal("Nobody pays for the cards left in this game.")
        return
    counts = move.cards_left or {}
    losers = [player for player in table.in_round if player.id != move.player]
    if uncounted := [loser.name for loser in losers if str(loser.id) not in counts]:
        raise Illegal(f"Everyone’s cards left are needed. Still to count: {', '.join(uncounted)}.")
    if len(counts) > len(losers):
        raise Illegal("Only the other players in the round have cards left to count.")
    for loser in losers:
        due = counts[str(loser.id)] * table.terms.per_card
        if chips := min(due, table.chips[loser.id]):
            yield Transfer(loser.id, move.player, chips, "cards")


def close(table: Table) -> Outcome:
    if table.phase != "finished":
        raise Illegal("The game is not over yet.")
    if table.final:
        raise Illegal("The result is final already.")
    return Outcome(table._replace(closed=True))


def after_rounds(table: Table, count: int = 1) -> Table:
    """Return the table after `count` more rounds have ended, including any now being played."""
    terms, played = table.terms, table.rounds_played + count
    if table.phase == "playing":
        due = {player: betting.stake_due(table, player) for player in table.bets}
        table = table._replace(last_bets=table.bets, last_stakes_due=due)
    rises = 0
    if every := terms.ante_rises_every:
        rises = played // every - table.rounds_played // every
    finished = terms.format == "rounds" and played == terms.rounds
    cleared = table.cleared("finished" if finished else "betting")
    return cleared._replace(rounds_played=played, ante=table.ante + rises)
