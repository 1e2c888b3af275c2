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
    """The width of the QR code, counted in modules (its small squares)."""
    path: str
    """The QR code's dark squares as an SVG path, to be stroked one unit wide."""


def app_addresses() -> list[str]:
    """Return the addresses at which another device might reach the app, the likeliest first."""
    if public := current_app.config["PUBLIC_URL"]:
        return [public.rstrip("/")]
    found = _network_addresses()
    if browsed := _browser_address():
        return [browsed, *(address for address in found if address != browsed)]
    return found


def invitation(path: str) -> Invitation | None:
    """Return a QR code for one of our pages, or None if no other device can reach the app."""
    chosen = session.get("base")
    if not chosen and not current_app.config["PUBLIC_URL"] and (browsed := _browser_address()):
        # This is the first of `app_addresses()`, without the cost of listing the network adapters.
        return _draw(browsed + path)
    options = app_addresses()
    if not options:
        return None
    address = chosen if chosen in options else options[0]
    return _draw(address + path)


def choose_address(address: str) -> None:
    """Use `address` in this browser's QR codes, provided that it is one of `app_addresses()`."""
    if address in app_addresses():
        session["base"] = address


def _browser_address() -> str | None:
    """Return the address that this browser is using, unless it only works on this machine."""
    host = urlsplit(request.url_root).hostname
    if not host or network.is_loopback(host):
        return None
    return request.url_root.rstrip("/")


def _network_addresses() -> list[str]:
    port = request.server[1] if request.server else None
    addresses = network.addresses(current_app.config["LISTEN_HOST"])
    return [network.http_url(address, port or 80) for address in addresses]


@lru_cache(maxsize=16)
def _draw(url: str) -> Invitation:
    # Dark squares side by side are drawn as one stroke. qrcode's own SVG is several times larger.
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
