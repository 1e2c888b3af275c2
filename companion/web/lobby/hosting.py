"""What a host would otherwise need a terminal for: signing out, backups, and stopping the app."""

from collections.abc import Callable

from flask import (
    Blueprint,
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

from companion.backup import archive, contents, imports
from companion.rules.errors import Refusal
from companion.web.access import guard
from companion.web.pages import download
from companion.web.services import services

blueprint = Blueprint("hosting", __name__)

_ROOM_FOR_THE_FORM = 64 * 1024


@blueprint.get("/hosting")
def page() -> ResponseReturnValue:
    return _page()


def _page(import_problem: str | None = None) -> str:
    return render_template(
        "lobby/hosting.html",
        folder=services().keys.folder,
        can_stop="STOP" in current_app.config,
        problems={"record": import_problem} if import_problem else {},
        most_bytes=imports.MOST_BYTES,
        too_large=imports.TOO_LARGE,
    )


@blueprint.post("/hosting/sign-out")
def sign_out() -> ResponseReturnValue:
    guard.sign_out()
    flash("This device is signed out. On the laptop, starting the app again signs you back in.")
    return redirect(url_for("lobby.home"), 303)


@blueprint.route("/hosting/new-key", methods=["GET", "POST"])
def new_key() -> ResponseReturnValue:
    if request.method != "POST":
        guard.choose_the_next_key()
        return render_template("lobby/new_key.html")
    guard.sign_the_others_out()
    flash("Every other device is signed out, and the old key no longer works.")
    return redirect(url_for(".page"), 303)


@blueprint.route("/hosting/stop", methods=["GET", "POST"])
def stop() -> ResponseReturnValue:
    # Under somebody else's web server, stopping is that server's business.
    stop_serving: Callable[[], None] = current_app.config.get("STOP") or abort(404)
    if request.method != "POST":
        return render_template("lobby/stop.html")
    response = make_response(render_template("lobby/stopped.html"))
    response.call_on_close(stop_serving)
    return response


@blueprint.get("/backup.zip")
def download_backup() -> ResponseReturnValue:
    content = archive.write_backup(contents.from_database(services().games))
    return download(archive.file_name(), "application/zip", content)


@blueprint.before_app_request
def _allow_a_large_file() -> None:
    if request.endpoint == "hosting.import_file":
        request.max_content_length = imports.MOST_BYTES + _ROOM_FOR_THE_FORM


@blueprint.post("/import")
def import_file() -> ResponseReturnValue:
    try:
        if not (file := request.files.get("record")):
            raise Refusal("Choose a file to import first.")
        imported = imports.import_file(services().games, file.read())
    except Refusal as refusal:
        return _page(str(refusal)), 422
    flash(imported.news)
    if imported.is_backup:
        return redirect(url_for("lobby.home"), 303)
    return redirect(url_for("results.page", code=imported.codes[0]), 303)
