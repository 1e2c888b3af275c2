"""Choosing which game a player's phone goes to next, even if they move to another table."""

from companion.evening.evening import Evening, Sitting
from companion.evening.store import Evenings
from companion.game.game import Game


def seat_to_join(evenings: Evenings, evening: Evening, game: Game, player: int) -> Sitting | None:
    """Return the seat in another game that this player's phone should go to, or None to stay.

    The first choice is their seat in the evening's newest unfinished game, at any table. If they
    are in no unfinished game, it is their seat in the game that followed `game`.
    """
    here = evening.sitting(game.code, player)
    if here is None:
        return None
    for sitting in reversed(evening.sittings_of(here.person)):
        summary = sitting.game.summary
        in_play = not summary.finished and not sitting.game.removed_at
        if in_play and sitting.player not in summary.gone:
            return None if sitting == here else sitting
    if not game.next_game:
        return None
    its_evening = evening if game.next_game in evening.games else evenings.of(game.next_game)
    for sitting in its_evening.sittings_of(here.person):
        if sitting.game.code == game.next_game and not sitting.game.summary.is_false_start:
            return sitting
    return None
