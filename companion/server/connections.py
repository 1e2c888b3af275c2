"""Setting the waitress server up for many phones, which may drop off the Wi-Fi at any time."""

import logging
import socket
import sys
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from companion.web.live.channels import MOST_STREAMS

SILENCE_SECONDS = 30
"""How long to wait for a device to acknowledge data before dropping its connection."""
WAITRESS: dict[str, Any] = {
    # Each live screen holds a thread, and taps need some to be left over.
    "threads": MOST_STREAMS + 28,
    "connection_limit": 400,
    # Connections that ask for nothing must not use that limit up for long.
    "channel_timeout": 8,
    "cleanup_interval": 1,
    # Reading ahead is how waitress notices that a watcher has gone, which is no cause for alarm.
    "channel_request_lookahead": 1,
    "log_socket_errors": False,
    # The app decides whether to believe a proxy's headers.
    "clear_untrusted_proxy_headers": False,
    # Well above the app's own limits, so that those are refused in the app's own words.
    "max_request_body_size": 128 * 1024 * 1024,
}

_OPEN_FILES = 1024
_MACOS_TCP_RXT_CONNDROPTIME = 0x80


def server_for(
    app: WSGIApplication, listener: socket.socket, prefix: str = ""
) -> BaseWSGIServer | MultiSocketServer:
    _raise_open_file_limit()
    # Waitress counts a thread that is still starting as busy, and would warn of a queue.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(app, sockets=[listener], url_prefix=prefix, **WAITRESS)
    if option := _silence_timeout_option():
        # The option is tried first, since one that the system refuses would fail every connection.
        with suppress(OSError):
            listener.setsockopt(*option)
            server.adj.socket_options = [*server.adj.socket_options, option]
    return server


def _silence_timeout_option() -> tuple[int, int, int] | None:
    """Return the socket option that drops a device after `SILENCE_SECONDS`, if one is needed.

    Linux and macOS would go on resending for many minutes. Windows soon stops by itself.
    """
    if sys.platform == "linux":
        return socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SILENCE_SECONDS * 1000
    if sys.platform == "darwin":
        return socket.IPPROTO_TCP, _MACOS_TCP_RXT_CONNDROPTIME, SILENCE_SECONDS
    return None


def _raise_open_file_limit() -> None:
    """Allow an open file for each connection. macOS allows only 256 at first."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
