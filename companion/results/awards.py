"""One true, kind award for everyone who played, worked out from the log alone.

Each contest in turn goes to a player who tops it and has no award yet. Whoever is left over gets
a plain fact about their own game. Rounds that were played without the app count for nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.results.rounds import dealt_rounds
from companion.rules import moves
from companion.rules.chips import CENTRE
from companion.rules.log import GameLog
from companion.rules.standings import leaders, standings, winners
from companion.wording import awards as wording
from companion.wording.awards import Award

# How many rounds make the start of a game, and its finish.
_STRETCH = 3
# Chips that were bought, or found in a count, are no comeback.
_RESETS_A_COMEBACK = ("top_up", "hand_back", "count")


class Pot(NamedTuple):
    chips: int
    source: str
    """A horse's card, or `CENTRE`."""
    round: int | None
    """None in the face-up deal."""


class Evidence:
    """A finished game, in the forms that the contests need."""

    def __init__(self, log: GameLog) -> None:
        self.table = log.table
        steps = list(log.steps())[::-1]
        self.rounds = dealt_rounds(steps)
        self.turning_points = [
            step for step in steps if step.ends_round or step.move.type in _RESETS_A_COMEBACK
        ]
        """The only steps that matter to a comeback."""
        self.players = [
            row.player.id for row in standings(self.table) if row.player.id in self.table.played
        ]
        """The ids of those who played, best first."""
        self.pots: dict[int, list[Pot]] = {player.id: [] for player in self.table.players}
        """By player id, each pot that they took from a horse or the centre."""
        self._horses = set(log.setup.horses)
        for step in steps:
            self._horses.update(step.after.terms.horses)
            round_number = None if step.before.phase == "finished" else step.round
            for won in step.transfers:
                if won.wins_a_pot:
                    self.pots[int(won.to)].append(Pot(won.chips, str(won.source), round_number))
        self.rounds_led = Counter(
            row.player.id for each in self.rounds if each.ended for row in leaders(each.ended)
        )

    def name_of(self, source: str) -> str:
        """Return a horse or the centre as an award names it."""
        return "the centre" if source == CENTRE else wording.horse_name(source, self._horses)

    def best_pot(self, player: int) -> Pot | None:
        return max(self.pots[player], key=lambda pot: pot.chips, default=None)

    def favourite(self, player: int) -> tuple[str, int] | None:
        """Return the horse that the player chose most often, and in how many rounds."""
        picks = Counter(horse for each in self.rounds for horse in each.picks.get(player, ()))
        return picks.most_common(1)[0] if picks else None

    def gain_over(self, player: int, first_round: int) -> int:
        """Return what the player gained in a stretch of rounds, or 0 if any of them is unknown."""
        numbers = range(first_round, first_round + _STRETCH)
        known = [each for each in self.rounds if each.number in numbers and each.ended]
        return sum(each.gains[player] for each in known) if len(known) == _STRETCH else 0


class Claim(NamedTuple):
    """One player's entry for a contest. The highest figure tops it."""

    figure: int
    award: Award


Contest = Callable[[Evidence, int], Claim | None]
"""Returns a player's claim, or None if they did too little to boast of."""


def awards_of(log: GameLog) -> dict[int, Award]:
    """Return each player's award by id. There are none until a game that got going is finished."""
    if not winners(log.table):
        return {}
    game = Evidence(log)
    awards: dict[int, Award] = {}
    for contest in _CONTESTS:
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


def _biggest_pot(game: Evidence, player: int) -> Claim | None:
    pot = game.best_pot(player)
    if pot is None:
        return None
    return Claim(pot.chips, wording.biggest_pot(pot.chips, game.name_of(pot.source), pot.round))


def _most_rounds_won(game: Evidence, player: int) -> Claim | None:
    won = len([each for each in game.rounds if each.winner == player])
    return Claim(won, wording.most_rounds_won(won)) if won else None


def _best_comeback(game: Evidence, player: int) -> Claim | None:
    """Measure from the player's lowest stack at the end of a round to their final one.

    It looks back only as far as the latest count, or the latest time that they bought chips.
    """
    final = game.table.chips[player]
    lowest = final
    for step in reversed(game.turning_points):
        move = step.move
        bought = isinstance(move, moves.TopUp | moves.HandBack) and move.player == player
        if bought or move.type == "count":
            break
        if step.ends_round and player in step.after.chips:
            lowest = min(lowest, step.after.chips[player])
    if lowest >= game.table.terms.starting_chips or final - lowest < 3:
        return None
    return Claim(final - lowest, wording.best_comeback(lowest, final))


def _most_horses(game: Evidence, player: int) -> Claim | None:
    horses = len([pot for pot in game.pots[player] if pot.source != CENTRE])
    return Claim(horses, wording.most_horses(horses)) if horses >= 2 else None


def _longest_lead(game: Evidence, player: int) -> Claim | None:
    rounds = game.rounds_led[player]
    return Claim(rounds, wording.longest_lead(rounds)) if rounds >= 2 else None


def _first_horse_home(game: Evidence, player: int) -> Claim | None:
    for number, each in enumerate(game.rounds, 1):
        if each.number != number:
            return None  # An earlier round was played without the app, and may have had one.
        if each.horses:
            horse, played_by = next(iter(each.horses.items()))
            award = wording.first_horse_home(game.name_of(horse), number)
            return Claim(1, award) if played_by == player else None
        if not each.ended:
            return None  # This round was finished without the app, and may have had one.
    return None


def _strongest_finish(game: Evidence, player: int) -> Claim | None:
    first_round = game.table.rounds_played - _STRETCH + 1
    gain = game.gain_over(player, first_round)
    if first_round <= 1 or gain <= 0:
        return None
    return Claim(gain, wording.strongest_finish(gain, _STRETCH))


def _fastest_start(game: Evidence, player: int) -> Claim | None:
    gain = game.gain_over(player, first_round=1)
    if game.table.rounds_played <= _STRETCH or gain <= 0:
        return None
    return Claim(gain, wording.fastest_start(gain, _STRETCH))


def _best_tipster(game: Evidence, player: int) -> Claim | None:
    rounds = len([each for each in game.rounds if each.good_picks(player)])
    return Claim(rounds, wording.best_tipster(rounds)) if rounds >= 2 else None


def _most_loyal(game: Evidence, player: int) -> Claim | None:
    horse, rounds = game.favourite(player) or ("", 0)
    return Claim(rounds, wording.most_loyal(game.name_of(horse), rounds)) if rounds >= 3 else None


def _hottest_streak(game: Evidence, player: int) -> Claim | None:
    streak_to: Counter[int] = Counter()
    for each in game.rounds:
        if each.ended and each.gains[player] > 0:
            streak_to[each.number] = streak_to[each.number - 1] + 1
    longest = max(streak_to.values(), default=0)
    return Claim(longest, wording.hottest_streak(longest)) if longest >= 2 else None


def _best_round(game: Evidence, player: int) -> Claim | None:
    gains = [(each.gains[player], each.number) for each in game.rounds if each.ended]
    gain, number = max(gains, default=(0, 0))
    return Claim(gain, wording.best_round(gain, number)) if gain > 0 else None


_CONTESTS: tuple[Contest, ...] = (
    _biggest_pot,
    _most_rounds_won,
    _best_comeback,
    _most_horses,
    _longest_lead,
    _first_horse_home,
    _strongest_finish,
    _fastest_start,
    _best_tipster,
    _most_loyal,
    _hottest_streak,
    _best_round,
)


def _plain_facts(game: Evidence, player: int) -> Iterator[Award]:
    """Yield what can be said of a player who tops nothing, best first. There is always one."""
    if pot := game.best_pot(player):
        yield wording.nice_win(pot.chips, game.name_of(pot.source), pot.round)
    for each in game.rounds:
        if horses := each.good_picks(player):
            yield wording.good_eye(game.name_of(horses[0]), each.number)
            break
    if favourite := game.favourite(player):
        horse, rounds = favourite
        yield wording.true_fan(game.name_of(horse), rounds)
    if deals := [each for each in game.rounds if each.dealt.last_dealer == player]:
        yield wording.safe_hands(len(deals))
    if played := [each for each in game.rounds if player in each.dealt.bets]:
        yield wording.good_sport(len(played))
    else:
        yield wording.good_company(len(game.players))
