"""A phone's identity, and how often it may tap."""

import secrets

from flask import Flask, current_app, session
from limits import RateLimitItemPerMinute
from limits.strategies import RateLimiter
from werkzeug.exceptions import TooManyRequests

_TAPS = RateLimitItemPerMinute(60, namespace="taps")


class TooManyTaps(TooManyRequests):
    pass


def init_app(app: Flask, counts: RateLimiter) -> None:
    app.extensions["phone taps"] = counts


def identify() -> None:
    """With the page, since the reply to a first bet may be lost."""
    if "phone" not in session:
        session.permanent = True
        session["phone"] = secrets.token_hex(16)


def this_phone() -> str:
    return str(session.get("phone", ""))


def count_a_tap() -> None:
    if not current_app.extensions["phone taps"].hit(_TAPS, this_phone()):
        raise TooManyTaps
