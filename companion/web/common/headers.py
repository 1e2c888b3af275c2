"""The headers of every reply, and how the static files are cached and compressed."""

import gzip
import hashlib
import mimetypes

from flask import Flask, Response, request

from companion import htmx, paths

_HTMX = " ".join(htmx.CDN + file for file in htmx.FILES)
_POLICY = (
    f"default-src 'none'; script-src 'self' {_HTMX}; connect-src 'self' {_HTMX}; "
    "style-src 'self'; img-src 'self' blob:; manifest-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)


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
    app.after_request(_add_headers)
    app.after_request(_compress_static)


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers["X-Content-Type-Options"] = "nosniff"
    if request.endpoint == "static" and response.mimetype in ("text/css", "text/javascript"):
        # A phone fetches ten of these. The page's policy governs them, and their addresses
        # change when they do, so any more headers would only add to its first visit.
        for name in ("Content-Disposition", "ETag", "Expires", "Last-Modified"):
            headers.remove(name)
        return response
    headers["Content-Security-Policy"] = _POLICY
    # A reply without this header came from a proxy, so taps.js sends its tap again.
    headers["Answered-By"] = "newmarket"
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
