"""Columns made from a table's own: logarithms, flags for gaps, and numbers as categories."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.base.errors import InputError
from mlviz.base.params import Values
from mlviz.data.sources import Table

_MOST_CATEGORIES = 100


def natural_log(column: pd.Series) -> pd.Series:
    """A value that has no logarithm becomes a gap."""
    return np.log(column.where(column > 0))


def log_of_one_plus(column: pd.Series) -> pd.Series:
    """For a column with zeros. A negative value becomes a gap."""
    return np.log1p(column.where(column >= 0))


def gap_flag(column: pd.Series) -> pd.Series:
    return column.isna().astype(float)


def as_categories(column: pd.Series) -> pd.Series:
    return column.map("{:.15g}".format, na_action="ignore")


_NAMES = {natural_log: "log({})", log_of_one_plus: "log(1 + {})", gap_flag: "{} missing"}


@dataclass(frozen=True)
class Derived:
    column: str
    make: Callable[[pd.Series], pd.Series]


def with_derived(df: pd.DataFrame, derived: Mapping[str, Derived]) -> pd.DataFrame:
    made = {name: each.make(df[each.column]) for name, each in derived.items()}
    return pd.DataFrame({**dict(df.items()), **made}) if made else df


def derive(
    table: Table, training: pd.DataFrame, settings: Values
) -> tuple[tuple[str, ...], dict[str, Derived]]:
    """The features of a model, and how to make those that the table lacks."""
    features, derived = [], {}

    def add(column: str, make: Callable[[pd.Series], pd.Series]) -> None:
        name = _NAMES[make].format(column) if make in _NAMES else column
        while make in _NAMES and (name in table.df or name in derived):
            name += "_"
        features.append(name)
        derived[name] = Derived(column, make)

    for column in settings["features"]:
        if column in table.numeric and column in settings.get("as_text", ()):
            if (count := training[column].nunique()) > _MOST_CATEGORIES:
                raise InputError(
                    "data.many_categories", column=column, count=count, most=_MOST_CATEGORIES
                )
            add(column, as_categories)
        elif column in table.numeric and column in settings.get("log", ()):
            if (least := training[column].min()) < 0:
                raise InputError("data.no_log", column=column, least=least)
            add(column, log_of_one_plus if least == 0 else natural_log)
        else:
            features.append(column)
    if settings.get("missing") == "flag":
        for column in (name for name in settings["features"] if training[name].hasnans):
            add(column, gap_flag)
    return tuple(features), derived


def is_number(table: Table, derived: Mapping[str, Derived], name: str) -> bool:
    return derived[name].make is not as_categories if name in derived else name in table.numeric
