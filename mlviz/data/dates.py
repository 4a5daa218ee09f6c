"""A column of dates holds days since 1 January 1970."""

import numpy as np
import pandas as pd

_FIRST, _LAST = -719_000, 2_932_000  # the years 1 to 9999


def to_date(days: float) -> pd.Timestamp:
    """To the nearest minute."""
    return pd.Timestamp(round(np.clip(days, _FIRST, _LAST) * 1440) * 60, unit="s")


def date_text(days: float) -> str:
    return str(to_date(days).isoformat(" ", "minutes")).removesuffix(" 00:00")
