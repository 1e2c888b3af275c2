"""What each open screen was last told, so that a slow copy of an old tap changes nothing."""

from collections import OrderedDict
from dataclasses import dataclass, field
from threading import Lock

from companion.taps.judge import Answered

_MOST_REMEMBERED = 1000


@dataclass
class Screen:
    last: Answered | None = None
    turn: Lock = field(default_factory=Lock)
    """Two copies of a tap can arrive together."""


class Screens:
    def __init__(self) -> None:
        self._screens: OrderedDict[tuple[str, str], Screen] = OrderedDict()
        self._lock = Lock()

    def of(self, code: str, name: str) -> Screen:
        with self._lock:
            screen = self._screens.setdefault((code, name), Screen())
            self._screens.move_to_end((code, name))
            if len(self._screens) > _MOST_REMEMBERED:
                self._screens.popitem(last=False)
            return screen
