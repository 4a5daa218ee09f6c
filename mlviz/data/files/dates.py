"""Whether a column holds dates, and in which pattern."""

import re

import numpy as np

from mlviz.base.arrays import Array
from mlviz.data.files.values import to_days

_SHORT_YEARS = (
    *(f"%d{mark}%m{mark}%y{time}" for mark in "/-." for time in ("", " %H:%M")),
    *(f"%m{mark}%d{mark}%y{time}" for mark in "/-" for time in ("", " %H:%M")),
    "%d-%b-%y",
)
_OTHERS = ("%Y年%m月%d日", "%Y年%m月", "%Y/%m", "%m/%Y", "%b %Y", "%B %Y", "%d %B %Y", "%d %b %Y")


def date_patterns(distinct: Array) -> list[str]:
    """The patterns that read every cell: none, one, or day first and then month first."""
    from pandas.tseries.api import guess_datetime_format

    first = str(distinct[0])
    if len(first) > 40 or not re.search(r"\d\D+\d|[A-Za-z]{3} \d{4}", first):
        return []
    if re.match(r"\d{4}-\d\d", first):
        patterns = ["ISO8601"]
    else:
        orders = (False,) if re.match(r"\d{4}", first) else (True, False)
        guesses = (guess_datetime_format(first, dayfirst) for dayfirst in orders)
        whole = [p for p in guesses if p and "%Y" in p and re.search("%[mbB]", p)]
        patterns = list(dict.fromkeys([*whole, *_SHORT_YEARS, *_OTHERS]))
    readings: dict[bytes, str] = {}
    for pattern in patterns:
        if not any(np.isnan(to_days(part, pattern)).any() for part in (distinct[:3], distinct)):
            readings.setdefault(to_days(distinct, pattern).tobytes(), pattern)
    # Dots are only ever written day first.
    return list(readings.values())[: 1 if first.count(".") == 2 else 2]
