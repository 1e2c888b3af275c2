"""Downloading a backup, importing a file, and restoring from the automatic backups."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.backup import archive, contents, importing
from companion.backup.report import Report
from companion.rules.errors import Refusal
from companion.web.common import uploads
from companion.web.common.replies import download, flash_with_undo
from companion.web.common.services import services
from companion.web.live.updates import wake_televisions
from companion.web.lobby import hosting
from companion.web.lobby.blueprint import blueprint


@blueprint.get("/backup.zip")
def download_backup() -> ResponseReturnValue:
    content = archive.write_backup(contents.from_database(services().games))
    return download(archive.file_name(), "application/zip", content)


@blueprint.get("/backups/news")
def backup_news() -> ResponseReturnValue:
    return render_template("lobby/_backup_news.html", backups=services().backups)


@blueprint.post("/backups/restore")
def restore_backup() -> ResponseReturnValue:
    if offer := services().backups.offer:
        _announce(offer.restore(services().games))
    return redirect(url_for("lobby.home"), 303)


@blueprint.post("/backups/damaged/<code>/remove")
def remove_damaged_game(code: str) -> ResponseReturnValue:
    """Remove a game that cannot be opened or, with `?undo`, bring it back."""
    removing = "undo" not in request.args
    services().games.set_removed(code, removing)
    services().backups.search_again()
    wake_televisions()
    if removing:
        flash_with_undo(f"Removed game {code}.", url_for(".remove_damaged_game", code=code, undo=1))
    return redirect(url_for("lobby.home"), 303)


@blueprint.post("/import")
@uploads.accepts(hosting.IMPORT_LIMIT)
def import_file() -> ResponseReturnValue:
    try:
        if not (upload := request.files.get("record")):
            raise Refusal("Choose a file to import first.")
        file = upload.read()
        report = importing.import_file(services().games, file)
    except Refusal as refusal:
        return hosting.render(import_problem=str(refusal)), 422
    _announce(report)
    if archive.is_zip(file):
        return redirect(url_for("lobby.home"), 303)
    [code] = report.codes.values()
    return redirect(url_for("watch.results_page", code=code), 303)


def _announce(report: Report) -> None:
    """Tell the banker what an import did, and refresh the backups' state and the televisions."""
    services().backups.set_aside = None
    services().backups.search_again()
    wake_televisions()
    flash(str(report))
