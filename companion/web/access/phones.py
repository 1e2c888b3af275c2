"""Telling one browser from another, for the seats that phones hold and for spread bets."""

import secrets

from flask import session

from companion.web.access import throttle


def identify() -> None:
    """Give this browser an id in its cookie, if it has none.

    This is done when a page is served. Waiting for the first bet is unsafe: its reply may be lost.
    """
    if "phone" not in session:
        session.permanent = True
        session["phone"] = secrets.token_hex(16)


def this_phone() -> str:
    """Return this browser's id, which is empty if it has none."""
    return str(session.get("phone", ""))


def count_a_tap() -> None:
    throttle.count_tap(this_phone())
