"""Reading a tap from the request, having it judged and stored, and answering it."""

import json
import re
import zlib
from collections import OrderedDict
from dataclasses import dataclass, field
from threading import Lock
from typing import NamedTuple, cast
from urllib.parse import quote

from flask import current_app, get_template_attribute, request
from flask.typing import ResponseReturnValue

from companion import codes
from companion.game.game import Game
from companion.rules.errors import Malformed, Refusal
from companion.rules.log import GameLog
from companion.rules.table import Hand, Phase
from companion.storage.games import Write
from companion.taps.actions import Action, parse_action
from companion.taps.judge import judge
from companion.taps.tap import Answered, Phone, Tap, Verdict, remember
from companion.web.access import phones
from companion.web.live.streams import LiveView
from companion.web.live.updates import channels, update_game
from companion.wording.answers import answer, name_of

_SHOWING = re.compile(r"([0-9]{1,6})\.([0-9]{1,6})\.(betting|playing|finished)")
_SCREEN_ID = re.compile(r"\w{1,32}", re.ASCII)
_OUT_OF_DATE = "That page is out of date, so nothing was recorded. Reload it and try again."
_MOST_SCREENS_REMEMBERED = 1000


class Showing(NamedTuple):
    """The version and the hand that a screen shows. Its forms carry them as "12.3.betting"."""

    version: int
    hand: Hand

    def __str__(self) -> str:
        return f"{self.version}.{self.hand.round}.{self.hand.phase}"

    @classmethod
    def from_log(cls, log: GameLog) -> "Showing":
        return cls(log.version, log.table.hand)

    @classmethod
    def from_request(cls) -> "Showing | None":
        """Return the version and hand in the request's `showing` field, or None if it has none."""
        found = _SHOWING.fullmatch(request.values.get("showing", ""))
        if not found:
            return None
        return cls(int(found[1]), Hand(int(found[2]), cast(Phase, found[3])))


class TapResult(NamedTuple):
    """A tap's outcome: the game as it now is, the verdict, and what to tell the screen."""

    game: Game
    tap: Tap
    verdict: Verdict
    message: str | None

    @property
    def status(self) -> int:
        if not self.message:
            return 200
        return 422 if self.verdict.refusal else 409


@dataclass
class _Screen:
    """What the server remembers of one open screen, so that it can ignore a repeated tap."""

    last: Answered | None = None
    lock: Lock = field(default_factory=Lock)
    """Held while a tap of this screen is judged, since two copies of it can arrive together."""


class _Screens:
    """An LRU cache of screens, keyed by their game's code and their own id."""

    def __init__(self) -> None:
        self._screens: OrderedDict[tuple[str, str], _Screen] = OrderedDict()
        self._lock = Lock()

    def get_or_create(self, code: str, screen_id: str) -> _Screen:
        with self._lock:
            screen = self._screens.setdefault((code, screen_id), _Screen())
            self._screens.move_to_end((code, screen_id))
            if len(self._screens) > _MOST_SCREENS_REMEMBERED:
                self._screens.popitem(last=False)
            return screen


def submit(
    code: str, action: Action, phone: Phone | None = None, alongside: Write | None = None
) -> TapResult:
    """Judge this request's tap, and store whatever it changes in the game with this code.

    If the tap is recorded, `alongside` is called to store anything else in the same transaction.
    """
    tap = _tap_from_request(action, phone)
    screen = _screen_of(code, tap)
    with screen.lock:
        game, verdict = update_game(code, lambda game: judge(game, tap, screen.last), alongside)
        screen.last = remember(screen.last, tap, verdict)
    return TapResult(game, tap, verdict, answer(game.log, tap, verdict))


def reply(tapped: TapResult, view: LiveView) -> ResponseReturnValue:
    """Answer htmx with the new view, and with the tap's message if it has one."""
    html = view.update(channels().named(tapped.game.code))
    # A page takes a refusal away when a tap with the same name is made again and counts.
    name = quote(f"{tapped.tap.hand.round} {name_of(tapped.game.log, tapped.tap)}")
    if not tapped.message:
        # Only-View lets a page skip this reply if its stream has already brought the same view.
        return html, {"Only-View": view.id, "Counted": name}
    was_lost = tapped.verdict.outcome != "entered elsewhere"
    message = get_template_attribute("live.html", "added")(
        tapped.message,
        # A message about a tap that lost nothing must not cover one that tells of a loss.
        behind=not was_lost,
        refused=name if was_lost else "",
        # Several chips for one bet are often refused together, and need only one message.
        topic=name if tapped.tap.action.type == "add_chip" else "",
    )
    return html + str(message), tapped.status


def action_from_request() -> Action:
    try:
        data = json.loads(request.form.get("tap_action", ""))
    except (ValueError, RecursionError):
        raise Malformed({"tap_action": "That tap did not say what happened."}) from None
    return parse_action(data)


def _tap_from_request(action: Action, phone: Phone | None) -> Tap:
    form, showing = request.form, Showing.from_request()
    screen, number = form.get("screen", ""), form.get("tap", type=int)
    if number is None:
        # A page with no script cannot number its taps, so they are told apart by what they say.
        number = _form_checksum()
    if not showing or not _SCREEN_ID.fullmatch(screen) or not 0 <= number < 2**32:
        raise Refusal(_OUT_OF_DATE)
    if phone:
        # With its seat in its screen's id, a phone cannot pass its taps off as another screen's.
        screen += f"@{phone.player}"
    queued, device = "queued" in form, phones.this_phone() or None
    return Tap(screen, number, showing.hand, showing.version, action, queued, phone, device)


def _form_checksum() -> int:
    sent = json.dumps([request.path, request.form.to_dict()])
    return zlib.crc32(sent.encode())


def _screen_of(code: str, tap: Tap) -> _Screen:
    if request.form.get("tap", type=int) is None:
        # Without a script, a page's taps have no order to remember.
        return _Screen()
    screens: _Screens = current_app.extensions.setdefault("screens", _Screens())
    return screens.get_or_create(codes.tidy(code), tap.screen)
