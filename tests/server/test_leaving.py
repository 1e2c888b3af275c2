"""Closing the app's window on Windows, or removing the app as the manual says, loses no game."""

import pytest

from companion import paths
from companion.server import serving
from tests.support.server import ROOT


@pytest.mark.parametrize(
    ("event", "expected"),
    [(0, []), (2, ["stop", "wait"]), (6, ["stop", "wait"])],
    ids=["Ctrl-C", "closed", "shut down"],
)
def test_windows_is_kept_waiting_while_the_app_stops(monkeypatch, event, expected):
    done = []
    monkeypatch.setattr(serving, "interrupt_main", lambda: done.append("stop"))
    monkeypatch.setattr("time.sleep", lambda _: done.append("wait"))
    serving.stop_as_the_window_closes(event)
    assert done == expected


def test_the_manual_has_a_clones_games_moved_out_before_its_folder_is_deleted(monkeypatch):
    monkeypatch.delenv("NEWMARKET_DATA_DIR", raising=False)
    steps = (ROOT / "docs" / "hosting.md").read_text("utf-8").partition("To remove the app")[2]
    games = paths.data_dir().relative_to(ROOT.resolve())
    assert steps.index(f"move `{games}/`") < steps.index("delete its folder")
