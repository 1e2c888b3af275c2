"""What the board and the players' view both show of a game."""

import json
from functools import lru_cache
from typing import NamedTuple

from companion.rules import betting, hand, staking
from companion.rules.chips import BANK, CENTRE, Balances, Transfer
from companion.rules.log import GameLog
from companion.rules.standings import standings
from companion.rules.table import Player, Table
from companion.storage.types import Game
from companion.wording import words
from companion.wording.short_names import ShortName, short_names

# A pot is worth pointing out once it holds a whole table's stakes and more.
_FAT_FROM_STAKES = 5


class Pot(NamedTuple):
    horse: str
    chips: int
    taken: bool
    """Whether the horse has been played in this round."""
    fat: bool
    """Whether it holds enough chips to be worth pointing out."""
    form: str
    """When the horse was last played, in words."""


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
    """For a latecomer, the version at which they joined."""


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
    """The chips that the latest move moved."""

    @property
    def flights(self) -> str:
        """Return where those chips came from and went to, as JSON for the page to animate."""
        return json.dumps([[each.source, each.to] for each in self.moved])


# After a tap, the board and every phone ask for the same overview at once.
@lru_cache(maxsize=2)
def overview_of(game: Game) -> Overview:
    table = game.table
    waiting = betting.holding_up(table) if table.phase == "betting" else []
    chips = betting.shown(table)
    return Overview(
        title=words.title(table.terms.title, game.date),
        round=_round(table),
        pots=_pots(table, chips),
        centre=chips[CENTRE],
        players=_players(game, waiting),
        names=tuple(player.name for player in table.players),
        waiting=[player.name for player in waiting],
        moved=_just_moved(game.log),
    )


def _pots(table: Table, chips: Balances) -> list[Pot]:
    fat_above = max(_FAT_FROM_STAKES, len(table.present)) * table.terms.stake
    if not staking.of(table).picks:
        # Everybody stakes on every horse, so the pots fill faster.
        fat_above *= 2
    return [
        Pot(
            horse=horse,
            chips=chips[horse],
            taken=horse in table.claims,
            fat=chips[horse] > fat_above,
            form=_form(table, horse),
        )
        for horse in table.terms.horses
    ]


def _players(game: Game, waiting: list[Player]) -> dict[int, Seated]:
    table, seating = game.table, game.meta.seating
    names = short_names(tuple(player.name for player in table.players))
    on_phones = seating.held(game.log) if seating.open else {}
    tags = _tags(table)
    players = {}
    for standing in standings(table):
        player = standing.player
        players[player.id] = Seated(
            id=player.id,
            name=names[player.name],
            chips=standing.chips,
            place=standing.place,
            net=standing.net,
            tag=tags.get(player.id, ""),
            waiting=player in waiting,
            backs=tuple(table.bets.get(player.id, ())),
            on_a_phone=player.id in on_phones,
            joined=game.log.joined(player.id) or None,
        )
    return players


def _just_moved(log: GameLog) -> list[Transfer]:
    """Return the latest move's transfers. A deal has none to show: the bets were shown as made."""
    if log.latest is None or log.latest.move.type == "correct":
        return []
    steps = [step for step in log.latest.steps if step.move.type != "deal"]
    return [
        transfer
        for step in steps
        for transfer in step.transfers
        if BANK not in (transfer.source, transfer.to)
    ]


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
