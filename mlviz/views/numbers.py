"""How numbers are written on screen: in cards, worked lines, tables and lessons alike."""

from collections.abc import Callable, Iterable

from mlviz.text.words import UNDEFINED

_MOST_FIGURES = 15


def percent(share: float | None, places: int = 1) -> str:
    return UNDEFINED if share is None else f"{share:z.{places}%}"


def decimal(number: float | None, places: int = 3) -> str:
    if number is None:
        return UNDEFINED
    return f"{number:z.{places}f}" if abs(number) < 1e5 else significant(number, 3)


def significant(number: float | None, figures: int = 4) -> str:
    if number is None:
        return UNDEFINED
    rounded = abs(float(f"{number:.{figures}g}"))
    return f"{number:,.0f}" if 10**figures <= rounded < 1e9 else f"{number:z.{figures}g}"


def read_back(text: str) -> float:
    """The number that a reader sees."""
    return float(text.replace(",", "").removesuffix("%")) / (100 if text.endswith("%") else 1)


def digits_to_check(
    terms: Iterable[float],
    shown: str,
    write: Callable[[float, int], str] = significant,
    fewest: int = 4,
    combine: Callable[[list[float]], float] = sum,
) -> int:
    """How many digits the terms need, so that by hand they give the result as it is `shown`."""
    terms = list(terms)
    for digits in range(fewest, _MOST_FIGURES):
        if write(combine([read_back(write(term, digits)) for term in terms]), fewest) == shown:
            return digits
    return _MOST_FIGURES if read_back(shown) else fewest + 2  # rounded terms may never cancel
