"""Running the server, at most one for each data folder, and keeping the machine awake meanwhile."""

import ctypes
import gc
import signal
import socket
import sys
import threading
import time
import webbrowser
from _thread import interrupt_main
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import click
from filelock import FileLock, Timeout
from flask import Flask
from wakepy import keep

from companion import htmx, network, paths
from companion.backup import contents, salvage
from companion.server import banner, connections, ports
from companion.storage import database
from companion.storage.errors import DatabaseDamaged, as_storage_error
from companion.storage.keys import Keys
from companion.web.access.sign_in import ticket_path
from companion.web.common.services import Services
from companion.web.live.updates import channels

AppFactory = Callable[[Mapping[str, Any]], Flask]
# The two events below this one are Ctrl-C and Ctrl-Break, which reach Python as signals.
_CTRL_CLOSE_EVENT = 2


class Options(NamedTuple):
    host: str
    port: int | None
    public_url: str | None
    behind_proxy: bool
    no_browser: bool

    @property
    def by_a_person(self) -> bool:
        """Whether the app was started with no server options, as by a double-click.

        If so, it may use any free port.
        """
        return self.port is None and not (self.public_url or self.behind_proxy or self.no_browser)


def serve(create_app: AppFactory, folder: Path, options: Options) -> None:
    keys = Keys(folder)
    address_file = folder / "server.address"
    with ExitStack() as held:
        # Launches take turns, so that a second always finds the address that the first wrote.
        with as_storage_error(folder), FileLock(folder / "launch.lock"):
            try:
                held.enter_context(FileLock(folder / "server.lock", blocking=False))
            except Timeout:
                listener = None
            else:
                listener = held.enter_context(_listen(options))
                keys.cancel_tickets()
                here = network.own_url(options.host, listener.getsockname()[1])
                address_file.write_text(here, "utf-8")
                held.callback(address_file.unlink, missing_ok=True)
        if listener:
            _run(create_app, folder, options, listener)
        elif options.by_a_person and address_file.exists():
            link = address_file.read_text("utf-8") + ticket_path(keys)
            click.echo(f"Newmarket Companion is already running: {link}")
            webbrowser.open(link)
        else:
            raise click.ClickException(
                f"Newmarket Companion is already running on the games in {folder}: "
                "use that one, or stop it with Ctrl-C first."
            )


def _listen(options: Options) -> socket.socket:
    if options.by_a_person:
        return ports.listen_where_free(options.host)
    return ports.listen(options.host, ports.USUAL_PORT if options.port is None else options.port)


def _run(create_app: AppFactory, folder: Path, options: Options, listener: socket.socket) -> None:
    config = {
        "DATA_DIR": folder,
        "PUBLIC_URL": options.public_url,
        "BEHIND_PROXY": options.behind_proxy,
        "LISTEN_HOST": options.host,
        "STOP": interrupt_main,
    }
    app = open_app(create_app, config)
    server = connections.server_for(app, listener, urlsplit(options.public_url or "").path)
    # With Modern Standby, Windows sleeps as soon as the screen goes off.
    stay_awake = keep.presenting if sys.platform == "win32" else keep.running
    with Services.of(app).backups.running():
        _stop_on_signals(app)
        link = _print_banner(app, options, listener.getsockname()[1])
        if not htmx.has_spare(paths.STATIC):
            threading.Thread(target=htmx.fetch_spare, args=[paths.STATIC], daemon=True).start()
        if not options.no_browser:
            # A text browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        # Everything loaded so far lives for ever, so the garbage collector need not look at it.
        gc.freeze()
        with stay_awake(on_fail="pass"):
            server.run()


def open_app(create_app: AppFactory, config: Mapping[str, Any]) -> Flask:
    """Return the app. A damaged database is salvaged and set aside, and the app starts empty."""
    folder, app = config["DATA_DIR"], None
    try:
        app = create_app(config)
        contents.check(Services.of(app).games)
        return app
    except DatabaseDamaged:
        if app:
            Services.of(app).games.close()
    salvage.save(folder)
    aside = database.set_aside(folder)
    click.echo(f"The database was damaged, and has been set aside in {aside}")
    click.echo("The list of games offers to restore all that can be brought back.\n")
    app = create_app(config)
    Services.of(app).backups.set_aside = aside
    return app


def _stop_on_signals(app: Flask) -> None:
    signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        signals.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        # Closing the window sends this. `nohup` ignores it, so that the app outlives the window.
        signals.append(signal.SIGHUP)

    def stop(*_: object) -> None:
        # A launcher may pass the same signal on again, which must not cut the tidying up short.
        for each in signals:
            signal.signal(each, signal.SIG_IGN)
        channels(app).close()
        sys.exit(0)

    for each in signals:
        signal.signal(each, stop)
    if sys.platform == "win32":
        # Windows asks the newest handler first, so this must come after `signal.signal`.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_CLOSE_HANDLER, True)


def stop_as_the_window_closes(event: int) -> bool:
    """Stop the app cleanly when Windows closes its window, signs out or shuts down."""
    if event >= _CTRL_CLOSE_EVENT:
        interrupt_main()
        # Windows ends the process as soon as this returns, so it waits for the app to end.
        time.sleep(60)
    return False


if sys.platform == "win32":
    # Windows may call this for as long as the app runs, so it must never be garbage.
    _CLOSE_HANDLER = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(stop_as_the_window_closes)


def _print_banner(app: Flask, options: Options, port: int) -> str:
    """Print how to sign in, and return the sign-in link for this machine's own browser."""
    keys = Services.of(app).keys
    here, sign_in = network.own_url(options.host, port), ticket_path(keys)
    if app.config["KEY_REPLACED"]:
        click.echo(f"{banner.KEY_REPLACED}\n")
    banner.print_welcome(keys)
    if options.behind_proxy:
        click.echo(f"Listening for the proxy on {options.host}, port {port}.")
    else:
        others = [network.http_url(address, port) for address in network.addresses(options.host)]
        banner.print_links(here, options.public_url or next(iter(others), None), sign_in)
    return here + sign_in
