import pytest
from hypothesis import HealthCheck, settings

from tests.support.evening import Evening

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture
def night():
    """Ann, Bob and Cai, playing the plain game."""
    return Evening()
