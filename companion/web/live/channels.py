"""Channels, on which live screens wait for their game to change."""

import secrets
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock
from time import monotonic
from typing import Any, NamedTuple, TypeVar

MOST_STREAMS = 100
EVERY_GAME = "*"
"""The channel that hears of a change to any game."""

# A command that changes a game runs in another process and notifies nobody here, so what was
# loaded is kept only for this long.
_TRUSTED_SECONDS = 1

T = TypeVar("T")


class _Loaded(NamedTuple):
    generation: int
    at: float
    value: Any


class Channel:
    """The streams that are watching one game, or every game.

    After a change, the first stream to wake loads and renders it, and the others reuse that work.
    """

    def __init__(self) -> None:
        self.watchers = 0
        self.generation = 0
        """How many times the channel has been notified."""
        self._changed = Condition()
        self._work = Lock()
        self._loaded: dict[Hashable, _Loaded] = {}
        self._rendered: dict[Hashable, tuple[object, str]] = {}

    def notify(self) -> None:
        with self._changed:
            self.generation += 1
            self._changed.notify_all()

    def wait(self, generation_seen: int, seconds: float) -> None:
        """Block until `generation` differs from `generation_seen`, or `seconds` have passed."""
        with self._changed:
            self._changed.wait_for(lambda: self.generation != generation_seen, seconds)

    def loaded(self, subject: Hashable, load: Callable[[], T]) -> T:
        """Return `load()`, cached by `subject` until the channel changes or a short time passes."""
        with self._work:
            generation, now = self.generation, monotonic()
            held = self._loaded.get(subject)
            if not held or held.generation != generation or now - held.at > _TRUSTED_SECONDS:
                held = self._loaded[subject] = _Loaded(generation, now, load())
            value: T = held.value
            return value

    def rendered(self, audience: Hashable, revision: object, render: Callable[[], str]) -> str:
        """Return what `render` gives, calling it only once for each audience and revision."""
        with self._work:
            last_revision, html = self._rendered.get(audience, (None, ""))
            if last_revision != revision:
                html = render()
                self._rendered[audience] = (revision, html)
            return html


class Channels:
    def __init__(self) -> None:
        self.boot = secrets.token_hex(4)
        """An id for this run of the app, since a restore can lower a game's revision."""
        self.closed = False
        self._streams = 0
        self._channels: dict[str, Channel] = {}
        self._changing: list[str] = []
        self._lock = Lock()

    @contextmanager
    def watching(self, name: str) -> Iterator[tuple[Channel, bool]]:
        """Join a channel while the block runs.

        Yield the channel, and whether the server has room to keep this stream open.
        """
        with self._lock:
            channel = self._channels.setdefault(name, Channel())
            channel.watchers += 1
            stays = self._streams < MOST_STREAMS
            if stays:
                self._streams += 1
        try:
            yield channel, stays
        finally:
            with self._lock:
                if stays:
                    self._streams -= 1
                channel.watchers -= 1
                if not channel.watchers:
                    del self._channels[name]

    def named(self, name: str) -> Channel:
        """Return the channel with this name, or a throwaway one if nobody is watching it."""
        return self._channels.get(name) or Channel()

    @contextmanager
    def changing(self, code: str) -> Iterator[None]:
        """Mark a game as being changed while the block runs. Call `announce` afterwards."""
        with self._lock:
            self._changing.append(code)
        try:
            yield
        finally:
            with self._lock:
                self._changing.remove(code)

    def announce(self, code: str) -> None:
        """Wake a game's streams, unless another request is still changing it.

        That request will announce it too, so taps that arrive together are rendered only once.
        """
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
