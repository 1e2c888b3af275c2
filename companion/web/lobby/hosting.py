"""What a host would otherwise need a terminal for: signing out, and stopping the app."""

from flask import (
    abort,
    current_app,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from companion.web.access import guard
from companion.web.common.hosted import is_hosted
from companion.web.common.services import services
from companion.web.common.uploads import Limit
from companion.web.live.updates import channels
from companion.web.lobby.blueprint import blueprint

IMPORT_LIMIT = Limit(
    64 * 1024 * 1024,
    "That file is larger than 64 MiB, too much for this page. Use “newmarket import”.",
)


@blueprint.get("/hosting")
def hosting_page() -> ResponseReturnValue:
    # A browser needs its id before it can sign the others out, and an old cookie may have none.
    guard.sign_in()
    return render()


def render(import_problem: str | None = None) -> str:
    return render_template(
        "lobby/hosting.html",
        folder=services().keys.folder,
        can_stop=_can_stop(),
        this_run=channels().boot,
        problems={"record": import_problem} if import_problem else {},
        limit=IMPORT_LIMIT,
    )


@blueprint.post("/hosting/sign-out")
def sign_out() -> ResponseReturnValue:
    guard.sign_out()
    flash("This device is signed out.")
    return redirect(url_for("lobby.home"), 303)


@blueprint.post("/hosting/new-key")
def new_key() -> ResponseReturnValue:
    guard.sign_the_others_out()
    flash("Every other device is signed out. “Sign in a tablet” shows the new key.")
    return redirect(url_for(".hosting_page"), 303)


@blueprint.post("/hosting/stop")
def stop() -> ResponseReturnValue:
    if not _can_stop():
        abort(404)
    if request.form.get("run") != channels().boot:
        # This may be a reload of "The app has stopped" from an earlier run.
        flash("The app has been started again since that page was opened, and is still running.")
        return redirect(url_for("lobby.home"), 303)
    response = make_response(render_template("lobby/stopped.html"))
    response.call_on_close(current_app.config["STOP"])
    return response


def _can_stop() -> bool:
    """Return whether the banker may stop the app: only on a laptop, where they can restart it."""
    return "STOP" in current_app.config and not is_hosted(current_app)
