"""Signing in as the banker."""

import re
from functools import partial

from flask import Blueprint, Response, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.storage.keys import Keys
from companion.web.access import guard
from companion.web.common import qr
from companion.web.common.errors import NO_COOKIES
from companion.web.common.services import services

blueprint = Blueprint("access", __name__)

_OUR_OWN_PAGE = re.compile(r"/(?!/)[\w/.?=&%+-]*", re.ASCII)
_WRONG_KEY = "That is not the banker’s key. It changes each time the other devices are signed out."


def ticket_path(keys: Keys) -> str:
    """Return the path of a link that signs a device in, for the next ten minutes."""
    return f"/signin?ticket={keys.ticket()}"


@blueprint.after_request
def _never_store(response: Response) -> Response:
    """Stop the browser from keeping these pages, or Back would show the key that was on one."""
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.route("/signin", methods=["GET", "POST"])
@guard.open_to_all
def sign_in() -> ResponseReturnValue:
    asked = request.args.get("next", "")
    onward = asked if _OUR_OWN_PAGE.fullmatch(asked) else None
    if guard.is_banker() or services().keys.accepts(request.args.get("ticket", "")):
        guard.sign_in()
        if request.cookies:
            return redirect(onward or _first_page(), 303 if request.method == "POST" else 302)
        # The browser sent no cookie at all, so it is sent round once more to see if it keeps one.
        return redirect(url_for(".sign_in", next=onward, again=1))
    if "ticket" in request.args or "key" in request.args:
        # The form gets an address of its own, which keeps nothing that the link held.
        return redirect(url_for(".sign_in", next=onward, expired=1), 303)
    expired = "expired" in request.args
    page = partial(render_template, "access/sign_in.html", onward=onward, expired=expired)
    if "again" in request.args:
        return page(problems={"key": NO_COOKIES}), 400
    if "key" not in request.form:
        return page(problems={})
    return page(problems={"key": _WRONG_KEY}), 401


def _first_page() -> str:
    """Return the address to open after signing in: the list of games, or the demo's board."""
    game = current_app.config["DEMO_GAME"]
    return url_for("bank.board", code=game) if game else url_for("lobby.home")


@blueprint.get("/signin/tablet")
def tablet() -> ResponseReturnValue:
    """Show the banker's key, and a QR code that signs a device in. No other page shows the key."""
    keys = services().keys
    key, invitation = keys.banker_key(), qr.invitation(ticket_path(keys))
    address = invitation.url.partition("?")[0] if invitation else None
    return render_template("access/tablet.html", key=key, invitation=invitation, address=address)
