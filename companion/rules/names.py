"""Comparing and sorting names, for the forms and the leagues.

A game's log has a laxer test of its own, `fields.names_clash`.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

import regex

from companion.rules.errors import Malformed
from companion.rules.fields import LONGEST_NAME

# Unicode counts the empty Braille cell as a symbol, but it is drawn as nothing.
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
_HYPHEN = regex.compile(r"\p{Dash}")
# Unicode has no property for apostrophes. The last of these is how NFKD writes an acute accent.
_APOSTROPHE = regex.compile(r"[`\u2018\u2019\u201b\u2032\u02b9\u02bb-\u02bd\ua78c]| \u0301")
_TURKISH_I = regex.compile(r"\u0131|i\u0307")
_LATIN = regex.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (\w+)")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return a key that is the same for every way of writing a name, and empty for a blank one.

    Members' addresses are made from it, and so is the upgrade of old leagues. Do not change it.
    """
    key = unicodedata.normalize("NFKD", _UNSEEN.sub("", name))
    key = unicodedata.normalize("NFKD", key.casefold())
    key = _TURKISH_I.sub("i", _APOSTROPHE.sub("'", _HYPHEN.sub("-", key)))
    return " ".join(key.split())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[str, str]:
    """Return a sort key that ignores accents, except to break ties."""
    key = name_key(name)
    return "".join(_plain(letter) for letter in key if not unicodedata.combining(letter)), key


def _plain(letter: str) -> str:
    """Return the plain letters behind one such as Ø or Æ, which normalising does not split up."""
    latin = _LATIN.match(unicodedata.name(letter, ""))
    return latin[1].lower() if latin else letter


def first_free(name: str, taken: Iterable[str], longest: int = LONGEST_NAME) -> str:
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


def check_typed(name: str, others: Iterable[str] = (), field: str = "name") -> None:
    """Refuse a typed name if nothing in it can be seen, or it is the same as one of the others."""
    if not name_key(name):
        raise Malformed({field: "A name needs something in it that can be seen."})
    if any(same_name(name, other) for other in others):
        raise Malformed({field: "Two players have the same name. Add an initial to one."})
