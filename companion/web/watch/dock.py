"""The dock: the buttons at the foot of a phone with which its player bets."""

from typing import NamedTuple

from companion.rules import betting, staking
from companion.rules.table import Player, Table
from companion.web.table.cells import Cell, bet_cells, clear_cell, sit_out_cell
from companion.wording.bet_status import bet_status


class Dock(NamedTuple):
    status: str
    is_in: bool
    """Whether the player has made a whole bet."""
    horses: list[Cell]
    """A cell for each horse, or none if every bet goes on all four."""
    all_four: Cell | None
    clear: Cell | None
    sit_out: Cell


def dock_of(table: Table, player: Player) -> Dock:
    cells = bet_cells(table, player)
    picks = staking.of(table).picks
    is_short = table.phase == "betting" and betting.still_to_place(table, player.id) > 0
    return Dock(
        status=bet_status(table, player),
        is_in=player.id in table.bets and not is_short,
        horses=cells if picks else [],
        all_four=None if picks else cells[0],
        clear=clear_cell(table, player),
        sit_out=sit_out_cell(table, player),
    )
