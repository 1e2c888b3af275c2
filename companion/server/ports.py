"""Opening the port that the app listens on."""

import errno
import socket
from contextlib import suppress

import click

from companion import network

USUAL_PORT = 8000
_NEXT_PORTS = 20


def listen(host: str, port: int) -> socket.socket:
    """Return a socket that listens on this port, or fail if the port is taken, even on Windows."""
    try:
        return _bind(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "is taken: stop the program that is using it, or choose another with --port"
        else:
            advice = f"cannot be opened on {host}: check --host, or choose another with --port"
        raise click.ClickException(f"Port {port} {advice}.") from error


def listen_where_free(host: str) -> socket.socket:
    """Return a socket on the first free port from 8000 to 8019, or else on any free port."""
    for port in range(USUAL_PORT, USUAL_PORT + _NEXT_PORTS):
        with suppress(OSError):
            return _bind(host, port)
    return listen(host, 0)


def _bind(host: str, port: int) -> socket.socket:
    if network.listens_everywhere(host):
        # Some systems allow this even when another program has the port on 127.0.0.1, which is
        # the address that this machine's browser will use. So the loopbacks are tried first.
        for loopback in ("127.0.0.1", "::1"):
            try:
                _open_socket(loopback, port).close()
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise
    return _open_socket(host, port)


def _open_socket(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address = ("" if host == "*" else host, port)
    return socket.create_server(address, family=family, dualstack_ipv6=host == "::")
