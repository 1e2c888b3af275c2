"""Helpers for a view's reply: a fragment or a page, a download, and a message with Undo."""

import io

from flask import Response, flash, request, send_file, session


def wants_fragment() -> bool:
    """Return whether this request comes from htmx, which wants only part of a page."""
    return "HX-Request" in request.headers


def download(name: str, media_type: str, content: bytes) -> Response:
    return send_file(
        io.BytesIO(content), mimetype=media_type, as_attachment=True, download_name=name, max_age=0
    )


def flash_with_undo(sentence: str, undo: str) -> None:
    """Say on the next page what was done, beside an "Undo" button that posts to this address."""
    flash(sentence)
    session["undo"] = {"message": sentence, "address": undo}
