"""Signing in as the banker."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.web import qr
from companion.web.access import guard
from companion.web.services import services

blueprint = Blueprint("access", __name__)


@blueprint.route("/signin", methods=["GET", "POST"])
@guard.open_to_all
def sign_in() -> ResponseReturnValue:
    if guard.is_banker():
        guard.sign_in()
        return redirect(url_for("lobby.home"), 303 if request.method == "POST" else 302)
    if "key" not in request.values:
        return render_template("access/sign_in.html", problems={})
    problem = "That is not the banker’s key. It has 8 letters and digits."
    return render_template("access/sign_in.html", problems={"key": problem}), 401


@blueprint.get("/signin/tablet")
def tablet() -> ResponseReturnValue:
    """The only page that shows the key."""
    key = services().keys.banker_key()
    invitation = qr.invitation(f"/signin?key={key}")
    page = render_template("access/tablet.html", key=key, invitation=invitation)
    return page, {"Cache-Control": "no-store"}
