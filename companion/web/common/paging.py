"""Splitting a long list into pages."""

from collections.abc import Sequence
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from flask import request

T = TypeVar("T")


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    number: int
    """The first page is 1."""
    pages: int
    """How many pages the whole list has. An empty list has one."""


def page_of(items: Sequence[T], number: int, size: int) -> Page[T]:
    """Return the page with this number, or the nearest one if there is no such page."""
    pages = max(1, ceil(len(items) / size))
    number = min(max(number, 1), pages)
    return Page(items[(number - 1) * size : number * size], number, pages)


def paged(items: Sequence[T], size: int) -> Page[T]:
    """Return the page of this list that the address asks for with `?page=`."""
    return page_of(items, request.args.get("page", 1, type=int), size)
