import gc
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.apps import app_in, prepare
from tests.support.card_game import CardGame
from tests.support.club import Club
from tests.support.server import Server
from tests.support.visitor import Visitor

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_configure():
    """Let the servers that tests start hear SIGHUP, even if the tests are run under `nohup`.

    A child inherits a signal that is ignored, but not one that is handled by doing nothing.
    """
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_collection_finish():
    """Spare the garbage collector from searching all that is imported, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def night():
    """Ann, Bob and Cai, playing the plain game."""
    return CardGame()


@pytest.fixture
def app(tmp_path):
    return app_in(tmp_path / "data")


@pytest.fixture
def banker(app):
    return Visitor(app).sign_in()


@pytest.fixture
def elsewhere(tmp_path):
    """The banker on another laptop."""
    return Visitor(app_in(tmp_path / "elsewhere")).sign_in()


@pytest.fixture
def player(app):
    return Visitor(app)


@pytest.fixture
def server(tmp_path):
    with Server(prepare(tmp_path / "served")) as running:
        yield running


@pytest.fixture
def club(banker):
    """A league with no games yet."""
    return Club(banker)
