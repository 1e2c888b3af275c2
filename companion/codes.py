"""Game codes and the banker's key, in Crockford's base 32 so that they survive being read aloud."""

import secrets

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 6
KEY_LENGTH = 8

# O, I and L are read as digits. Hyphens are dropped, with the dashes that phones turn them into.
_LOOKALIKES = str.maketrans("OIL", "011", "-\u2010\u2011\u2013\u2014")


def make(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def tidy(typed: str) -> str:
    return "".join(typed.upper().translate(_LOOKALIKES).split())


def pattern(length: int) -> str:
    """Return a regular expression that matches a code of this length, and nothing else."""
    return f"^[{ALPHABET}]{{{length}}}$"


def is_valid(text: str, length: int) -> bool:
    return len(text) == length and set(text) <= set(ALPHABET)
