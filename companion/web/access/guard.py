"""Deciding who is the banker. A route is the banker's alone unless it is marked `open_to_all`."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from flask import (
    Flask,
    Request,
    Response,
    abort,
    current_app,
    g,
    redirect,
    request,
    session,
    url_for,
)
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from itsdangerous import BadSignature

from companion import codes
from companion.storage.keys import Keys
from companion.web.access import throttle
from companion.web.common.replies import wants_fragment
from companion.web.common.services import services

View = TypeVar("View", bound=Callable[..., object])

_OPEN_VIEWS: set[Callable[..., object]] = set()
_WAIT = "Wait a minute, then try again."


def open_to_all(view: View) -> View:
    _OPEN_VIEWS.add(view)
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


class _UndatedSessions(SecureCookieSessionInterface):
    """Accepts a signed cookie whatever its date.

    Flask would drop one that is dated after its clock, and a Raspberry Pi boots in the past.
    """

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        signer = self.get_signing_serializer(app)
        cookie = request.cookies.get(self.get_cookie_name(app))
        try:
            return self.session_class(signer.loads(cookie) if signer and cookie else None)
        except BadSignature:
            return self.session_class()


def init_app(app: Flask) -> None:
    throttle.init_app(app)
    app.session_interface = _UndatedSessions()
    app.before_request(_refuse_guessers)
    app.before_request(_require_banker)
    app.after_request(_count_wrong_guesses)


def is_banker() -> bool:
    return _is_signed_in() or _offers_the_key()


def sign_in() -> None:
    session.permanent = True
    session["banker"] = _key_digest()
    session.setdefault("device", secrets.token_hex(16))


def sign_out() -> None:
    """Sign this device out, and cancel every sign-in link.

    The links are cancelled because the browser's history may hold one.
    """
    session.pop("banker", None)
    session.pop("device", None)
    services().keys.cancel_tickets()


def sign_the_others_out() -> None:
    """Sign every other device out by replacing the key. This device stays signed in."""
    services().keys.new_banker_key(sparing=session.get("device", ""))
    sign_in()


def _is_signed_in() -> bool:
    if "banker" not in session:
        return False
    return session["banker"] == _key_digest() or services().keys.spares(session.get("device", ""))


def _key_digest() -> str:
    """Return what a signed-in cookie holds. It changes with the key, but does not reveal it."""
    secret, key = current_app.config["SECRET_KEY"], services().keys.banker_key()
    return hmac.digest(secret.encode(), key.encode(), "sha256").hex()


def _offers_the_key() -> bool:
    """Return whether this request carries the banker's key.

    A wrong key sets `g.wrong_key`, so that it is counted as a guess.
    """
    offered = _offered_key()
    if not offered:
        return False
    key = services().keys.banker_key()
    is_right = hmac.compare_digest(codes.tidy(offered).encode(errors="replace"), key.encode())
    g.wrong_key = not is_right
    return is_right


def _offered_key() -> str | None:
    if request.endpoint == "access.sign_in" and "key" in request.form:
        return None if _is_signed_in() else request.form["key"]
    header = request.authorization
    return header.token if header and header.type == "bearer" else None


def _codes_asked_for() -> str:
    """Return the game and league codes in this request's address, joined into one string."""
    in_path = [value for name, value in (request.view_args or {}).items() if name.endswith("code")]
    in_query = [request.args.get(name, "") for name in ("code", "game")]
    return "".join(codes.tidy(typed)[:20] for typed in (*in_path, *in_query))


def _refuse_guessers() -> None:
    """Refuse any key or code, even a right one, from an address that has guessed too often.

    If right ones were let through, the guessing could simply go on.
    """
    if _offered_key() and throttle.too_many_wrong_keys():
        abort(429, f"There have been too many wrong keys from this device. {_WAIT}")
    if _codes_asked_for() and throttle.too_many_unknown_codes() and not is_banker():
        abort(429, f"This device has tried too many codes. {_WAIT}")


def _count_wrong_guesses(response: Response) -> Response:
    if response.status_code == 404 and _codes_asked_for() and not is_banker():
        throttle.count_unknown_code(_codes_asked_for())
    if g.get("wrong_key"):
        throttle.count_wrong_key()
    return response


def _require_banker() -> ResponseReturnValue | None:
    endpoint = request.endpoint
    if endpoint is None or endpoint == "static":
        return None
    if current_app.view_functions[endpoint] in _OPEN_VIEWS:
        return None
    if request.blueprint == "api":
        return None if _offers_the_key() else abort(401)
    if is_banker():
        return None
    sign_in_page = url_for("access.sign_in", next=_page_to_return_to())
    if wants_fragment():
        return "", 401, {"HX-Redirect": sign_in_page}
    return redirect(sign_in_page, 302 if request.method == "GET" else 303)


def _page_to_return_to() -> str:
    """Return the path to go back to after signing in.

    For an ordinary GET it is the requested path. For a POST or htmx it is the referring page's.
    """
    whole_page = request.method == "GET" and not wants_fragment()
    url = request.url if whole_page else request.referrer or request.url_root
    return re.sub(r"^\w+://[^/]*", "", url)
