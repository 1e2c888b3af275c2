"""The board's grid: a row for each player, each cell dimmed unless the rules allow it."""

from functools import lru_cache
from typing import NamedTuple

from companion.rules import betting, moves, offers
from companion.rules.play import objection
from companion.rules.table import Player, Table
from companion.web.tapping import as_json


class Cell(NamedTuple):
    style: str
    verb: str
    horse: str | None = None
    fact: str | None = None
    """As JSON."""
    allowed: bool = True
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
        tried = _tried(table, "bet", player.id, horse)
        cells.append(Cell(style, verb, horse, *tried, chosen, staked if chosen else None))
    if table.status(player) == "broke":
        return [*cells, Cell("top-up", "top up", sheet="players.top_up")]
    tried = _tried(table, "sit_out", player.id)
    return [*cells, Cell("sit", "sits out", None, *tried, player.id in table.sitting_out)]


def _hand_cells(table: Table, player: int) -> list[Cell]:
    playing = table.phase == "playing"
    cells = []
    for horse in table.terms.horses:
        (fact, allowed), claim = _tried(table, "horse", player, horse), table.claims.get(horse)
        if claim and claim.player == player and not allowed:
            cells.append(Cell("took", "took", horse, fact, False, chips=claim.chips))
        else:
            cells.append(Cell("play", "played" if playing else "gets", horse, fact, allowed))
    if not playing:
        return cells
    if table.terms.per_card and offers.can_go_out(table, player):
        return [*cells, Cell("out", "went out", sheet="players.went_out")]
    return [*cells, Cell("out", "went out", None, *_tried(table, "went_out", player))]


def _tried(table: Table, kind: str, player: int, horse: str | None = None) -> tuple[str, bool]:
    move, text = _cell_move(kind, player, horse)
    return text, not objection(table, move)


@lru_cache(maxsize=1024)
def _cell_move(kind: str, player: int, horse: str | None) -> tuple[moves.Play, str]:
    move = moves.parse_move({"type": kind, "player": player} | ({"horse": horse} if horse else {}))
    assert isinstance(move, moves.Play)
    return move, as_json(move)
