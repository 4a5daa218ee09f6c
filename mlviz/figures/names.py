"""Long names from a visitor's data, made to fit an axis."""

import textwrap
from collections.abc import Sequence
from itertools import count
from unicodedata import east_asian_width

_LINE = 22


def text_width(text: str) -> int:
    """A width on screen, counted in Latin letters."""
    return sum(1 + (east_asian_width(letter) == "W") for letter in text)


def shortened(name: str, most: int = 24) -> str:
    """Cut in the middle, since long names often differ only at one end."""
    return name if len(name) <= most else f"{name[: most - 8]}…{name[-7:]}"


def told_apart(names: Sequence[str], most: int) -> list[str]:
    """Shortened, but never so far that two of them read the same."""
    tries = ([shortened(name, length) for name in names] for length in count(most, 4))
    return next(short for short in tries if len(set(short)) == len(set(names)))


def in_lines(names: Sequence[str]) -> list[list[str]]:
    """Each on one line or, if it is long, on about two."""
    return [
        textwrap.wrap(name, len(name) // 2 + 5) if text_width(name) > _LINE else [name]
        for name in told_apart(names, 2 * _LINE)
    ]
