"""How names were compared and numbered when revision 5 was released. Do not change this copy."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count

import regex

_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
_HYPHEN = regex.compile(r"\p{Dash}")
_APOSTROPHE = regex.compile(r"[`\u2018\u2019\u201b\u2032\u02b9\u02bb-\u02bd\ua78c]| \u0301")
_TURKISH_I = regex.compile(r"\u0131|i\u0307")


def name_key(name: str) -> str:
    key = unicodedata.normalize("NFKD", _UNSEEN.sub("", name))
    key = unicodedata.normalize("NFKD", key.casefold())
    key = _TURKISH_I.sub("i", _APOSTROPHE.sub("'", _HYPHEN.sub("-", key)))
    return " ".join(key.split())


def first_free(name: str, taken: Iterable[str], longest: int = 24) -> str:
    """Return the name or, if it is taken, the first of "John 2", "John 3" and so on that is not."""
    keys = {name_key(each) for each in taken}
    free, numbers = name, count(2)
    while name_key(free) in keys:
        ending = f" {next(numbers)}"
        free = name[: longest - len(ending)].rstrip() + ending
    return free


def told_apart(names: Sequence[str]) -> list[str]:
    """Return the names, with a number after each that is the same as an earlier one."""
    seen: set[str] = set()
    distinct: list[str] = []
    for name in names:
        key = name_key(name)
        distinct.append(first_free(name, [*names, *distinct]) if key in seen else name)
        seen.add(key)
    return distinct
