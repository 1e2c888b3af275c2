"""What the board and the players' view both show of a game."""

from functools import lru_cache
from typing import NamedTuple

from companion.game.game import Game
from companion.results.prizes import PLACES_ON_THE_PODIUM, PrizeGiving, prize_giving
from companion.rules import betting, hand, staking
from companion.rules.chips import BANK, CENTRE, Balances, Transfer
from companion.rules.log import GameLog
from companion.rules.standings import finished_without, never_played, shown_place, standings
from companion.rules.table import Player, Table
from companion.wording import words
from companion.wording.coaching import Coaching, coaching
from companion.wording.news import Moment, moment
from companion.wording.short_names import ShortName, short_names

# A pot is worth pointing out once it holds a whole table's stakes and more.
_FAT_FROM_STAKES = 5


class Pot(NamedTuple):
    horse: str
    chips: int
    taken: bool
    """Whether the horse has been played in this round."""
    fat: bool
    """Whether the horse's pot is big enough to be highlighted."""


class PlayerView(NamedTuple):
    id: int
    silks: int
    name: ShortName
    chips: int
    place: int | None
    """The player's rank, or None if they have not earned one by playing."""
    place_to_tell: int | None
    """The rank to show on the player's phone. After the game, it is None below the top three."""
    net: int | None
    """The player's gain or loss in chips, or None if the game has gone on without them."""
    tag: str
    """A word to go beside the name, such as "Deals" or "First"."""
    waiting: bool
    """Whether the deal is waiting for this player to bet, or to finish betting."""
    to_place: int
    """How many more chips the player must put on the horses, if stakes are spread."""
    backs: tuple[str, ...]
    """The horses that the player has bet on in this round."""
    on_a_phone: bool
    joined: int | None
    """The game's version when the player joined, or None if they were there at the start."""


class Overview(NamedTuple):
    title: str
    round: str
    pots: list[Pot]
    centre: int
    has_centre: bool
    """Whether to show the centre. It is hidden if it is empty and there is no ante."""
    players: dict[int, PlayerView]
    """Every player by id, with the leader first."""
    names: tuple[str, ...]
    waiting: list[str]
    """The names of the players who have still to bet, in seat order."""
    moved: list[Transfer]
    """The transfers of chips to animate for the latest move."""
    rounds_played: int
    moment: Moment | None
    """The celebration to show for the round's winner, if the latest move ended a round."""
    coaching: Coaching
    prizes: PrizeGiving | None
    """The podium and the awards, or None until the game is decided."""

    @property
    def has_long_figures(self) -> bool:
        """Return whether any player or horse has over 999 chips, so the numbers need more room."""
        stacks = [player.chips for player in self.players.values()]
        return max(*stacks, *(pot.chips for pot in self.pots)) > 999

    @property
    def flights(self) -> str:
        """Return where the latest move's chips went, for the page to animate: "1>centre 1>QD"."""
        ends = [f"{transfer.source}>{transfer.to}" for transfer in self.moved]
        return " ".join(ends)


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
        has_centre=bool(table.ante or chips[CENTRE]),
        players=_players(game, waiting),
        names=tuple(player.name for player in table.players),
        waiting=[player.name for player in waiting],
        moved=_just_moved(game.log),
        rounds_played=table.rounds_played,
        moment=moment(game.log),
        coaching=coaching(table, game.is_first_of_evening),
        prizes=prize_giving(game.log, game.silks) if game.decided else None,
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
        )
        for horse in table.terms.horses
    ]


def _players(game: Game, waiting: list[Player]) -> dict[int, PlayerView]:
    table, seating = game.table, game.seating
    names = short_names(tuple(player.name for player in table.players))
    on_phones = seating.held(game.log) if seating.open else {}
    tags = _tags(table)
    players = {}
    for standing in standings(table):
        player, place = standing.player, shown_place(table, standing)
        also_ran = table.phase == "finished" and standing.place > PLACES_ON_THE_PODIUM
        players[player.id] = PlayerView(
            id=player.id,
            silks=game.silks.of(player.id),
            name=names[player.name],
            chips=standing.chips,
            place=place,
            place_to_tell=None if also_ran else place,
            net=None if never_played(table, player) else standing.net,
            tag=tags.get(player.id, ""),
            waiting=player in waiting,
            to_place=betting.still_to_place(table, player.id) if player in waiting else 0,
            backs=tuple(table.bets.get(player.id, ())),
            on_a_phone=player.id in on_phones,
            joined=game.log.joined(player.id) or None,
        )
    return players


def _just_moved(log: GameLog) -> list[Transfer]:
    """Return the transfers to animate for the latest move. A deal or a correction has none."""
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
    """Return the word to show beside each player who has one, by their id."""
    tags = dict.fromkeys(table.sitting_out, "Sits out")
    if leader := hand.leader(table):
        tags[leader.id] = "First"
    if dealer := betting.dealer(table):
        tags[dealer] = "Deals"
    for player in table.players:
        if finished_without(table, player):
            tags[player.id] = "Did not play"
        elif player.away:
            tags[player.id] = "Out" if player.away == "out" else "Left"
    return tags


def phase_of(table: Table, decided: bool) -> str:
    """Return the words that go beside the round in a screen's heading."""
    if table.phase == "finished":
        return "Game over" if decided else "Face-up deal"
    if table.phase == "playing":
        return "Cards in play"
    return "Last round" if table.is_last_round else "Place your bets"


def _round(table: Table) -> str:
    if table.phase == "finished":
        return words.counted(table.rounds_played, "round")
    if table.terms.format == "elimination":
        return f"Round {table.round:,} · {len(table.present)} left in"
    return f"Round {table.round:,} of {table.terms.rounds:,}"
