"""What every page shares: its headers, the names that templates may use, and downloads."""

import gzip
import hashlib
import io
import mimetypes
import secrets
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from flask import Flask, Response, flash, request, send_file
from jinja2 import StrictUndefined

from companion import htmx, paths
from companion.rules import cards, fields
from companion.web import markup
from companion.wording import house_rules, words
from companion.wording.paging import Page, page_of

_HTMX = " ".join(htmx.CDN + file for file in htmx.FILES)
_POLICY = (
    f"default-src 'none'; script-src 'self' {_HTMX}; connect-src 'self' {_HTMX}; "
    "style-src 'self'; img-src 'self' blob:; manifest-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)

T = TypeVar("T")


def static_hash() -> str:
    """Return a hash of the static files.

    It is part of their addresses, so a browser can cache them for good and still get new ones.
    """
    digest = hashlib.sha256()
    for file in sorted(paths.STATIC.rglob("*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def init_app(app: Flask) -> None:
    # On Windows, Python reads media types from the registry, where they are often wrong.
    for suffix, kind in (".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml"):
        mimetypes.add_type(kind, suffix)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.globals.update(
        words=words,
        cards=cards,
        house_rules=house_rules,
        limits=fields,
        htmx=htmx,
        new_token=partial(secrets.token_hex, 8),
        is_update=False,  # live.py makes it true for a view that replaces one already on screen.
        cached=markup.cached,
        wants_fragment=wants_fragment,
    )
    app.jinja_env.filters.update(
        commas="{:,}".format,
        as_name=markup.as_name,
        with_names=markup.with_names,
        one_line=markup.one_line,
        breakable=markup.breakable,
    )
    app.after_request(_add_headers)
    app.after_request(_compress_static)


def wants_fragment() -> bool:
    """Return whether this request comes from htmx, which wants only part of a page."""
    return "HX-Request" in request.headers


def download(name: str, media_type: str, content: bytes) -> Response:
    return send_file(
        io.BytesIO(content), mimetype=media_type, as_attachment=True, download_name=name, max_age=0
    )


def flash_with_undo(sentence: str, undo: str) -> None:
    """Say on the next page what was done, beside an "Undo" button that posts to this address."""
    flash(sentence, category=undo)


def paged(items: Sequence[T], size: int) -> Page[T]:
    """Return the page of this list that the address asks for with `?page=`."""
    return page_of(items, request.args.get("page", 1, type=int), size)


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers["Content-Security-Policy"] = _POLICY
    # A reply without this header came from a proxy, so taps.js sends its tap again.
    headers["Answered-By"] = "newmarket"
    headers["X-Content-Type-Options"] = "nosniff"
    # Over https the CSRF check needs the referrer.
    headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        # Unlike no-store, no-cache lets Back show the very form that was sent. Sending it again
        # is then recognised as a repeat.
        headers.setdefault("Cache-Control", "private, no-cache")
        headers.add("Vary", "HX-Request")
    return response


def _compress_static(response: Response) -> Response:
    """Gzip the static files, since a room full of phones fetches them over one Wi-Fi."""
    if request.endpoint == "static" and response.status_code == 200:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), mtime=0))
            response.content_encoding = "gzip"
    return response
