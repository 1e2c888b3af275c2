"""From the first bet to the deal. A bet is only an intention until the cards go round."""

from collections.abc import Iterator
from functools import lru_cache

from companion.rules import moves, staking
from companion.rules.chips import CENTRE, Balances, Transfer, transfer
from companion.rules.errors import Illegal
from companion.rules.table import Outcome, Player, Stakes, Table

# A long game pays the same few antes and stakes thousands of times, and keeps each.
_cost = lru_cache(maxsize=1024)(Transfer)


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
    left = table.chips[player]
    if ante := min(table.ante, left):
        yield _cost(player, CENTRE, ante, "ante")
        left -= ante
    for horse, meant in _meant(table, player).items():
        if stake := min(meant, left):
            yield _cost(player, horse, stake, "stake")
            left -= stake


def still_to_place(table: Table, player: int) -> int:
    """How far a bet is short: of the stake, or of the player's last chip if that comes first."""
    if player not in table.bets or not staking.of(table).spreads:
        return 0
    most = min(_stake_of(table, player), table.chips[player] - table.ante)
    return max(0, most - sum(_meant(table, player).values()))


def holding_up(table: Table) -> list[Player]:
    """Those whom the deal must wait for."""
    waiting = undecided(table)
    return [p for p in table.players if p in waiting or still_to_place(table, p.id)]


def _stake_of(table: Table, player: int) -> int:
    terms = table.terms
    return terms.stake * 2 if terms.dealer_double and player == dealer(table) else terms.stake


def _meant(table: Table, player: int) -> Stakes:
    return staking.sized(table, table.bets[player], _stake_of(table, player))


def shown(table: Table) -> Balances:
    """The chips as the table sees them, with the bets so far already pushed forward."""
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


def deal(table: Table, again: bool) -> Outcome:
    """A deal played `again` by a correction did happen, so a short bet cannot stop it."""
    if waiting := undecided(table):
        names = ", ".join(player.name for player in waiting)
        raise Illegal(f"Everyone must bet or sit out before the deal. Still to choose: {names}.")
    if len(table.bets) < 2:
        raise Illegal("A round needs at least two players to bet.")
    if not again and (short := [p for p in table.in_round if still_to_place(table, p.id)]):
        owing = ", ".join(f"{p.name} {still_to_place(table, p.id):,}" for p in short)
        raise Illegal(f"Every stake must be down before the deal. Chips still to place: {owing}.")
    dealt = table._replace(phase="playing", last_dealer=dealer(table), named_dealer=None)
    return Outcome(dealt, tuple(costs(table)))


def end(table: Table) -> Outcome:
    return Outcome(table.cleared("finished"))
