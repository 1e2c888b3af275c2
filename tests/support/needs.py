import os

import pytest


def missing(what):
    """A user may lack a browser, but CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)
