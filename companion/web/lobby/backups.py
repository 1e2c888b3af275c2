"""Downloading a backup, importing a file, and restoring one of the automatic backups."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from companion.backup import archive, contents, importing
from companion.backup.report import Report
from companion.rules.errors import Refusal
from companion.storage.errors import as_storage_error
from companion.web.leagues.lookup import wake_televisions
from companion.web.lobby import hosting
from companion.web.pages import download
from companion.web.services import services

blueprint = Blueprint("backups", __name__)


@blueprint.get("/backup.zip")
def download_backup() -> ResponseReturnValue:
    content = archive.write_backup(contents.from_database(services().games))
    return download(archive.file_name(), "application/zip", content)


@blueprint.get("/backups/news")
def news() -> ResponseReturnValue:
    return render_template("lobby/_backup_news.html", backups=services().backups)


@blueprint.post("/backups/restore")
def restore() -> ResponseReturnValue:
    if offer := services().backups.offer:
        with as_storage_error(offer.file.parent):
            file = offer.file.read_bytes()
        _import(file)
    return redirect(url_for("lobby.home"), 303)


@blueprint.before_app_request
def _allow_a_large_file() -> None:
    if request.endpoint == "backups.import_file":
        request.max_content_length = hosting.MOST_BYTES_UPLOADED


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    return hosting.render(import_problem=hosting.TOO_LARGE), 413


@blueprint.post("/import")
def import_file() -> ResponseReturnValue:
    try:
        if not (upload := request.files.get("record")):
            raise Refusal("Choose a file to import first.")
        file = upload.read()
        report = _import(file)
    except Refusal as refusal:
        return hosting.render(import_problem=str(refusal)), 422
    if archive.is_zip(file):
        return redirect(url_for("lobby.home"), 303)
    [code] = report.codes.values()
    return redirect(url_for("results.page", code=code), 303)


def _import(file: bytes) -> Report:
    report = importing.import_file(services().games, file)
    services().backups.search_again()
    wake_televisions()
    flash(str(report))
    return report
