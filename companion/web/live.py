"""Server-sent events: a game's version for programs, and fresh HTML for a live page."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from flask import Response, render_template, request, stream_with_context

from companion.storage.types import Game
from companion.web.access.guard import is_banker
from companion.web.channels import Channel
from companion.web.services import find_game, services

VERSION_HEARTBEAT_SECONDS = 5
# A page that misses two of these opens a new connection.
PAGE_HEARTBEAT_SECONDS = 1

T = TypeVar("T")


class LiveView(NamedTuple):
    """The part of a page that is live, as one audience sees it."""

    revision: int | str
    """Changes when the picture does. With a number, a page never goes back to a lower one."""
    template: str
    context: Callable[[], dict[str, object]]
    audience: Hashable = None
    """All that the context depends on besides the stamp. Nothing may be one browser's own."""

    @property
    def id(self) -> str:
        return f"{services().channels.boot}:{self.revision}"

    def page(self, template: str, **context: object) -> str:
        """A whole page, whose template includes this picture's."""
        return render_template(template, view_id=self.id, **(self.context() | context))

    def update(self, channel: Channel) -> str:
        """The picture alone, marked for htmx to morph into the page."""
        render = partial(self.page, self.template, is_update=True)
        return channel.rendered((self.template, self.audience), self.revision, render)


def stream(
    name: str, subject: Hashable, load: Callable[[], T], view: Callable[[T], LiveView]
) -> Response:
    """A page's stream. It listens on the channel `name`, and sends each new view of `subject`.

    Pushing the picture is ten times quicker than having every phone fetch it.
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
    """The public stream: the version on connecting, after each move and as a heartbeat."""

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
    """At once, and then at each bell or heartbeat, for as long as the watcher may stay.

    One for whom there is no room is answered once, since a browser gives up on an error status.
    """
    channels = services().channels
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    with channels.watching(name) as (channel, stays):
        while not channels.closed and not has_left():
            generation = channel.generation
            yield channel, stays
            if not stays:
                return
            channel.wait(generation, heartbeat)


def _streamed(events: Iterator[str]) -> Response:
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Response(stream_with_context(events), headers=headers, mimetype="text/event-stream")
