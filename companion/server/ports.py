"""Taking a port that is truly free."""

import errno
import socket
from contextlib import suppress

import click

from companion import network

USUAL_PORT = 8000
_NEXT_PORTS = 20


def listen(host: str, port: int) -> socket.socket:
    """Bound here, since waitress sets an option that lets Windows share a port that is taken."""
    try:
        return _bound(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "is taken: stop the program that is using it, or choose another with --port"
        else:
            advice = f"cannot be opened on {host}: check --host, or choose another with --port"
        raise click.ClickException(f"Port {port} {advice}.") from error


def listen_where_free(host: str) -> socket.socket:
    """On the usual port or the next that is free; failing those, on any."""
    for port in range(USUAL_PORT, USUAL_PORT + _NEXT_PORTS):
        with suppress(OSError):
            return _bound(host, port)
    return listen(host, 0)


def _bound(host: str, port: int) -> socket.socket:
    if network.listens_everywhere(host):
        # A system may grant every address but the one that this machine's browser will use.
        for loopback in ("127.0.0.1", "::1"):
            try:
                _server(loopback, port).close()
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise
    return _server(host, port)


def _server(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address = ("" if host == "*" else host, port)
    return socket.create_server(address, family=family, dualstack_ipv6=host == "::")
