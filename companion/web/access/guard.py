"""Who is the banker. Every route is the banker's alone unless it is marked `open_to_all`."""

import hashlib
import hmac
import re
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from flask import Flask, abort, current_app, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address

from companion import codes
from companion.storage.keys import Keys
from companion.web.access import phones, throttle
from companion.web.access.cookies import Timeless
from companion.web.pages import wants_fragment
from companion.web.services import services

View = TypeVar("View", bound=Callable[..., object])

_OPEN: set[Callable[..., object]] = set()


def open_to_all(view: View) -> View:
    _OPEN.add(view)
    return view


def cookie_settings(keys: Keys) -> dict[str, object]:
    secret = keys.cookie_secret()
    return {
        "SECRET_KEY": secret,
        # Cookies ignore ports, so the demo and the real app on one laptop each need a name.
        "SESSION_COOKIE_NAME": f"newmarket-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        "SESSION_COOKIE_SAMESITE": "Lax",
        "SESSION_REFRESH_EACH_REQUEST": False,
        "PERMANENT_SESSION_LIFETIME": timedelta(days=400),
    }


def init_app(app: Flask) -> None:
    limiter = Limiter(
        get_remote_address,
        app=app,
        application_limits=["10/minute"],
        application_limits_deduct_when=lambda _: bool(g.get("wrong_key")),
        storage_uri="memory://",
    )
    limiter.request_filter(lambda: not _offered_key())
    phones.init_app(app, limiter.limiter)
    app.session_interface = Timeless()
    app.before_request(_guard)
    throttle.init_app(app, limiter.limiter, is_banker)


def is_banker() -> bool:
    return is_signed_in() or offers_the_key()


def is_signed_in() -> bool:
    if "next_key" in session and session["next_key"] == services().keys.banker_key():
        return True
    return "banker" in session and session["banker"] == _seal()


def offers_the_key() -> bool:
    """Whether this request carries the right key. A wrong one counts against its address."""
    offered = _offered_key()
    if not offered:
        return False
    key = services().keys.banker_key()
    g.wrong_key = not hmac.compare_digest(
        codes.tidy(offered).encode(errors="replace"), key.encode()
    )
    return not g.wrong_key


def sign_in() -> None:
    session.permanent = True
    session["banker"] = _seal()


def sign_out() -> None:
    session.pop("banker", None)
    session.pop("next_key", None)


def choose_the_next_key() -> None:
    """Held by this browser beforehand, so that a lost reply or a double tap cannot shut it out."""
    sign_in()
    session["next_key"] = codes.make(codes.KEY_LENGTH)


def sign_the_others_out() -> None:
    services().keys.new_banker_key(session.pop("next_key", None))
    sign_in()


def _seal() -> str:
    """What a signed-in cookie holds. It gives nothing away, and a new key changes it."""
    secret, key = current_app.config["SECRET_KEY"], services().keys.banker_key()
    return hmac.digest(secret.encode(), key.encode(), "sha256").hex()


def _offered_key() -> str | None:
    if request.endpoint == "access.sign_in" and "key" in request.values:
        return None if is_signed_in() else request.values["key"]
    header = request.authorization
    return header.token if header and header.type == "bearer" else None


def _guard() -> ResponseReturnValue | None:
    endpoint = request.endpoint
    if endpoint is None or endpoint == "static" or current_app.view_functions[endpoint] in _OPEN:
        return None
    if request.blueprint == "api":
        return None if offers_the_key() else abort(401)
    if is_banker():
        return None
    sign_in_page = url_for("access.sign_in", next=_page_asked_for())
    if wants_fragment():
        return "", 401, {"HX-Redirect": sign_in_page}
    return redirect(sign_in_page, 302 if request.method == "GET" else 303)


def _page_asked_for() -> str:
    """For a post or a request by htmx, that is the page that it was sent from."""
    whole_page = request.method == "GET" and not wants_fragment()
    url = request.url if whole_page else request.referrer or request.url_root
    return re.sub(r"^\w+://[^/]*", "", url)
