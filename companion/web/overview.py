"""What the board and the players' view both show of a game."""

import json
from typing import NamedTuple

from companion.reports import words
from companion.rules import betting, hand
from companion.rules.chips import BANK, CENTRE
from companion.rules.table import Table
from companion.storage.shapes import Game

# A pot is worth pointing out once it holds a whole table's stakes and more.
_FAT_FROM_STAKES = 5


class Pot(NamedTuple):
    horse: str
    chips: int
    taken: bool
    fat: bool


class Overview(NamedTuple):
    title: str
    round: str
    pots: list[Pot]
    centre: int
    tags: dict[int, str]
    """A word for a player: Dealer, Leads, Broke and so on."""
    flights: str
    """JSON pairs of accounts between which the latest move sent chips."""


def overview_of(game: Game) -> Overview:
    table, night = game.table, game.night
    terms = table.terms
    chips = betting.shown(table)
    usual = max(_FAT_FROM_STAKES, len(table.present)) * terms.stake
    usual *= 2 if terms.staking == "every_horse" else 1
    pots = [
        Pot(horse, chips[horse], horse in table.claims, chips[horse] > usual)
        for horse in terms.horses
    ]

    tags = {player.id: "Sits out" for player in table.players if player.id in table.sitting_out}
    if leader := hand.leader(table):
        tags[leader.id] = "Leads"
    if dealer := betting.dealer(table):
        tags[dealer] = "Dealer"
    tags |= {p.id: table.status(p).title() for p in table.players if table.status(p) != "in"}

    latest = night.latest.steps if night.latest and night.latest.move.type != "correct" else ()
    moved = [each for step in latest if step.move.type != "deal" for each in step.transfers]
    return Overview(
        words.title(terms.title, game.started),
        _round(table),
        pots,
        chips[CENTRE],
        tags,
        json.dumps([[each.source, each.to] for each in moved if each.source != BANK]),
    )


def _round(table: Table) -> str:
    if table.phase == "finished":
        return words.counted(table.rounds_played, "round")
    if table.terms.format == "elimination":
        return f"Round {table.round:,} · {len(table.present)} left in"
    return f"Round {table.round:,} of {table.terms.rounds:,}"
