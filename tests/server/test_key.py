"""No key is left lying about, by the browser's Back button or by an early release."""

import shutil
from pathlib import Path

import pytest

from companion.storage.keys import Keys
from tests.support.commands import command
from tests.support.server import Server

RELEASED = Path(__file__).parents[1] / "storage" / "released"
REVISION_7, REVISION_8 = RELEASED / "3" / "newmarket.db", RELEASED / "4" / "newmarket.db"


def test_no_page_that_the_key_is_typed_into_is_stored_but_other_forms_may_be(player, banker):
    for page in (player.get("/signin"), player.post("/signin", key="WRONGKEY")):
        assert 'name="key"' in page.text and page.headers["Cache-Control"] == "no-store"
    assert banker.get("/new").headers["Cache-Control"] == "private, no-cache"


@pytest.mark.parametrize(("database", "replaced"), [(REVISION_7, True), (REVISION_8, False)])
def test_only_an_upgrade_from_before_revision_8_replaces_the_key(tmp_path, database, replaced):
    shutil.copy(database, tmp_path)
    keys = [Keys(tmp_path).banker_key()]
    for expected in (replaced, False):
        told = command("games", "--data-dir", tmp_path).stderr
        keys.append(Keys(tmp_path).banker_key())
        assert (keys[-1] != keys[-2], "key has been replaced" in told) == (expected, expected)


def test_the_banner_says_that_the_key_was_replaced(tmp_path):
    old_key = Keys(tmp_path / "data").banker_key()
    shutil.copy(REVISION_7, tmp_path / "data")
    with Server(tmp_path / "data") as server:
        assert "key has been replaced" in server.banner and server.key != old_key
