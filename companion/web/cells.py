"""A player's buttons for one hand, on the board or a phone, each dimmed unless it is allowed."""

from functools import lru_cache
from typing import NamedTuple

from companion.rules import betting, moves, offers, staking
from companion.rules.play import objection
from companion.rules.table import Table
from companion.taps import actions
from companion.web.tapping import as_json


class Cell(NamedTuple):
    style: str
    verb: str
    horse: str | None = None
    action: str | None = None
    """As JSON."""
    allowed: bool = True
    chosen: bool | None = None
    """None where the cell is no choice."""
    chips: int | None = None
    """Staked here, or taken from here."""
    sheet: str | None = None
    """The player's sheet that it opens instead of stating a fact."""


def betting_cells(table: Table, player: int) -> tuple[Cell, ...]:
    """The bets, and last of all sitting out."""
    kind, named = staking.of(table), table.bets.get(player, {})
    costs = {cost.to: cost.chips for cost in betting.cost_to(table, player) if cost.why == "stake"}
    if not kind.picks:
        tried, chips = _tried(table, "bet", player), sum(costs.values())
        cells = [Cell("bet wide", "is in", None, *tried, bool(named), chips)]
    else:
        cells = [
            Cell(
                "bet adds" if kind.spreads else "bet",
                "bets on",
                horse,
                *_tried(table, "add_chip" if kind.spreads else "bet", player, horse),
                horse in named,
                costs.get(horse, 0),
            )
            for horse in table.terms.horses
        ]
    sits_out = player in table.sitting_out
    return (*cells, Cell("sit", "sits out", None, *_tried(table, "sit_out", player), sits_out))


def board_cells(table: Table, player: int) -> tuple[Cell, ...]:
    if table.phase != "betting":
        return _hand_cells(table, player)
    *bets, last = betting_cells(table, player)
    broke = table.status(table.player(player)) == "broke"
    return (*bets, Cell("top-up", "top up", sheet="top-up") if broke else last)


def _hand_cells(table: Table, player: int) -> tuple[Cell, ...]:
    playing = table.phase == "playing"
    cells = []
    for horse in table.terms.horses:
        (action, allowed), claim = _tried(table, "horse", player, horse), table.claims.get(horse)
        if claim and claim.player == player and not allowed:
            cells.append(Cell("took", "took", horse, action, False, chips=claim.chips))
        else:
            cells.append(Cell("play", "played" if playing else "gets", horse, action, allowed))
    if not playing:
        return tuple(cells)
    if table.terms.per_card and offers.can_go_out(table, player):
        return (*cells, Cell("out", "went out", sheet="went-out"))
    return (*cells, Cell("out", "went out", None, *_tried(table, "went_out", player)))


def _tried(table: Table, kind: str, player: int, horse: str | None = None) -> tuple[str, bool]:
    action, text = _cell_action(kind, player, horse)
    if isinstance(action, actions.AddChip):
        return text, offers.can_add_a_chip(table, player)
    return text, not objection(table, action)


@lru_cache(maxsize=1024)
def _cell_action(
    kind: str, player: int, horse: str | None
) -> tuple[moves.Play | actions.AddChip, str]:
    action = actions.parse_action(
        {"type": kind, "player": player} | ({"horse": horse} if horse else {})
    )
    assert isinstance(action, moves.Play | actions.AddChip)
    return action, as_json(action)
