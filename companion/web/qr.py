"""QR codes, and the address that goes in them."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlsplit

import qrcode
from flask import current_app, request, session

from companion import network


class Invitation(NamedTuple):
    url: str
    size: int
    """The width of the QR code, in its own squares."""
    path: str
    """Its dark squares as an SVG path, to be stroked one unit wide."""


def bases() -> list[str]:
    """Return the addresses at which another device might reach the app, the likeliest first."""
    if public := current_app.config["PUBLIC_URL"]:
        return [public.rstrip("/")]
    return list(dict.fromkeys([*_browser_address(), *_network_addresses()]))


def invitation(path: str) -> Invitation | None:
    """Return a QR code for one of our pages, or None if no other device can reach the app."""
    chosen = session.get("base")
    if not chosen and not current_app.config["PUBLIC_URL"] and (browsed := _browser_address()):
        # This is the first of `bases()`, without the cost of listing the network adapters.
        return _draw(browsed[0] + path)
    options = bases()
    if not options:
        return None
    base = chosen if chosen in options else options[0]
    return _draw(base + path)


def choose_base(base: str) -> None:
    if base in bases():
        session["base"] = base


def _browser_address() -> list[str]:
    """Return the address that this browser is using, unless it only works on this machine."""
    host = urlsplit(request.url_root).hostname
    return [] if not host or network.is_loopback(host) else [request.url_root.rstrip("/")]


def _network_addresses() -> list[str]:
    port = request.server[1] if request.server else None
    addresses = network.addresses(current_app.config["LISTEN_HOST"])
    return [network.http_url(address, port or 80) for address in addresses]


@lru_cache(maxsize=16)
def _draw(url: str) -> Invitation:
    # qrcode's own SVG draws each square by itself, and is several times the size of these runs.
    code = qrcode.QRCode(border=2)
    code.add_data(url)
    matrix = code.get_matrix()
    strokes = []
    for y, row in enumerate(matrix):
        strokes.append(f"M0 {y}.5")
        for dark, run in groupby(row):
            length = len(list(run))
            strokes.append(f"h{length}" if dark else f"m{length} 0")
    return Invitation(url, len(matrix), "".join(strokes))
