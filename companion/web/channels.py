"""Where a game's live screens wait for news."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock
from typing import NamedTuple

from companion.storage.shapes import Game

MOST_STREAMS = 100


class Scene(NamedTuple):
    """All that a players' page depends on."""

    game: Game
    successor: str | None

    @property
    def stamp(self) -> str:
        return f"{self.game.night.version}{'-' + self.successor if self.successor else ''}"


class Channel:
    """One game's watchers. The first to wake loads and renders, and the rest share its work."""

    def __init__(self) -> None:
        self.watchers = 0
        self.bells = 0
        self._bell = Condition()
        self._work = Lock()
        self._loaded: tuple[int, Scene] | None = None
        self._views: dict[int | None, tuple[str, bytes]] = {}

    def ring(self) -> None:
        with self._bell:
            self.bells += 1
            self._bell.notify_all()

    def wait(self, bells_heard: int, seconds: float) -> bool:
        """Whether the bell has rung again, waiting this long at most."""
        with self._bell:
            return self._bell.wait_for(lambda: self.bells != bells_heard, seconds)

    def scene(self, load: Callable[[], Scene], afresh: bool) -> Scene:
        with self._work:
            bells = self.bells
            if afresh or self._loaded is None or self._loaded[0] != bells:
                self._loaded = (bells, load())
            return self._loaded[1]

    def view(
        self, scene: Scene, me: int | None, render: Callable[[Scene, int | None], bytes]
    ) -> bytes:
        with self._work:
            if me not in self._views or self._views[me][0] != scene.stamp:
                self._views[me] = (scene.stamp, render(scene, me))
            return self._views[me][1]


class Channels:
    def __init__(self) -> None:
        self.closed = False
        self._streams = 0
        self._channels: dict[str, Channel] = {}
        self._lock = Lock()

    @contextmanager
    def watching(self, code: str) -> Iterator[tuple[Channel, bool]]:
        """The game's channel, and whether there is room for this watcher to stay on it."""
        with self._lock:
            channel = self._channels.setdefault(code, Channel())
            channel.watchers += 1
            stays = self._streams < MOST_STREAMS
            self._streams += stays
        try:
            yield channel, stays
        finally:
            with self._lock:
                self._streams -= stays
                channel.watchers -= 1
                if not channel.watchers:
                    del self._channels[code]

    def announce(self, code: str) -> None:
        if channel := self._channels.get(code):
            channel.ring()

    def close(self) -> None:
        """End every stream, so that the server can stop at once."""
        self.closed = True
        for channel in list(self._channels.values()):
            channel.ring()
