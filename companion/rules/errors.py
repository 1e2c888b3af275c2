"""The errors that turn down a setup or a move. Each message is a sentence for the user."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager


class Refusal(Exception):
    """Raised when a request cannot be carried out. The game is left unchanged."""

    def __init__(self, sentence: str, field: str = "") -> None:
        super().__init__(sentence)
        self.problems = {field: sentence}
        """A sentence for each field at fault, under a path such as ``players.2``.

        The empty path is for a problem with the input as a whole.
        """


class Malformed(Refusal):
    """The input is not a valid setup or move, whatever the state of the game."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__(next(iter(problems.values())))
        self.problems = dict(problems)


class Illegal(Refusal):
    """A well-formed move that the rules do not allow now."""


class Stale(Refusal):
    """A move from somebody who was looking at an older state of the game."""


@contextmanager
def explained(opening: str) -> Iterator[None]:
    """Prefix `opening` to the message of any `Refusal` raised in the `with` block."""
    try:
        yield
    except Refusal as cause:
        raise Refusal(f"{opening} {cause}") from None
