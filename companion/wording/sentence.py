"""Strings that remember which of their parts are people's names.

A page marks the names, so that a browser does not translate a name such as Rose or Will. Anywhere
else, such as in an attribute, a text area or a file, a sentence acts as an ordinary string.
"""

import unicodedata
from collections.abc import Iterable
from string import Formatter
from typing import NamedTuple


class Part(NamedTuple):
    text: str
    is_name: bool = False


class Sentence(str):
    """A string that remembers which of its parts are names.

    Build one with `say`. An f-string or `+` gives a plain string, in which names are not marked.
    """

    parts: tuple[Part, ...]


def say(template: str, *values: object) -> Sentence:
    """Fill in each `{}` as `str.format` does. Names that are marked in the values stay marked."""
    parts, remaining = [], iter(values)
    for text, field, spec, _ in Formatter().parse(template):
        parts.append(Part(text))
        if field is not None:
            value = next(remaining)
            parts += parts_of(value if isinstance(value, str) else format(value, spec or ""))
    return _from_parts(parts)


def named(name: str) -> Sentence:
    """Return this name as a `Sentence`, marked as a name."""
    return _from_parts([Part(name, is_name=True)])


def join_texts(separator: str, texts: Iterable[str]) -> Sentence:
    """Join the texts as `str.join` does. Names that are marked in them stay marked."""
    parts = [part for text in texts for part in (Part(separator), *parts_of(text))]
    return _from_parts(parts[1:])


def parts_of(text: str) -> tuple[Part, ...]:
    """Return the parts of a sentence. An ordinary string is one part, and is not a name."""
    return text.parts if isinstance(text, Sentence) else (Part(text),)


def isolated(name: str) -> str:
    """Wrap a right-to-left name in Unicode isolates, so that it cannot reorder the text around it.

    Any other name is returned unchanged.
    """
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if right_to_left else name


def _from_parts(parts: list[Part]) -> Sentence:
    sentence = Sentence("".join(isolated(text) if is_name else text for text, is_name in parts))
    sentence.parts = tuple(parts)
    return sentence
