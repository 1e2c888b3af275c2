"""The board's grid: a row for each player, with each cell enabled if the rules would allow it."""

import json
from functools import lru_cache
from typing import NamedTuple

from companion.rules import betting, moves, offers
from companion.rules.play import objection
from companion.rules.table import Player, Table


class Cell(NamedTuple):
    style: str
    verb: str
    horse: str | None = None
    move: str | None = None
    """As JSON. None where the rules would refuse it."""
    chosen: bool = False
    chips: int | None = None
    """Staked here, or taken from here."""
    sheet: str | None = None
    """The endpoint of a sheet that it opens instead of making a move."""


class Row(NamedTuple):
    player: Player
    chips: int
    waiting: bool
    cells: list[Cell]


def as_json(move: moves.Move) -> str:
    return json.dumps(moves.dump_move(move), separators=(",", ":"))


def rows_of(table: Table) -> list[Row]:
    chips = betting.shown(table)
    if table.phase != "betting":
        return [Row(p, chips[p.id], False, _hand_cells(table, p.id)) for p in table.seated]
    waiting = betting.undecided(table)
    staked = dict.fromkeys(table.bets, 0)
    for cost in betting.costs(table):
        if cost.why == "stake":
            staked[int(cost.source)] += cost.chips
    return [
        Row(p, chips[p.id], p in waiting, _betting_cells(table, p, staked.get(p.id)))
        for p in table.seated
    ]


def _betting_cells(table: Table, player: Player, staked: int | None) -> list[Cell]:
    choices = table.terms.horses if table.terms.staking == "one_horse" else (None,)
    cells = []
    for horse in choices:
        chosen = staked is not None and table.bets[player.id] == horse
        style, verb = ("bet", "bets on") if horse else ("bet wide", "is in")
        move = _if_allowed(table, "bet", player.id, horse)
        cells.append(Cell(style, verb, horse, move, chosen, staked if chosen else None))
    if table.status(player) == "broke":
        return [*cells, Cell("top-up", "top up", sheet="sheets.top_up")]
    move = _if_allowed(table, "sit_out", player.id)
    return [*cells, Cell("sit", "sits out", None, move, player.id in table.sitting_out)]


def _hand_cells(table: Table, player: int) -> list[Cell]:
    playing = table.phase == "playing"
    cells = []
    for horse in table.terms.horses:
        move, claim = _if_allowed(table, "horse", player, horse), table.claims.get(horse)
        if claim and claim.player == player and not move:
            cells.append(Cell("took", "took", horse, chips=claim.chips))
        else:
            cells.append(Cell("play", "played" if playing else "gets", horse, move))
    if not playing:
        return cells
    if table.terms.per_card and offers.can_go_out(table, player):
        return [*cells, Cell("out", "went out", sheet="sheets.went_out")]
    return [*cells, Cell("out", "went out", move=_if_allowed(table, "went_out", player))]


def _if_allowed(table: Table, kind: str, player: int, horse: str | None = None) -> str | None:
    move, text = _cell_move(kind, player, horse)
    return None if objection(table, move) else text


@lru_cache(maxsize=1024)
def _cell_move(kind: str, player: int, horse: str | None) -> tuple[moves.Play, str]:
    move = moves.parse_move({"type": kind, "player": player} | ({"horse": horse} if horse else {}))
    assert isinstance(move, moves.Play)
    return move, as_json(move)
