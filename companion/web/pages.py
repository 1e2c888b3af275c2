"""What every page shares: its headers, the names that templates may use, and downloads."""

import gzip
import hashlib
import io
import mimetypes
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from flask import Flask, Response, request, send_file
from jinja2 import StrictUndefined

from companion import htmx, paths
from companion.rules import cards, fields
from companion.web import markup
from companion.wording import house_rules, words

_HTMX = " ".join(htmx.CDN + file for file in htmx.FILES)
_POLICY = (
    f"default-src 'none'; script-src 'self' {_HTMX}; connect-src 'self' {_HTMX}; "
    "style-src 'self'; img-src 'self'; manifest-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)

T = TypeVar("T")


def build_id() -> str:
    """Part of every static address, so that those can be cached for good and never be stale."""
    digest = hashlib.sha256()
    for file in sorted(paths.STATIC.rglob("*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def init_app(app: Flask) -> None:
    # Windows takes these from its registry, where other programs leave wrong ones.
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
        is_update=False,
        cached=markup.cached,
        wants_fragment=wants_fragment,
    )
    app.jinja_env.filters.update(
        commas="{:,}".format, untranslated=markup.untranslated, breakable=markup.breakable
    )
    app.after_request(_add_headers)
    app.after_request(_compress_static)


def wants_fragment() -> bool:
    """Whether htmx is asking, and so wants part of a page."""
    return "HX-Request" in request.headers


def download(name: str, media_type: str, content: bytes) -> Response:
    return send_file(io.BytesIO(content), media_type, True, name, max_age=0)


class Slice(NamedTuple, Generic[T]):
    """One page of a long list."""

    items: Sequence[T]
    number: int
    pages: int


def paged(items: Sequence[T], size: int) -> Slice[T]:
    """The page that the address asks for, or the nearest that there is."""
    pages = max(1, -(-len(items) // size))
    number = min(max(request.args.get("page", 1, int), 1), pages)
    return Slice(items[(number - 1) * size : number * size], number, pages)


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers["Content-Security-Policy"] = _POLICY
    # A page sends a tap again after a proxy's error, but not after one of ours.
    headers["Answered-By"] = "newmarket"
    headers["X-Content-Type-Options"] = "nosniff"
    # Not no-referrer: over https the CSRF check needs to see where a form came from.
    headers["Referrer-Policy"] = "strict-origin" if "key" in request.args else "same-origin"
    if request.endpoint != "static":
        # Not no-store: Back must show the form that was sent, with the token that it had.
        headers.setdefault("Cache-Control", "private, no-cache")
        headers.add("Vary", "HX-Request")
    return response


def _compress_static(response: Response) -> Response:
    """A room full of phones fetches the styles and scripts at once, over one Wi-Fi."""
    if request.endpoint == "static" and response.status_code == 200:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), mtime=0))
            response.content_encoding = "gzip"
    return response
