"""Which two of a model's many features the rows are drawn on."""

from dataclasses import replace
from itertools import compress

import pandas as pd

from mlviz.base.params import Choice, Values
from mlviz.data.dataset import Dataset
from mlviz.data.prepare.starting import starting_features
from mlviz.data.sources import Table

_MOST_FEATURES = 100
"""Of more, any two say too little."""


def _telling(data: Dataset) -> list[str]:
    """Every column, the two that make the best picture first."""
    numbers = list(compress(data.features, data.is_number))
    best: tuple[str, ...] = ()
    if data.goal != "none":
        df = pd.DataFrame(data.X[data.train], columns=data.features)
        table = Table(df.astype(dict.fromkeys(numbers, float)), None)
        best = starting_features(table, data.features, df.index, data.y_train, data.goal)
    return list(dict.fromkeys(map(data.column_of, (*best, *numbers, *data.features))))


def _across(data: Dataset, _: Values) -> Values:
    if data.selection or len(data.columns) < 2 or (len(data.features) == 2 and data.plane.shaded):
        return {"applies": False}
    # PCA turns a category into slanted stripes, and a visitor knows their own columns by name.
    by_name = not data.all_numeric or (data.table.own and data.goal == "classes")
    by_name = by_name and data.goal != "numbers" and len(data.features) <= _MOST_FEATURES
    default = data.derive("telling", lambda: _telling(data))[0] if by_name else None
    return {"default": default, "options": (None, *data.columns)}


def _up(data: Dataset, settings: Values) -> Values:
    few = len(data.features) <= _MOST_FEATURES
    ranked = data.derive("telling", lambda: _telling(data)) if few else data.columns
    return {"default": next(n for n in ranked if n != settings["across"]), "options": data.columns}


PARAMS = (
    Choice("across", None, from_data=True, main=True, per_data=True, adapt=_across),
    Choice(
        "up",
        None,
        from_data=True,
        main=True,
        per_data=True,
        adapt=_up,
        when=lambda settings: settings.get("across") is not None,
    ),
)


def seen_on_axes(data: Dataset, view: Values) -> Dataset:
    if view.get("across") is None:
        return data
    features = {data.column_of(name): name for name in reversed(data.features)}
    return replace(data, axes=(features[view["across"]], features[view["up"]]))
