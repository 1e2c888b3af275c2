"""From the first bet to the deal. A bet is only an intention until the cards go round."""

from collections.abc import Iterator

from companion.rules import moves
from companion.rules.chips import CENTRE, Balances, Transfer, transfer
from companion.rules.errors import Illegal
from companion.rules.table import Outcome, Player, Table


def able_to_play(table: Table) -> list[Player]:
    return [player for player in table.present if table.chips[player.id]]


def check_can_play(table: Table, player_id: int) -> None:
    player = table.present_player(player_id)
    if not table.chips[player_id]:
        raise Illegal(f"{player.name} has no chips to play with.")


def undecided(table: Table) -> list[Player]:
    decided = table.sitting_out.union(table.bets)
    return [player for player in able_to_play(table) if player.id not in decided]


def turn_to_deal(table: Table) -> tuple[Player, ...]:
    """Everyone, in the order in which the next deal is offered to them."""
    if table.named_dealer is not None:
        return table.clockwise_from(table.named_dealer)
    assert table.last_dealer is not None, "only a deal clears the named dealer"
    return table.clockwise_after(table.last_dealer)


def dealer(table: Table) -> int | None:
    if table.phase != "betting":
        return table.last_dealer if table.phase == "playing" else None
    willing = {player.id for player in able_to_play(table)} - table.sitting_out
    return next((player.id for player in turn_to_deal(table) if player.id in willing), None)


def costs(table: Table) -> Iterator[Transfer]:
    """What the bets will cost at the deal: the ante first, and as far as the chips go."""
    for player in table.in_round:
        yield from cost_to(table, player.id)


def cost_to(table: Table, player: int) -> Iterator[Transfer]:
    if player not in table.bets:
        return
    terms, left = table.terms, table.chips[player]
    if ante := min(table.ante, left):
        yield Transfer(player, CENTRE, ante, "ante")
        left -= ante
    due = terms.stake * 2 if terms.dealer_double and player == dealer(table) else terms.stake
    backed = table.bets[player]
    for horse in (backed,) if backed else terms.horses:
        if stake := min(due, left):
            yield Transfer(player, horse, stake, "stake")
            left -= stake


def shown(table: Table) -> Balances:
    """The chips as the table sees them, with the bets so far already pushed forward."""
    if table.phase == "betting" and table.bets:
        return transfer(table.chips, costs(table))
    return table.chips


def bet(table: Table, move: moves.Backing) -> Outcome:
    check_can_play(table, move.player)
    if table.terms.staking == "every_horse":
        if move.horse:
            raise Illegal("In this game the stake goes on every horse, so a bet names none.")
    elif move.horse:
        table.check_horse(move.horse)
    else:
        raise Illegal(f"Say which horse {table.player(move.player).name} bets on.")
    if move.player in table.sitting_out:
        table = table.without_choice(move.player)
    return Outcome(table._replace(bets={**table.bets, move.player: move.horse}))


def bets(table: Table, move: moves.Bets) -> Outcome:
    for backing in move.bets:
        table = bet(table, backing).table
    return Outcome(table)


def sit_out(table: Table, move: moves.SitOut) -> Outcome:
    check_can_play(table, move.player)
    sitting_out = table.sitting_out | {move.player}
    return Outcome(table.without_choice(move.player)._replace(sitting_out=sitting_out))


def deal(table: Table) -> Outcome:
    if waiting := undecided(table):
        names = ", ".join(player.name for player in waiting)
        raise Illegal(f"Everyone must bet or sit out before the deal. Still to choose: {names}.")
    if len(table.bets) < 2:
        raise Illegal("A round needs at least two players to bet.")
    dealt = table._replace(phase="playing", last_dealer=dealer(table), named_dealer=None)
    return Outcome(dealt, tuple(costs(table)))


def end(table: Table) -> Outcome:
    return Outcome(table.cleared("finished"))
