"""Helpers that templates use to make HTML."""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from markupsafe import Markup, escape


def untranslated(sentence: object, players: Iterable[str]) -> Markup:
    """Mark these names in the sentence, so that a browser that translates it leaves Rose alone."""
    return _with_names_marked(escape(sentence), tuple(players))


@lru_cache(maxsize=256)
def _with_names_marked(html: Markup, players: tuple[str, ...]) -> Markup:
    if not players:
        return html
    longest_first = sorted((re.escape(escape(name)) for name in players), key=len, reverse=True)
    any_name = "|".join(longest_first)
    # Tags and entities are matched too, only so that no name is found inside one.
    pattern = rf"<[^>]*>|(?<!\w)(?P<name>{any_name})(?!\w)|&#?\w+;"

    def mark(found: re.Match[str]) -> str:
        return f'<span translate="no">{found["name"]}</span>' if found["name"] else found[0]

    return Markup(re.sub(pattern, mark, str(html)))


def breakable(address: object) -> Markup:
    """Let an address wrap after each slash, so that it does not wrap in the middle of its code."""
    return Markup("/<wbr>").join(str(address).split("/"))


def one_line(html: Markup) -> Markup:
    """Drop a template's indentation and line breaks, from HTML that is sent after every tap."""
    lines = (line.strip() for line in str(html).split("\n"))
    return Markup(" ".join(line for line in lines if line))


@lru_cache(maxsize=1024)
def cached(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """Call a macro, or return what it gave last time for the same arguments.

    One tap leaves most of the board as it was. The macro must depend on its arguments alone.
    """
    return macro(*arguments)
