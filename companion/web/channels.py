"""Where live screens wait for news, and share the work of drawing it."""

import secrets
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock
from time import monotonic
from typing import Any, TypeVar

MOST_STREAMS = 100
EVERY_GAME = "*"
"""The channel that hears of a change to any game."""

# A change made by a command rings no bell here, so what was loaded is not trusted for long.
_TRUSTED_SECONDS = 1

T = TypeVar("T")


class Channel:
    """One subject's watchers. The first to wake loads and draws, and the rest share its work."""

    def __init__(self) -> None:
        self.watchers = 0
        self.generation = 0
        self._changed = Condition()
        self._work = Lock()
        self._loaded: dict[Hashable, tuple[int, float, Any]] = {}
        self._rendered: dict[Hashable, tuple[object, str]] = {}

    def notify(self) -> None:
        with self._changed:
            self.generation += 1
            self._changed.notify_all()

    def wait(self, generation_seen: int, seconds: float) -> None:
        """Until the bell has rung again, or this long at most."""
        with self._changed:
            self._changed.wait_for(lambda: self.generation != generation_seen, seconds)

    def loaded(self, subject: Hashable, load: Callable[[], T]) -> T:
        with self._work:
            generation, held = self.generation, self._loaded.get(subject)
            if not held or held[0] != generation or held[1] < monotonic() - _TRUSTED_SECONDS:
                held = self._loaded[subject] = (generation, monotonic(), load())
            state: T = held[2]
            return state

    def rendered(self, audience: Hashable, revision: object, render: Callable[[], str]) -> str:
        with self._work:
            if audience not in self._rendered or self._rendered[audience][0] != revision:
                self._rendered[audience] = (revision, render())
            return self._rendered[audience][1]


class Channels:
    def __init__(self) -> None:
        self.boot = secrets.token_hex(4)
        """Tells this run of the app from the last, whose data may have been newer."""
        self.closed = False
        self._streams = 0
        self._channels: dict[str, Channel] = {}
        self._changing: list[str] = []
        self._lock = Lock()

    @contextmanager
    def watching(self, name: str) -> Iterator[tuple[Channel, bool]]:
        """The channel, and whether there is room for this watcher to stay on it."""
        with self._lock:
            channel = self._channels.setdefault(name, Channel())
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
                    del self._channels[name]

    def named(self, name: str) -> Channel:
        """The channel if anybody is watching it, and otherwise one that nobody shares."""
        return self._channels.get(name) or Channel()

    @contextmanager
    def changing(self, code: str) -> Iterator[None]:
        """Hold a game's news back meanwhile. Whoever does this must `announce` afterwards."""
        with self._lock:
            self._changing.append(code)
        try:
            yield
        finally:
            with self._lock:
                self._changing.remove(code)

    def announce(self, code: str) -> None:
        """Of taps that arrive together only the last rings, or each would be drawn for everyone."""
        if code in self._changing:
            return
        for name in (code, EVERY_GAME):
            if channel := self._channels.get(name):
                channel.notify()

    def close(self) -> None:
        """End every stream, so that the server can stop at once."""
        self.closed = True
        for channel in list(self._channels.values()):
            channel.notify()
