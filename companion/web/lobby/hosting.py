"""What a host would otherwise need a terminal for: signing out, backups, and stopping the app."""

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
from companion.web.hosted import is_hosted
from companion.web.leagues.lookup import wake_televisions
from companion.web.pages import download
from companion.web.services import services

blueprint = Blueprint("hosting", __name__)

_ROOM_FOR_THE_FORM = 64 * 1024


@blueprint.get("/hosting")
def page() -> ResponseReturnValue:
    # A browser needs its id before it can sign the others out, and an old cookie may have none.
    guard.sign_in()
    return _page()


def _page(import_problem: str | None = None) -> str:
    return render_template(
        "lobby/hosting.html",
        folder=services().keys.folder,
        can_stop=_can_stop(),
        this_run=services().channels.boot,
        problems={"record": import_problem} if import_problem else {},
        most_bytes=imports.MOST_BYTES,
        too_large=imports.TOO_LARGE,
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
    return redirect(url_for(".page"), 303)


@blueprint.post("/hosting/stop")
def stop() -> ResponseReturnValue:
    if not _can_stop():
        abort(404)
    if request.form.get("run") != services().channels.boot:
        # This may be a reload of "The app has stopped" from an earlier run.
        flash("The app has been started again since that page was opened, and is still running.")
        return redirect(url_for("lobby.home"), 303)
    response = make_response(render_template("lobby/stopped.html"))
    response.call_on_close(current_app.config["STOP"])
    return response


def _can_stop() -> bool:
    """Return whether the app is on a laptop, where the banker could also start it again."""
    return "STOP" in current_app.config and not is_hosted(current_app)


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
    wake_televisions()
    if imported.is_backup:
        onward = url_for("lobby.home")
    else:
        onward = url_for("results.page", code=imported.codes[0])
    if imported.report.notes:
        return render_template("lobby/imported.html", report=imported.report, onward=onward)
    flash(imported.news)
    return redirect(onward, 303)
