"""Helpers that templates use to make HTML."""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from markupsafe import Markup, escape


def untranslated(sentence: object, players: Iterable[str]) -> Markup:
    """The sentence with these names marked, so that a browser translating it leaves Rose alone."""
    return _marked(escape(sentence), tuple(players))


@lru_cache(maxsize=256)
def _marked(html: Markup, players: tuple[str, ...]) -> Markup:
    longest_first = sorted((re.escape(escape(name)) for name in players), key=len, reverse=True)
    # Tags and entities are matched too, only so that no name is found inside one.
    pattern = rf"<[^>]*>|(?<!\w)({'|'.join(longest_first) or '(?!)'})(?!\w)|&#?\w+;"
    marked = re.sub(
        pattern, lambda m: f'<span translate="no">{m[1]}</span>' if m[1] else m[0], str(html)
    )
    return Markup(marked)


def breakable(address: object) -> Markup:
    """An address that wraps after a slash, and not in the middle of its code."""
    return Markup("/<wbr>").join(str(address).split("/"))


@lru_cache(maxsize=1024)
def cached(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """Call a macro that depends on its arguments alone. One tap leaves most rows as they were."""
    return macro(*arguments)
