"""The names and filters that every template may use."""

import secrets
from collections.abc import Callable, Hashable
from functools import lru_cache, partial

from flask import Flask
from jinja2 import StrictUndefined
from markupsafe import Markup, escape

from companion import htmx
from companion.leagues import wording as league_wording
from companion.results.prizes import on_steps
from companion.rules import cards, fields
from companion.taps.actions import as_json
from companion.web.common.replies import wants_fragment
from companion.wording import house_rules, words
from companion.wording.sentence import parts_of


def init_app(app: Flask) -> None:
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.globals.update(
        words=words,
        league_words=league_wording,
        as_json=as_json,
        on_the_steps=on_steps,
        cards=cards,
        house_rules=house_rules,
        limits=fields,
        htmx=htmx,
        new_token=partial(secrets.token_hex, 8),
        is_update=False,  # streams.py makes it true for a view that replaces one already on screen.
        cached=cached,
        wants_fragment=wants_fragment,
    )
    app.jinja_env.filters.update(
        commas="{:,}".format,
        as_name=as_name,
        with_names=with_names,
        one_line=one_line,
        breakable=breakable,
    )


def as_name(name: str) -> Markup:
    """Return a name as HTML, marked so that a browser will neither translate nor reorder it."""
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

    One tap leaves most of the board as it was. The macro must depend on its arguments alone,
    and must not itself call `cached`.
    """
    return macro(*arguments)
