"""Comparing and sorting names."""

import unicodedata
from collections.abc import Sequence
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
_BLANK = "A name needs something in it that can be seen."
SAME = "Two players have the same name. Add an initial to one."
_LATIN = regex.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (\w+)")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return a key for comparing names, ignoring differences such as case and spacing.

    A blank name gives an empty key. League members' URLs are made from the key, so changing this
    function would break saved links.
    """
    key = unicodedata.normalize("NFKD", _UNSEEN.sub("", name[:1000]))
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
    """Return the plain spelling of a letter such as ø or æ, which Unicode does not decompose."""
    latin = _LATIN.match(unicodedata.name(letter, ""))
    return latin[1].lower() if latin else letter


def told_apart(names: Sequence[str]) -> list[str]:
    """Return the names with a number added to each duplicate: "John", "John 2".

    A new game cannot have duplicate names, but an old or imported game can.
    """
    taken = {name_key(name) for name in names}
    if len(taken) == len(names):
        return list(names)
    distinct: list[str] = []
    for name in names:
        if any(same_name(name, earlier) for earlier in distinct):
            numbered = (name[: LONGEST_NAME - len(f" {n}")].rstrip() + f" {n}" for n in count(2))
            distinct.append(next(each for each in numbered if name_key(each) not in taken))
            taken.add(name_key(distinct[-1]))
        else:
            distinct.append(name)
    return distinct


def check_visible(name: str) -> None:
    if not name_key(name):
        raise Malformed({"name": _BLANK})


def problems_with(names: Sequence[str]) -> dict[int, str]:
    """Return an error message for each blank or duplicate name, keyed by the name's index."""
    keys = [name_key(name) for name in names]
    return {
        index: SAME if key else _BLANK
        for index, key in enumerate(keys)
        if not key or key in keys[:index]
    }
