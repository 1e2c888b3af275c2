import pytest

from tests.support.club import Club


@pytest.fixture
def club(banker):
    """A league with no nights yet."""
    return Club(banker)
