"""A player's buttons for one hand, on the board or a phone, each dimmed unless it is allowed."""

from functools import lru_cache
from typing import NamedTuple

from companion.rules import betting, moves, offers
from companion.rules.play import objection
from companion.rules.table import Table
from companion.web.tapping import as_json


class Cell(NamedTuple):
    style: str
    verb: str
    horse: str | None = None
    fact: str | None = None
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
    staked = sum(c.chips for c in betting.cost_to(table, player) if c.why == "stake")
    cells = []
    for horse in table.terms.horses if table.terms.staking == "one_horse" else (None,):
        chosen = (player, horse) in table.bets.items()
        style, verb = ("bet", "bets on") if horse else ("bet wide", "is in")
        chips = staked if chosen and table.phase == "betting" else None
        cells.append(Cell(style, verb, horse, *_tried(table, "bet", player, horse), chosen, chips))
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
        (fact, allowed), claim = _tried(table, "horse", player, horse), table.claims.get(horse)
        if claim and claim.player == player and not allowed:
            cells.append(Cell("took", "took", horse, fact, False, chips=claim.chips))
        else:
            cells.append(Cell("play", "played" if playing else "gets", horse, fact, allowed))
    if not playing:
        return tuple(cells)
    if table.terms.per_card and offers.can_go_out(table, player):
        return (*cells, Cell("out", "went out", sheet="went-out"))
    return (*cells, Cell("out", "went out", None, *_tried(table, "went_out", player)))


def _tried(table: Table, kind: str, player: int, horse: str | None = None) -> tuple[str, bool]:
    move, text = _cell_move(kind, player, horse)
    return text, not objection(table, move)


@lru_cache(maxsize=1024)
def _cell_move(kind: str, player: int, horse: str | None) -> tuple[moves.Play, str]:
    move = moves.parse_move({"type": kind, "player": player} | ({"horse": horse} if horse else {}))
    assert isinstance(move, moves.Play)
    return move, as_json(move)
