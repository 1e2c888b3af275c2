"""What the board and the players' view both show of a game."""

import json
from functools import lru_cache
from typing import NamedTuple

from companion.rules import betting, hand, staking
from companion.rules.chips import BANK, CENTRE, Transfer
from companion.rules.standings import standings
from companion.rules.table import Table
from companion.storage.types import Game
from companion.wording import words
from companion.wording.short_names import ShortName, short_names

# A pot is worth pointing out once it holds a whole table's stakes and more.
_FAT_FROM_STAKES = 5


class Pot(NamedTuple):
    horse: str
    chips: int
    taken: bool
    fat: bool
    form: str


class Seated(NamedTuple):
    id: int
    name: ShortName
    chips: int
    place: int
    net: int
    tag: str
    """Dealer, Plays first, Broke and so on."""
    waiting: bool
    """Still to bet, or to finish betting."""
    backs: tuple[str, ...]
    """The horses bet on in this round."""
    on_a_phone: bool
    joined: int | None


class Overview(NamedTuple):
    title: str
    round: str
    pots: list[Pot]
    centre: int
    players: dict[int, Seated]
    """By id, best first."""
    names: tuple[str, ...]
    waiting: list[str]
    """The names of those still to bet, in seat order."""
    moved: list[Transfer]
    """By the latest move."""

    @property
    def flights(self) -> str:
        return json.dumps([[each.source, each.to] for each in self.moved])


# Every screen asks about the same state of the game in the same instant.
@lru_cache(maxsize=2)
def overview_of(game: Game) -> Overview:
    table, log = game.table, game.log
    terms = table.terms
    chips = betting.shown(table)
    usual = max(_FAT_FROM_STAKES, len(table.present)) * terms.stake
    usual *= 1 if staking.of(table).picks else 2
    pots = [
        Pot(horse, chips[horse], horse in table.claims, chips[horse] > usual, _form(table, horse))
        for horse in terms.horses
    ]

    names = tuple(player.name for player in table.players)
    waiting = betting.holding_up(table) if table.phase == "betting" else []
    phones = game.meta.seating.held(log) if game.meta.seating.open else {}
    tags = _tags(table)
    players = {
        row.player.id: Seated(
            row.player.id,
            short_names(names)[row.player.name],
            row.chips,
            row.place,
            row.net,
            tags.get(row.player.id, ""),
            row.player in waiting,
            tuple(table.bets.get(row.player.id, ())),
            row.player.id in phones,
            log.joined(row.player.id) or None,
        )
        for row in standings(table)
    }

    latest = log.latest.steps if log.latest and log.latest.move.type != "correct" else ()
    transfers = [each for step in latest if step.move.type != "deal" for each in step.transfers]
    moved = [each for each in transfers if each.source != BANK]
    title = words.title(terms.title, game.started)
    to_bet = [player.name for player in waiting]
    return Overview(title, _round(table), pots, chips[CENTRE], players, names, to_bet, moved)


def _tags(table: Table) -> dict[int, str]:
    tags = dict.fromkeys(table.sitting_out, "Sits out")
    if leader := hand.leader(table):
        tags[leader.id] = "Plays first"
    if dealer := betting.dealer(table):
        tags[dealer] = "Dealer"
    for player in table.bets if table.phase == "betting" else ():
        if short := betting.still_to_place(table, player):
            tags[player] = (
                f"{tags[player]}, {short:,} to go" if player in tags else f"{short:,} to place"
            )
    return tags | {p.id: table.status(p).title() for p in table.players if table.status(p) != "in"}


def _form(table: Table, horse: str) -> str:
    back = 0 if horse in table.claims else hand.form(table, horse)
    if back is None:
        return "not played yet"
    return "played " + {0: "this round", 1: "last round"}.get(back, f"{back:,} rounds ago")


def _round(table: Table) -> str:
    if table.phase == "finished":
        return words.counted(table.rounds_played, "round")
    if table.terms.format == "elimination":
        return f"Round {table.round:,} · {len(table.present)} left in"
    return f"Round {table.round:,} of {table.terms.rounds:,}"
