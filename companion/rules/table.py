"""The state of a game between two moves."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from companion.rules.cards import CARDS
from companion.rules.chips import BANK, CENTRE, Account, Balances, Transfer, transfer
from companion.rules.errors import Illegal
from companion.rules.setup import Setup

Phase = Literal["betting", "playing", "finished"]
Status = Literal["in", "broke", "out", "gone"]
Stakes = Mapping[str, int]

_WRONG_TIME: dict[Phase, str] = {
    "betting": "The cards have not been dealt yet.",
    "playing": "That must wait until this hand is over.",
    "finished": "The game is over.",
}


class Hand(NamedTuple):
    """A round and a phase, such as the betting in round 3."""

    round: int
    phase: Phase


class Player(NamedTuple):
    id: int
    name: str
    bought: int
    """All the chips that they have bought: their starting chips and any top-ups."""
    away: Literal["out", "gone"] | None = None
    dropped_after: int = 0
    """How many rounds had been completed when they left or were knocked out."""


class Claim(NamedTuple):
    """Who played a horse, and how many chips they took from it."""

    player: int
    chips: int


class Table(NamedTuple):
    terms: Setup
    """The game's current settings. `terms.players` is not kept up to date: use `Table.players`."""
    players: tuple[Player, ...]
    """All the players in clockwise order, including any knocked out or gone home."""
    chips: Balances
    """The chips in each account. Bets are not deducted until the deal.

    `betting.shown` gives the balances with the bets already paid.
    """
    ante: int
    """The ante that is due now, including any rises since it was set."""
    named_dealer: int | None
    """The player chosen to deal next, instead of the one whose turn it is."""
    last_dealer: int | None = None
    phase: Phase = "betting"
    rounds_played: int = 0
    bets: Mapping[int, Stakes] = {}
    """The bet of each player in the round. `betting.cost_to` says what it costs."""
    sitting_out: frozenset[int] = frozenset()
    claims: Mapping[str, Claim] = {}
    """The horses played in this round, or won in the face-up deal."""
    last_bets: Mapping[int, Stakes] = {}
    """The bets in the last round that was dealt."""
    last_stakes_due: Mapping[int, int] = {}
    """The stake that each player had to bet in the last round, by id, with any dealer's double.

    "Same again" uses it to avoid repeating a doubled bet for a player who is no longer the dealer.
    """
    counted_to: int = 0
    """The last round dealt before the latest `count` move set the chips, or 0 if there is none.

    Rounds up to and including this one cannot be corrected.
    """
    closed: bool = False
    """Whether the banker has skipped the face-up deal, leaving the horses' chips unclaimed."""
    played: frozenset[int] = frozenset()
    """The ids of the players who have taken part in at least one round."""
    sat_out_a_deal: frozenset[int] = frozenset()
    """The players who have ever been sitting out when a round was dealt."""
    got_going: bool = False
    """Whether anybody has gone out yet, or a `count` move has added rounds.

    Until then the game can have no winner.
    """

    @property
    def round(self) -> int:
        """The number of the round being played, or of the one that would come next."""
        return self.rounds_played + 1

    @property
    def hand(self) -> Hand:
        return Hand(self.round, self.phase)

    @property
    def is_last_round(self) -> bool:
        return self.terms.format == "rounds" and self.round == self.terms.rounds

    @property
    def on_horses(self) -> int:
        return sum(self.chips[horse] for horse in self.terms.horses)

    @property
    def final(self) -> bool:
        """Whether the game is finished, and no face-up deal can change its result."""
        return self.phase == "finished" and (self.closed or not self.on_horses)

    def can_correct(self, number: int) -> bool:
        return self.counted_to < number <= self.rounds_played

    @property
    def present(self) -> list[Player]:
        """The players who are still in the game: neither knocked out nor gone home."""
        return [player for player in self.players if not player.away]

    @property
    def seated(self) -> list[Player]:
        """The players who have not gone home, including any who are knocked out."""
        return [player for player in self.players if player.away != "gone"]

    @property
    def in_round(self) -> list[Player]:
        return [player for player in self.players if player.id in self.bets]

    def during(self, *phases: Phase) -> "Table":
        """Return the table if it is in one of these phases, and otherwise raise `Illegal`."""
        if self.phase not in phases:
            raise Illegal(_WRONG_TIME[self.phase])
        return self

    def player(self, player_id: int) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise Illegal(f"There is no player {player_id} in this game.")

    def present_player(self, player_id: int) -> Player:
        player = self.player(player_id)
        if player.away == "out":
            raise Illegal(f"{player.name} is out of the game.")
        if player.away == "gone":
            raise Illegal(f"{player.name} has left the game.")
        return player

    def check_horse(self, horse: str) -> None:
        if horse not in self.terms.horses:
            raise Illegal(f"The {CARDS[horse]} is not one of the horses.")

    def status(self, player: Player) -> Status:
        if player.away:
            return player.away
        has_nothing = not self.chips[player.id] and player.id not in self.bets
        return "broke" if has_nothing and self.terms.format == "rounds" else "in"

    def clockwise_from(self, player_id: int) -> tuple[Player, ...]:
        seat = self.players.index(self.player(player_id))
        return self.players[seat:] + self.players[:seat]

    def clockwise_after(self, player_id: int) -> tuple[Player, ...]:
        first, *rest = self.clockwise_from(player_id)
        return (*rest, first)

    def with_player(self, changed: Player) -> "Table":
        players = (changed if player.id == changed.id else player for player in self.players)
        return self._replace(players=tuple(players))

    def with_names_from(self, later: "Table") -> "Table":
        """Return this table with the players' names taken from the `later` table."""
        players = (player._replace(name=later.player(player.id).name) for player in self.players)
        return self._replace(players=tuple(players))

    def having_played(self, player_ids: Iterable[int]) -> "Table":
        newcomers = set(player_ids) - self.played
        return self._replace(played=self.played | newcomers) if newcomers else self

    def without_choice(self, player_id: int) -> "Table":
        """Return the table with this player's bet, or their choice to sit out, removed."""
        bets = {player: bet for player, bet in self.bets.items() if player != player_id}
        return self._replace(bets=bets, sitting_out=self.sitting_out - {player_id})

    def cleared(self, phase: Phase) -> "Table":
        """Return the table in this phase, with no bets made and no horses played."""
        return self._replace(phase=phase, bets={}, sitting_out=frozenset(), claims={}, closed=False)


class Outcome(NamedTuple):
    table: Table
    transfers: tuple[Transfer, ...] = ()


def opening_table(setup: Setup) -> Table:
    players = [
        Player(number, name, setup.starting_chips) for number, name in enumerate(setup.players, 1)
    ]
    empty: dict[Account, int] = dict.fromkeys((BANK, CENTRE, *setup.horses), 0)
    stacks = [Transfer(BANK, player.id, player.bought, "bought") for player in players]
    return Table(setup, tuple(players), transfer(empty, stacks), setup.ante, setup.first_dealer)
