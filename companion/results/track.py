"""Where each player's runner stands on the track, as a percentage of the way along it."""

from itertools import pairwise
from typing import NamedTuple

from companion.results.figures import Results
from companion.rules.standings import anyone_topped_up, standings
from companion.rules.table import Table
from companion.wording.words import up_or_down

_MOST_FRAMES = 12
# The track shows at least this many rounds' bets on each side of level, so that the first chip
# of a game does not carry a runner from one end to the other.
_ROUNDS_OF_ROOM = 5
# In the replay, how far the last runner has come, as a share of how far the leader has.
_LAST_RUNNERS_SHARE = 0.4


class Frame(NamedTuple):
    """One moment of the race's replay: each runner's position and chips label, by player id."""

    caption: str
    positions: dict[int, float]
    figures: dict[int, str]


def positions(table: Table) -> dict[int, float]:
    """Return where each runner stands now, by player id. A better place is always further on."""
    scores = _scores(table)
    terms = table.terms
    room = min(terms.starting_chips, _ROUNDS_OF_ROOM * (terms.ante + terms.stake))
    back = min(-room, *scores.values())
    front = max(1.5 * room, *scores.values())
    return {
        player: round(100 * (score - back) / (front - back), 2) for player, score in scores.items()
    }


def figures(table: Table, is_net: bool) -> dict[int, str]:
    """Return the text to show ahead of each runner, which is their chips or a gain like "up 3"."""
    rows = standings(table)
    return {row.player.id: up_or_down(row.net) if is_net else f"{row.chips:,}" for row in rows}


def replay(results: Results) -> list[Frame]:
    """Return the frames that replay a finished game as a race, from start to winning post."""
    start, *after_rounds = [stage.table for stage in results.stages]
    if not results.changed_after_last_round:
        # The last round's table is the final one, which has a frame of its own below.
        after_rounds = after_rounds[:-1]
    every = len(after_rounds) // _MOST_FRAMES + 1
    moments = [("And they’re off!", start)]
    moments += [(f"Round {table.rounds_played:,}", table) for table in after_rounds[::every]]
    moments.append(("At the post…", results.table))
    is_net = anyone_topped_up(results.table)
    return [
        Frame(caption, _field(table, 100 * number / (len(moments) - 1)), figures(table, is_net))
        for number, (caption, table) in enumerate(moments)
    ]


def _field(table: Table, leaders_position: float) -> dict[int, float]:
    """Return each runner's position in the replay, given the position of the leader."""
    scores = _scores(table)
    best = max(scores.values())
    spread = best - min(scores.values()) or 1
    placed = {}
    for player, score in scores.items():
        behind = (1 - _LAST_RUNNERS_SHARE) * (best - score) / spread
        placed[player] = round(leaders_position * (1 - behind), 2)
    return placed


def _scores(table: Table) -> dict[int, int]:
    """Map each player's id to a score for placing their runner, normally their net chips.

    A score is lowered if need be to keep it below the scores of better-placed players. That is
    needed for those who dropped out of an elimination game, or who never played.
    """
    rows = standings(table)
    scores = {rows[0].player.id: rows[0].net}
    for ahead, row in pairwise(rows):
        score_ahead = scores[ahead.player.id]
        tied = row.place == ahead.place
        scores[row.player.id] = score_ahead if tied else min(row.net, score_ahead - 1)
    return scores
