"""From a posted form to a verdict: the way that every tap on every screen goes."""

import json
import re
import zlib
from collections.abc import Callable
from typing import NamedTuple, cast

from flask import get_template_attribute, request
from flask.typing import ResponseReturnValue

from companion.rules.errors import Malformed
from companion.rules.log import GameLog
from companion.rules.table import Hand, Phase
from companion.storage.types import Game
from companion.taps import actions, judge
from companion.taps.seating import Seating
from companion.web.live import LiveView
from companion.web.screens import Screen
from companion.web.services import commit, services
from companion.wording.answers import answer

_SHOWING = re.compile(r"([0-9]{1,6})\.([0-9]{1,6})\.(betting|playing|finished)")
_SCREEN = re.compile(r"\w{1,32}", re.ASCII)
_OUT_OF_DATE = {"": "That page is out of date, so nothing was recorded. Reload it and try again."}


class Showing(NamedTuple):
    """What a screen had on it, which its forms carry in one field."""

    version: int
    hand: Hand

    def __str__(self) -> str:
        return f"{self.version}.{self.hand.round}.{self.hand.phase}"

    @classmethod
    def now(cls, log: GameLog) -> "Showing":
        return cls(log.version, log.table.hand)

    @classmethod
    def sent(cls) -> "Showing | None":
        found = _SHOWING.fullmatch(request.values.get("showing", ""))
        return cls(int(found[1]), Hand(int(found[2]), cast(Phase, found[3]))) if found else None


class Tapped(NamedTuple):
    game: Game
    verdict: judge.Verdict
    message: str | None

    @property
    def status(self) -> int:
        return 200 if not self.message else 422 if self.verdict.refusal else 409


def as_json(action: actions.Action) -> str:
    """The value of a button that says this."""
    fields = {"type": action.type, **action.model_dump(mode="json", exclude_defaults=True)}
    return json.dumps(fields, separators=(",", ":"))


def action_on_the_button() -> actions.Action:
    try:
        data = json.loads(request.form.get("tap_action", ""))
    except (ValueError, RecursionError):
        raise Malformed({"tap_action": "That tap did not say what happened."}) from None
    return actions.parse_action(data)


def take(
    game: Game,
    wish: judge.Wish,
    reseat: Callable[[Game], Seating] = lambda game: game.meta.seating,
    seat: int | None = None,
) -> Tapped:
    """Judge the tap that this request carries, and commit whatever it records.

    A tap that counts also gives the game the seating that `reseat` makes, which may refuse it.
    """
    form, showing = request.form, Showing.sent()
    name, number = form.get("screen", ""), form.get("tap", type=int)
    if not showing or not _SCREEN.fullmatch(name) or not 0 <= (number or 0) < 1 << 32:
        raise Malformed(_OUT_OF_DATE)
    # A phone cannot pass its taps off as another screen's.
    name += f"@{seat}" if seat else ""
    if number is None:
        # With no script to count them, a page's taps are told apart by what they say.
        screen, number = Screen(), zlib.crc32(ascii((request.path, [*form.items()])).encode())
    else:
        screen = services().screens.of(game.code, name)
    tap = judge.Tap(name, number, showing.hand, showing.version, wish, "queued" in form, seat)
    verdicts = []

    def advance(game: Game) -> Game:
        seating = game.meta.seating

        def wished(log: GameLog) -> actions.Action | None:
            nonlocal seating
            seating = reseat(game)
            return wish(log) if callable(wish) else wish

        log, verdict = judge.decide(game.log, tap._replace(wish=wished), screen.last)
        verdicts.append(verdict)
        return game._replace(log=log).seated(seating) if verdict.counts else game

    with screen.turn:
        game, verdict = commit(game, advance), verdicts[-1]
        if not screen.last or number > screen.last.number:
            screen.last = judge.Answered(number, verdict)
    return Tapped(game, verdict, answer(game.log, tap.hand, verdict))


def reply(tapped: Tapped, live_view: LiveView) -> ResponseReturnValue:
    """For htmx: the new picture, and whatever is to be added to the page's messages."""
    update = live_view.update(services().channels.named(tapped.game.code))
    if tapped.message:
        return update + str(
            get_template_attribute("live.html", "added")(tapped.message)
        ), tapped.status
    return update, {"Only-View": live_view.id}
