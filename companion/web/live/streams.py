"""Server-sent events: a game's version for programs, and fresh HTML for a live page."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from flask import Response, render_template, request, stream_with_context

from companion.game.game import Game, Revision
from companion.web.access.guard import is_banker
from companion.web.common.services import find_game
from companion.web.live.channels import Channel
from companion.web.live.updates import channels

VERSION_HEARTBEAT_SECONDS = 5
# A page that misses two heartbeats opens a new connection.
PAGE_HEARTBEAT_SECONDS = 1

T = TypeVar("T")


class LiveView(NamedTuple):
    """The part of a page that follows a game or a league, as one audience sees it."""

    revision: Revision | str
    """A value that changes whenever the view does. A page ignores views older than it shows."""
    template: str
    context: Callable[[], dict[str, object]]
    """Returns the template's variables. It is called only if the view has to be rendered."""
    audience: Hashable = None
    """A key for whatever else the view depends on, such as which player is looking.

    Screens with the same audience are sent the same HTML.
    """

    @property
    def id(self) -> str:
        return f"{channels().boot}:{self.revision}"

    def page(self, template: str, **context: object) -> str:
        """Render a whole page from `template`, which must include this view's template."""
        return render_template(template, view_id=self.id, **(self.context() | context))

    def update(self, channel: Channel) -> str:
        """Render the view alone, marked for htmx to morph into the page."""
        render = partial(self.page, self.template, is_update=True)
        return channel.rendered((self.template, self.audience), self.revision, render)


def stream(
    name: str, subject: Hashable, load: Callable[[], T], view: Callable[[T], LiveView]
) -> Response:
    """Return a stream that sends a page its view's HTML whenever that changes.

    `name` is the channel to watch. `load` reads the game or league, and streams with the same
    `subject` share the result. `view` turns that result into this page's view.
    """

    def events() -> Iterator[str]:
        shown = request.headers.get("Last-Event-ID") or request.args.get("shown")
        was_banker = is_banker()
        for channel, stays in _wakings(name, PAGE_HEARTBEAT_SECONDS):
            if was_banker and not is_banker():
                return
            live_view = view(channel.loaded(subject, load))
            news = ""
            if live_view.id != shown:
                shown = live_view.id
                lines = live_view.update(channel).replace("\n", "\ndata: ")
                news = f"id: {shown}\ndata: {lines}\n\n"
            yield news + f"retry: {100 if stays else 3000}\nevent: beat\n\n"

    return _streamed(events())


def game_stream(typed_code: str, view: Callable[[Game], LiveView]) -> Response:
    code = find_game(typed_code).code
    return stream(code, code, lambda: find_game(code), view)


def versions(code: str) -> Response:
    """Return a stream of the game's version, sent on connecting, after each move and when idle."""

    def events() -> Iterator[str]:
        told = None
        for channel, stays in _wakings(code, VERSION_HEARTBEAT_SECONDS):
            version = channel.loaded(code, lambda: find_game(code)).log.version
            retry = f"retry: {1000 if stays else 3000}\n" if told is None else ""
            first = version if told is None else min(told + 1, version)
            yield retry + "".join(f"data: {each}\n\n" for each in range(first, version + 1))
            told = version

    return _streamed(events())


def _wakings(name: str, heartbeat: float) -> Iterator[tuple[Channel, bool]]:
    """Yield (channel, stays) at once, and again at each change or heartbeat.

    If the server has no room for another stream, `stays` is false and it yields only once. The
    browser then tries again after a pause. An error status would make it give up for good.
    """
    all_channels = channels()
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    with all_channels.watching(name) as (channel, stays):
        while not all_channels.closed and not has_left():
            generation = channel.generation
            yield channel, stays
            if not stays:
                return
            channel.wait(generation, heartbeat)


def _streamed(events: Iterator[str]) -> Response:
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Response(stream_with_context(events), headers=headers, mimetype="text/event-stream")
