"""Running the app on waitress, on a laptop that must stay awake and stop when it is told."""

import errno
import gc
import io
import logging
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import click
import qrcode
from filelock import FileLock, Timeout
from flask import Flask
from waitress.server import create_server
from wakepy import keep

from companion import htmx, network, paths
from companion.app import create_app
from companion.reports.record import MOST_BYTES
from companion.storage.errors import in_words
from companion.storage.keys import Keys
from companion.web.channels import MOST_STREAMS
from companion.web.services import Services

WAITRESS: dict[str, Any] = {
    # Each live screen holds a thread, and taps need some to be left over.
    "threads": MOST_STREAMS + 28,
    "connection_limit": 400,
    # Reading ahead is how waitress notices that a watcher has gone.
    "channel_request_lookahead": 1,
    # Well above the app's own limits, so that those are refused in the app's own words.
    "max_request_body_size": 4 * MOST_BYTES,
}


class Options(NamedTuple):
    host: str
    port: int
    public_url: str | None
    browser: bool


def serve(folder: Path, options: Options) -> None:
    key = Keys(folder).banker_key()
    with _only_server_of(folder), _listening(options.host, options.port) as listener:
        settings = {"PUBLIC_URL": options.public_url, "LISTEN_HOST": options.host}
        app = create_app({"DATA_DIR": folder, **settings})
        prefix = urlsplit(options.public_url or "").path
        # Waitress takes a thread that is still starting for a busy one, and warns of a queue.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(app, sockets=[listener], url_prefix=prefix, **WAITRESS)
        _stop_on_signals(app)
        link = _greet(folder, key, options._replace(port=listener.getsockname()[1]))
        if options.browser:
            # A text browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        # Everything loaded so far lives for ever, so the collector need not keep looking at it.
        gc.freeze()
        with keep.running(on_fail="pass"):
            server.run()


@contextmanager
def _only_server_of(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "server.lock", blocking=False)
    with in_words(folder):
        try:
            lock.acquire()
        except Timeout:
            raise click.ClickException(
                f"Newmarket Companion is already running on the games in {folder}: "
                "use the link that it printed, or stop it with Ctrl-C first."
            ) from None
    try:
        yield
    finally:
        lock.release()


def _listening(host: str, port: int) -> socket.socket:
    """Bound here, since waitress sets an option that lets Windows share a port that is taken."""
    try:
        if host == "::":
            return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=True)
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(("" if host == "*" else host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "is taken: stop the program that is using it, or choose another with --port"
        else:
            advice = f"cannot be opened on {host}: check --host, or choose another with --port"
        raise click.ClickException(f"Port {port} {advice}.") from error


def _stop_on_signals(app: Flask) -> None:
    def stop(*_: object) -> None:
        Services.of(app).channels.close()
        sys.exit(0)

    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, stop)


def _greet(folder: Path, key: str, options: Options) -> str:
    """Print how to get in, and return the link for this machine's own browser."""
    host, port, public_url, _ = options
    here = network.http_url("localhost" if network.listens_everywhere(host) else host, port)
    others = [network.http_url(address, port) for address in network.addresses(host)]
    elsewhere = public_url or next(iter(others), None)
    sign_in = f"/signin?key={key}"
    click.echo("Newmarket Companion is running. Keep this computer on; Ctrl-C stops it.\n")
    if not (paths.STATIC / htmx.SPARE).is_dir():
        click.echo("The install could not fetch htmx, so with no internet the pages will be slow.")
        click.echo("Installing again while online puts that right.\n")
    click.echo(f"Games are kept in {click.format_filename(folder)}")
    click.echo(f"The banker's key is {key}")
    click.echo(f"Sign in on this computer: {here}{sign_in}")
    if elsewhere:
        click.echo(f"Sign in on the tablet:    {elsewhere}{sign_in}")
        code, drawing = qrcode.QRCode(border=2), io.StringIO()
        code.add_data(elsewhere + sign_in)
        code.print_ascii(drawing, invert=True)
        # Some Windows consoles have no block characters. The links above still work.
        if sys.stdout.encoding.startswith("utf"):
            click.echo("\n" + drawing.getvalue())
    else:
        click.echo("No other device can join, as the app is not listening on a network.")
    return here + sign_in
