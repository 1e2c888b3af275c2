"""The line on a player's phone that says how their bet stands."""

from companion.rules import betting, staking
from companion.rules.table import Player, Table
from companion.wording.words import card_sign


def bet_status(table: Table, player: Player) -> str:
    if player.id in table.sitting_out:
        return "You are sitting this round out."
    if player.id not in table.bets:
        return _without_a_bet(table, player)
    if table.phase == "playing":
        return "Dealt. You are in this round."
    if to_place := betting.still_to_place(table, player.id):
        return f"{to_place:,} more to place. Tap a horse for each."
    staked_on = [cost.to for cost in betting.cost_to(table, player.id) if cost.why == "stake"]
    if not staked_on:
        return "✓ Ante only: you are in, with no chip left for a horse."
    if len(staked_on) == 1:
        return f"✓ Your bet is in: {card_sign(str(staked_on[0]))}"
    return "✓ Your bet is in."


def _without_a_bet(table: Table, player: Player) -> str:
    if not table.chips[player.id]:
        return "You have no chips. Ask the banker to lend you some."
    if table.phase == "playing":
        return "You are not in this round."
    if (due := betting.still_to_place(table, player.id)) > 1:
        return f"{due:,} to place. Tap a horse for each."
    return "Tap a horse to bet." if staking.of(table).picks else "Are you in?"
