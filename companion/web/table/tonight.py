"""What a game's screens say of its evening."""

from typing import NamedTuple

from companion.game.evening import Evening
from companion.game.game import Game
from companion.rules.evening import by_currency
from companion.rules.table import Player
from companion.web.common.services import services
from companion.wording import evening as wording
from companion.wording.commentary import Line


class Tonight(NamedTuple):
    headline: Line
    for_money: bool
    own_part: wording.OwnPart | None


def tonight(game: Game, me: int | None = None) -> Tonight | None:
    """Return the evening's total, or None unless this game and another one are decided."""
    return total_of(services().games.evening_of(game), game, me) if game.decided else None


def total_of(evening: Evening, game: Game, me: int | None) -> Tonight | None:
    """Return what `tonight` does, for a caller that has read the game's evening already."""
    if not (game.decided and evening.has_total):
        return None
    return Tonight(
        headline=wording.headline(evening),
        for_money=bool(by_currency(evening.counted)),
        own_part=wording.own_part(evening, game.table.player(me).name) if me else None,
    )


def leavers_debts(game: Game, player: Player) -> list[str]:
    """Return what a player who leaves owes or is owed for the evening so far."""
    return wording.debts_at_the_door(services().games.evening_of(game), game, player)
