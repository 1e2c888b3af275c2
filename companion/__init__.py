"""The bank for a game of Newmarket. `create_app` is the only public name in this package."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.app import create_app

__all__ = ["create_app"]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that `__main__` can tune garbage collection before Flask is imported.
    if name != "create_app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from companion.app import create_app

    return create_app
