"""Giving one true, kind award to everyone who was dealt in, using only the game's log.

Each contest, such as "Biggest pot", is won by its best player, unless they already have an award. A
player who wins no contest gets a plain fact about their own game. Only chips that were won and lost
at cards are judged.
"""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate, groupby
from typing import NamedTuple

from companion.results.rounds import dealt_rounds
from companion.rules.cards import CARDS, RANKS
from companion.rules.chips import CENTRE
from companion.rules.log import GameLog
from companion.rules.standings import standings, winners
from companion.wording.words import counted

# How many rounds make the start of a game, and its finish.
_STRETCH = 3


class Award(NamedTuple):
    title: str
    fact: str


class PotWon(NamedTuple):
    chips: int
    source: str
    """Where the chips came from, which is a horse's card or `CENTRE`."""
    round: int | None
    """The round in which it was won, or None for the face-up deal."""


class Evidence:
    """The facts about a finished game from which its awards are worked out."""

    def __init__(self, log: GameLog) -> None:
        steps = list(log.steps())[::-1]
        self.rounds = dealt_rounds(steps)
        self.is_complete = not any(step.move.type == "count" and step.move.rounds for step in steps)
        """Whether every round was entered in the app. If not, no contests are held."""
        dealt_in = {player for each in self.rounds for player in each.dealt.bets}
        self.players = [row.player.id for row in standings(log.table) if row.player.id in dealt_in]
        """The ids of those who were dealt into a round, best first."""
        self.how_many_played = len(log.table.played)
        self.pots: dict[int, list[PotWon]] = {player.id: [] for player in log.table.players}
        """By player id, each pot that they took from a horse or the centre."""
        self._horses = set(log.setup.horses)
        for step in steps:
            self._horses.update(step.after.terms.horses)
            round_number = None if step.before.phase == "finished" else step.round
            for won in step.transfers:
                if won.wins_a_pot:
                    self.pots[int(won.to)].append(PotWon(won.chips, str(won.source), round_number))

    def name_of(self, source: str) -> str:
        """Return a pot's name, with the suit only if the game had two horses of that rank."""
        if source == CENTRE:
            return "the centre"
        same_rank = [horse for horse in self._horses if horse[0] == source[0]]
        return f"the {CARDS[source] if len(same_rank) > 1 else RANKS[source[0]]}"

    def tell(self, pot: PotWon) -> str:
        when = f"round {pot.round:,}" if pot.round else "the face-up deal"
        return f"{pot.chips:,} from {self.name_of(pot.source)}, in {when}"

    def best_pot(self, player: int) -> PotWon | None:
        return max(self.pots[player], key=lambda pot: pot.chips, default=None)

    def gains(self, player: int) -> list[int]:
        """Return what the player won or lost in each round, oldest first."""
        return [each.gains[player] for each in self.rounds]


class Feat(NamedTuple):
    """What one player achieved in the contest for an award. The highest `figure` wins."""

    figure: int
    fact: str


Contest = Callable[[Evidence, int], Feat | None]
"""A function that measures one player for an award. It returns None if they do not qualify."""


def awards_of(log: GameLog) -> dict[int, Award]:
    """Return each player's award by id. There are none until a game that got going is finished."""
    if not winners(log.table):
        return {}
    game = Evidence(log)
    awards: dict[int, Award] = {}
    contests = _CONTESTS if game.is_complete else {}
    for title, contest in contests.items():
        top = _top_feats(game, contest)
        if waiting := [player for player in top if player not in awards]:
            # The lowest placed has the least else to be proud of.
            player = waiting[-1]
            awards[player] = Award(f"Joint {title.lower()}" if len(top) > 1 else title, top[player])
    for player in game.players:
        if player not in awards:
            given = Counter(award.title for award in awards.values())
            awards[player] = min(_plain_facts(game, player), key=lambda fact: given[fact.title])
    return awards


def _top_feats(game: Evidence, contest: Contest) -> dict[int, str]:
    """Map the id of each player who is best in a contest to the words for what they did.

    The map is empty if all the players tie.
    """
    feats = {player: feat for player in game.players if (feat := contest(game, player))}
    best = max((feat.figure for feat in feats.values()), default=0)
    top = {player: feat.fact for player, feat in feats.items() if feat.figure == best}
    return top if len(top) < len(game.players) else {}


def _biggest_pot(game: Evidence, player: int) -> Feat | None:
    pot = game.best_pot(player)
    return Feat(pot.chips, game.tell(pot)) if pot else None


def _most_rounds_won(game: Evidence, player: int) -> Feat | None:
    won = len([each for each in game.rounds if each.winner == player])
    return Feat(won, f"Went out {_times(won)}") if won else None


def _best_comeback(game: Evidence, player: int) -> Feat | None:
    """Return how many chips the player won back between their lowest point and the end."""
    running_totals = list(accumulate(game.gains(player)))
    face_up = sum(pot.chips for pot in game.pots[player] if pot.round is None)
    lost = -min(running_totals)
    won = running_totals[-1] + face_up + lost
    return Feat(won, f"Lost {lost:,}, then won {won:,}") if lost > 0 and won >= 3 else None


def _most_horses(game: Evidence, player: int) -> Feat | None:
    horses = len([pot for pot in game.pots[player] if pot.source != CENTRE])
    return Feat(horses, f"Collected from a horse {_times(horses)}") if horses >= 2 else None


def _first_horse_home(game: Evidence, player: int) -> Feat | None:
    first = next((each for each in game.rounds if each.horses), None)
    if first is None:
        return None
    horse, played_by = next(iter(first.horses.items()))
    fact = f"Played {game.name_of(horse)} in round {first.number:,}"
    return Feat(1, fact) if played_by == player else None


def _strongest_finish(game: Evidence, player: int) -> Feat | None:
    gain = sum(game.gains(player)[-_STRETCH:])
    if len(game.rounds) <= _STRETCH or gain <= 0:
        return None
    return Feat(gain, f"Up {gain:,} in the last {_STRETCH} rounds")


def _fastest_start(game: Evidence, player: int) -> Feat | None:
    gain = sum(game.gains(player)[:_STRETCH])
    if len(game.rounds) <= _STRETCH or gain <= 0:
        return None
    return Feat(gain, f"Up {gain:,} in the first {_STRETCH} rounds")


def _hottest_streak(game: Evidence, player: int) -> Feat | None:
    runs = groupby(gain > 0 for gain in game.gains(player))
    longest = max((len(list(run)) for went_up, run in runs if went_up), default=0)
    return Feat(longest, f"Up in {longest:,} rounds running") if longest >= 2 else None


def _best_round(game: Evidence, player: int) -> Feat | None:
    gain, number = max((each.gains[player], each.number) for each in game.rounds)
    return Feat(gain, f"Up {gain:,} in round {number:,}") if gain > 0 else None


_CONTESTS: dict[str, Contest] = {
    "Biggest pot": _biggest_pot,
    "Most rounds won": _most_rounds_won,
    "Best comeback": _best_comeback,
    "Most horses won": _most_horses,
    "First horse home": _first_horse_home,
    "Strongest finish": _strongest_finish,
    "Fastest start": _fastest_start,
    "Hottest streak": _hottest_streak,
    "Best round": _best_round,
}


def _plain_facts(game: Evidence, player: int) -> list[Award]:
    """Return the consolation awards that could go to a player who won no contest, best first.

    There is always at least one. The awards for dealing and for taking part go only to a player who
    never won any chips.
    """
    if pot := game.best_pot(player):
        return [Award("A nice win", game.tell(pot))]
    if won := [each.number for each in game.rounds if each.winner == player]:
        return [Award("A nice win", f"Went out in round {won[0]:,}")]
    facts = []
    if deals := [each.number for each in game.rounds if each.dealt.last_dealer == player]:
        facts.append(Award("Safe hands", f"Dealt the cards in round {deals[0]:,}"))
    if not game.is_complete:
        return [*facts, Award("Good company", f"One of the {game.how_many_played} who played")]
    played = [each for each in game.rounds if player in each.dealt.bets]
    return [*facts, Award("Good sport", f"Played in {counted(len(played), 'round')}")]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
