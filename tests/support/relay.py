"""Poor Wi-Fi for a browser: a relay on loopback that spoils what it is told to."""

import re
import socket
import threading
from contextlib import suppress
from itertools import cycle

GATEWAY_TIMEOUT = b"HTTP/1.1 504 Gateway Timeout\r\nContent-Length: 11\r\n\r\n<h1>No</h1>"
FATES = ("post lost", "reply lost", "reply cut short", "504 after recording", "arrives late")


def one_in_four():
    """A `fate` for a relay that spoils every fourth post, in each of the ways in turn."""
    fates = cycle([each for fate in FATES for each in (None, fate, None, None)])
    return lambda: next(fates)


class Relay:
    """Stands in for a `Server`. `fate()` gives one of FATES, or None, for each post."""

    def __init__(self, server, fate=lambda: None):
        self.server, self.key, self.fate = server, server.key, fate
        self.sign_in_path = server.sign_in_path
        self.spoilt, self._late = [], []
        self._open, self._dead = [], set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]

    def __enter__(self):
        self._spawn(self._accept)
        return self

    def __exit__(self, *_):
        for each in (self._listener, *self._open):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def drop_the_wifi(self):
        """Every connection that is open goes silent for good. New ones work."""
        self._dead.update(self._open)

    def deliver_late_posts(self):
        while self._late:
            self._ask(self._late.pop())

    def _spawn(self, work, *arguments):
        def quietly():
            with suppress(OSError):
                work(*arguments)

        threading.Thread(target=quietly, daemon=True).start()

    def _accept(self):
        while True:
            self._spawn(self._serve, self._listener.accept()[0])

    def _serve(self, browser):
        app = socket.create_connection(("127.0.0.1", self.server.port))
        self._open += [browser, app]
        self._spawn(self._pass_back, app, browser)
        incoming = browser.makefile("rb")
        while request := _read_message(incoming):
            if browser in self._dead:
                continue
            if request.startswith(b"POST") and (fate := self.fate()):
                self.spoilt.append(fate)
                browser.sendall(self._spoil(request, fate))
                break
            app.sendall(request)
        for each in (app, browser):
            each.shutdown(socket.SHUT_RDWR)

    def _pass_back(self, app, browser):
        while data := app.recv(1 << 16):
            if browser not in self._dead:
                browser.sendall(data)
        if browser not in self._dead:
            browser.shutdown(socket.SHUT_RDWR)

    def _spoil(self, request, fate):
        if fate == "post lost":
            return b""
        if fate == "arrives late":
            self.deliver_late_posts()
            self._late.append(request)
            return GATEWAY_TIMEOUT
        reply = self._ask(request)
        return {"reply lost": b"", "reply cut short": reply[:-20]}.get(fate, GATEWAY_TIMEOUT)

    def _ask(self, request):
        with socket.create_connection(("127.0.0.1", self.server.port), 20) as app:
            app.sendall(request)
            return _read_message(app.makefile("rb"))


def _read_message(incoming):
    head = b""
    for line in incoming:
        head += line
        if line == b"\r\n":
            length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
            return head + incoming.read(int(length[1]) if length else 0)
    return b""
