"""One true, kind award for everyone who was dealt in, worked out from the log alone.

Each contest in turn goes to a player who tops it and has no award yet. Whoever is left over gets
a plain fact about their own game. Only chips that were won and lost at cards are judged.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from companion.results.rounds import dealt_rounds
from companion.rules.chips import CENTRE
from companion.rules.log import GameLog
from companion.rules.standings import standings, winners
from companion.wording import awards as wording
from companion.wording.awards import Award

# How many rounds make the start of a game, and its finish.
_STRETCH = 3


class PotWon(NamedTuple):
    chips: int
    source: str
    """A horse's card, or `CENTRE`."""
    round: int | None
    """None in the face-up deal."""


class Evidence:
    """A finished game, in the forms that the contests need."""

    def __init__(self, log: GameLog) -> None:
        steps = list(log.steps())[::-1]
        self.rounds = dealt_rounds(steps)
        self.is_complete = not any(step.move.type == "count" and step.move.rounds for step in steps)
        """Whether the app saw every round. If not, it knows no totals and nobody's best."""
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
        """Return a horse or the centre as an award names it."""
        return "the centre" if source == CENTRE else wording.horse_name(source, self._horses)

    def best_pot(self, player: int) -> PotWon | None:
        return max(self.pots[player], key=lambda pot: pot.chips, default=None)

    def gains(self, player: int) -> list[int]:
        """Return what the player won or lost in each round, oldest first."""
        return [each.gains[player] for each in self.rounds]


class Entry(NamedTuple):
    """One player's entry for a contest. The highest figure tops it."""

    figure: int
    award: Award


Contest = Callable[[Evidence, int], Entry | None]
"""Returns a player's claim, or None if they did too little to boast of."""


def awards_of(log: GameLog) -> dict[int, Award]:
    """Return each player's award by id. There are none until a game that got going is finished."""
    if not winners(log.table):
        return {}
    game = Evidence(log)
    awards: dict[int, Award] = {}
    for contest in _CONTESTS if game.is_complete else ():
        top = _top_claims(game, contest)
        if waiting := [player for player in top if player not in awards]:
            # The lowest placed has the least else to be proud of.
            player = waiting[-1]
            awards[player] = wording.joint(top[player]) if len(top) > 1 else top[player]
    for player in game.players:
        if player not in awards:
            given = Counter(award.title for award in awards.values())
            awards[player] = min(_plain_facts(game, player), key=lambda fact: given[fact.title])
    return awards


def _top_claims(game: Evidence, contest: Contest) -> dict[int, Award]:
    """Return the award that each player who tops a contest would get. Empty if all are level."""
    claims = {player: claim for player in game.players if (claim := contest(game, player))}
    best = max((claim.figure for claim in claims.values()), default=0)
    top = {player: claim.award for player, claim in claims.items() if claim.figure == best}
    return top if len(top) < len(game.players) else {}


def _biggest_pot(game: Evidence, player: int) -> Entry | None:
    pot = game.best_pot(player)
    if pot is None:
        return None
    return Entry(pot.chips, wording.biggest_pot(pot.chips, game.name_of(pot.source), pot.round))


def _most_rounds_won(game: Evidence, player: int) -> Entry | None:
    won = len([each for each in game.rounds if each.winner == player])
    return Entry(won, wording.most_rounds_won(won)) if won else None


def _best_comeback(game: Evidence, player: int) -> Entry | None:
    """Measure from the most that the player had lost at the end of a round to the very end."""
    running_totals = list(accumulate(game.gains(player)))
    face_up = sum(pot.chips for pot in game.pots[player] if pot.round is None)
    lost = -min(running_totals)
    won = running_totals[-1] + face_up + lost
    return Entry(won, wording.best_comeback(lost, won)) if lost > 0 and won >= 3 else None


def _most_horses(game: Evidence, player: int) -> Entry | None:
    horses = len([pot for pot in game.pots[player] if pot.source != CENTRE])
    return Entry(horses, wording.most_horses(horses)) if horses >= 2 else None


def _first_horse_home(game: Evidence, player: int) -> Entry | None:
    first = next((each for each in game.rounds if each.horses), None)
    if first is None:
        return None
    horse, played_by = next(iter(first.horses.items()))
    award = wording.first_horse_home(game.name_of(horse), first.number)
    return Entry(1, award) if played_by == player else None


def _strongest_finish(game: Evidence, player: int) -> Entry | None:
    gain = sum(game.gains(player)[-_STRETCH:])
    if len(game.rounds) <= _STRETCH or gain <= 0:
        return None
    return Entry(gain, wording.strongest_finish(gain, _STRETCH))


def _fastest_start(game: Evidence, player: int) -> Entry | None:
    gain = sum(game.gains(player)[:_STRETCH])
    if len(game.rounds) <= _STRETCH or gain <= 0:
        return None
    return Entry(gain, wording.fastest_start(gain, _STRETCH))


def _hottest_streak(game: Evidence, player: int) -> Entry | None:
    runs = groupby(gain > 0 for gain in game.gains(player))
    longest = max((len(list(run)) for went_up, run in runs if went_up), default=0)
    return Entry(longest, wording.hottest_streak(longest)) if longest >= 2 else None


def _best_round(game: Evidence, player: int) -> Entry | None:
    gain, number = max((each.gains[player], each.number) for each in game.rounds)
    return Entry(gain, wording.best_round(gain, number)) if gain > 0 else None


_CONTESTS: tuple[Contest, ...] = (
    _biggest_pot,
    _most_rounds_won,
    _best_comeback,
    _most_horses,
    _first_horse_home,
    _strongest_finish,
    _fastest_start,
    _hottest_streak,
    _best_round,
)


def _plain_facts(game: Evidence, player: int) -> Iterator[Award]:
    """Yield what can be said of a player who tops nothing, best first. There is always one."""
    if pot := game.best_pot(player):
        yield wording.nice_win(pot.chips, game.name_of(pot.source), pot.round)
    if deals := [each.number for each in game.rounds if each.dealt.last_dealer == player]:
        yield wording.safe_hands(deals[0])
    if game.is_complete:
        yield wording.good_sport(len([each for each in game.rounds if player in each.dealt.bets]))
    elif not game.pots[player]:
        yield wording.good_company(game.how_many_played)
