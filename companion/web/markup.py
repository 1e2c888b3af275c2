"""Helpers that templates use to make HTML."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from markupsafe import Markup, escape

from companion.wording.sentence import parts_of


def as_name(name: str) -> Markup:
    """Return a name as HTML that a browser will not translate, nor mix into the words around it."""
    return Markup(f'<bdi translate="no">{escape(name)}</bdi>')


def with_names(sentence: str) -> Markup:
    """Return a sentence as HTML, with each of its names marked by `as_name`."""
    parts = parts_of(sentence)
    return Markup("".join(as_name(text) if is_name else escape(text) for text, is_name in parts))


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
