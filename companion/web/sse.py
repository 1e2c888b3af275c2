"""The stream of server-sent events for one screen."""

from collections.abc import Callable, Iterator

from flask import request

from companion.web.channels import Scene
from companion.web.services import services

HEARTBEAT_SECONDS = 5


def load_scene(code: str) -> Scene:
    games = services().games
    game = games.find(code)
    return Scene(game, games.successor(game))


def events(
    code: str, stamp: str | None, me: int | None, render: Callable[[Scene, int | None], str]
) -> Iterator[bytes]:
    """The version on connecting, after each move and as a heartbeat.

    A page that gives the `stamp` of what it shows is also sent its view whenever that is out of
    date. Pushing the view is ten times quicker than having every phone fetch it.
    """
    channels = services().channels
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)

    def view_event(scene: Scene, me: int | None) -> bytes:
        return b"event: view\ndata: %b\n\n" % " ".join(render(scene, me).splitlines()).encode()

    with channels.watching(code) as (channel, stays):
        chunk = b"retry: 1000\n" if stays else b"retry: 3000\n"
        rang, told = False, None
        bells = channel.bells
        while not channels.closed and not has_left():
            scene = channel.scene(lambda: load_scene(code), afresh=not rang)
            if stamp not in (None, scene.stamp):
                chunk += channel.view(scene, me, view_event)
                stamp = scene.stamp
            version = scene.game.night.version
            for each in range(version if told is None else min(told + 1, version), version + 1):
                chunk += b"data: %d\n\n" % each
            if not stays:
                # A browser gives up for good on an error status, so say "ask again" instead.
                yield chunk + b"event: busy\ndata: busy\n\n"
                return
            yield chunk
            chunk, told = b"", version
            rang = channel.wait(bells, HEARTBEAT_SECONDS)
            bells = channel.bells
