"""The betting, from the first bet to the deal. No chip really moves until the deal."""

from collections.abc import Iterator

from companion.rules import moves, staking
from companion.rules.chips import CENTRE, Balances, Transfer, transfer
from companion.rules.errors import Illegal
from companion.rules.table import Outcome, Player, Stakes, Table


def able_to_play(table: Table) -> list[Player]:
    return [player for player in table.present if table.chips[player.id]]


def check_can_play(table: Table, player_id: int) -> None:
    player = table.present_player(player_id)
    if not table.chips[player_id]:
        raise Illegal(f"{player.name} has no chips to play with.")


def still_to_choose(table: Table) -> list[Player]:
    """Return the players who can play, and have neither bet nor sat out."""
    chosen = table.sitting_out.union(table.bets)
    return [player for player in able_to_play(table) if player.id not in chosen]


def turn_to_deal(table: Table) -> tuple[Player, ...]:
    """Return all the players clockwise, starting with the one whose turn it is to deal."""
    if table.named_dealer is not None:
        return table.clockwise_from(table.named_dealer)
    assert table.last_dealer is not None, "only a deal clears the named dealer"
    return table.clockwise_after(table.last_dealer)


def dealer(table: Table) -> int | None:
    """Return the id of the player who dealt this hand or would deal now, or None if nobody can."""
    if table.phase == "finished":
        return None
    if table.phase == "playing":
        return table.last_dealer
    willing = {player.id for player in able_to_play(table)} - table.sitting_out
    return next((player.id for player in turn_to_deal(table) if player.id in willing), None)


def costs(table: Table) -> Iterator[Transfer]:
    """Yield the transfers that the deal will make, for every bet."""
    for player in table.in_round:
        yield from cost_to(table, player.id)


def cost_to(table: Table, player: int) -> Iterator[Transfer]:
    """Yield the transfers that pay for a player's bet: the ante, then the stakes.

    A player who cannot afford it all pays only the chips that they have.
    """
    if player not in table.bets:
        return
    left = table.chips[player]
    if ante := min(table.ante, left):
        yield Transfer(player, CENTRE, ante, "ante")
        left -= ante
    for horse, wanted in _chips_wanted(table, player).items():
        if stake := min(wanted, left):
            yield Transfer(player, horse, stake, "stake")
            left -= stake


def still_to_place(table: Table, player: int) -> int:
    """Return how many more chips a player must put on the horses.

    This is always 0 unless the game has spread stakes.
    """
    if not staking.of(table).spreads or player in table.sitting_out or table.player(player).away:
        return 0
    most = min(stake_due(table, player), table.chips[player] - table.ante)
    return max(0, most - sum(table.bets.get(player, {}).values()))


def holding_up(table: Table) -> list[Player]:
    """Return the players whom the deal must wait for."""
    waiting = still_to_choose(table)
    return [p for p in table.players if p in waiting or still_to_place(table, p.id)]


def stake_due(table: Table, player: int) -> int:
    """Return this player's stake in this round, which may be doubled for the dealer."""
    terms = table.terms
    return terms.stake * 2 if terms.dealer_double and player == dealer(table) else terms.stake


def _chips_wanted(table: Table, player: int) -> Stakes:
    return staking.sized(table, table.bets[player], stake_due(table, player))


def shown(table: Table) -> Balances:
    """Return the chips as the screens show them, with the bets so far already paid."""
    if table.phase == "betting" and table.bets:
        return transfer(table.chips, costs(table))
    return table.chips


def bet(table: Table, move: moves.Backing) -> Outcome:
    check_can_play(table, move.player)
    stakes = staking.read(table, move)
    if move.player in table.sitting_out:
        table = table.without_choice(move.player)
    return Outcome(table._replace(bets={**table.bets, move.player: stakes}))


def bets(table: Table, move: moves.Bets) -> Outcome:
    for backing in move.bets:
        table = bet(table, backing).table
    return Outcome(table)


def sit_out(table: Table, move: moves.SitOut) -> Outcome:
    check_can_play(table, move.player)
    sitting_out = table.sitting_out | {move.player}
    return Outcome(table.without_choice(move.player)._replace(sitting_out=sitting_out))


def has_chosen(table: Table, player_id: int) -> bool:
    return player_id in table.bets or player_id in table.sitting_out


def clear_bet(table: Table, move: moves.ClearBet) -> Outcome:
    player = table.player(move.player)
    if not has_chosen(table, player.id):
        raise Illegal(f"{player.name} has no bet to clear.")
    return Outcome(table.without_choice(player.id))


def deal(table: Table, again: bool) -> Outcome:
    """Fix the dealer, and move everyone's ante to the centre and their stakes to the horses.

    `again` is true when a correction is replaying this deal. The deal is then allowed even if a
    spread bet has too few chips, because the deal really did happen.
    """
    if waiting := still_to_choose(table):
        names = ", ".join(player.name for player in waiting)
        raise Illegal(f"Everyone must bet or sit out before the deal. Still to choose: {names}.")
    if len(table.bets) < 2:
        raise Illegal("A round needs at least two players to bet.")
    if not again and (short := [p for p in table.in_round if still_to_place(table, p.id)]):
        owing = ", ".join(f"{p.name} {still_to_place(table, p.id):,}" for p in short)
        raise Illegal(f"Every stake must be down before the deal. Chips still to place: {owing}.")
    dealt = table._replace(phase="playing", last_dealer=dealer(table), named_dealer=None)
    dealt = dealt.having_played(table.bets)
    if table.sitting_out:
        dealt = dealt._replace(sat_out_a_deal=table.sat_out_a_deal | table.sitting_out)
    return Outcome(dealt, tuple(costs(table)))


def end(table: Table) -> Outcome:
    return Outcome(table.cleared("finished"))
