import re
import shutil

from companion import paths
from tests.support.apps import app_in


def test_an_upgrade_changes_the_address_of_static_files(app, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "STATIC", shutil.copytree(paths.STATIC, tmp_path / "static"))
    (paths.STATIC / "js" / "live.js").write_text("// newer")
    assert app_in(tmp_path / "upgraded").static_url_path != app.static_url_path


def test_nothing_known_to_be_newer_than_safari_15_6_is_used():
    newer = re.compile(
        r"@container|\dcqw|color-mix|text-wrap|subgrid|^\s*&"
        r"|requestSubmit|randomUUID|toSorted|groupBy|popover"
        r"|AbortSignal\.timeout|\(\?<[=!]",
        re.MULTILINE,
    )
    files = [*paths.STATIC.glob("css/*"), *paths.STATIC.glob("js/*")]
    assert files and [file.name for file in files if newer.search(file.read_text("utf-8"))] == []
