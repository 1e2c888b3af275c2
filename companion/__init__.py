"""The bank for a game of Newmarket. `create_app` is the only public name in this package."""

from companion.app import create_app

__all__ = ["create_app"]
