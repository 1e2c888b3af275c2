"""A cache of games in memory, so that a request replays only the moves that are new."""

from collections import OrderedDict
from threading import Lock

from companion.game.game import Game


class GameCache:
    """Keeps recently used games in memory, up to a limit on their total size.

    The latest few are kept whatever their size. Otherwise two long games would keep evicting each
    other.
    """

    def __init__(self, most_tables: int = 30_000, fewest_games: int = 8) -> None:
        self._most_tables = most_tables
        self._fewest_games = fewest_games
        self._tables = 0
        self._games: OrderedDict[str, Game] = OrderedDict()
        self._lock = Lock()

    def get(self, code: str) -> Game | None:
        with self._lock:
            if code in self._games:
                self._games.move_to_end(code)
            return self._games.get(code)

    def keep(self, game: Game) -> None:
        """Cache a stored game, unless the same or a newer revision of it is cached already."""
        with self._lock:
            held = self._games.get(game.code)
            if held and held.revision >= game.revision:
                return
            self._tables += game.log.size - (held.log.size if held else 0)
            self._games[game.code] = game
            self._games.move_to_end(game.code)
            while self._tables > self._most_tables and len(self._games) > self._fewest_games:
                self._tables -= self._games.popitem(last=False)[1].log.size
