"""Every row of a table as it came, with what a fit says of it."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlviz.base.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.data.sources import Table
from mlviz.views.context import TableContext

_AT_ONCE = 2000


def answers(
    data: Dataset,
    count: int,
    known: Array,
    ask: Callable[[Array], Array] | None,
    hidden: ArrayLike = (),
) -> Array:
    """For the table's first rows: the fit's own answer, or else the model's, or else NaN."""
    found = np.full((count, *known.shape[1:]), np.nan)
    found[data.rows[data.rows < count]] = known[data.rows < count]
    others = np.setdiff1d(np.arange(count), np.union1d(data.rows, hidden))
    if ask:
        for start in range(0, len(others), _AT_ONCE):
            rows = others[start : start + _AT_ONCE]
            found[rows] = ask(data.inputs(rows))
    return found


def uses(context: TableContext, count: int) -> dict[str, Array]:
    """What each row was used for, where they differ."""
    data, say = context.data, context.say
    use = np.full(len(data.table), say("rows.not_sampled"), object)
    if data.dropped:
        use[data.table.df[list(context.settings["features"])].isna().any(axis=1).to_numpy()] = say(
            "rows.dropped"
        )
    if data.goal == "none":
        use[data.rows] = say("rows.sampled")
        return {say("rows.part"): use[:count]} if data.sampled or data.dropped else {}
    use[data.table.df[data.target].isna().to_numpy()] = say("rows.unlabelled")
    use[data.locked] = say("split.test" if context.view.get("reveal") else "rows.locked")
    use[data.rows[data.train]] = say("split.training")
    use[data.rows[data.validation]] = say("split.validation")
    return {say("rows.part"): use[:count]}


def as_values(table: Table, written: pd.DataFrame | None, count: int) -> pd.DataFrame:
    """Numbers as numbers, whole if they were, and all else as the file has it."""
    df = table.df.iloc[:count].copy()
    if table.class_names:
        df[table.target] = df[table.target].map(table.class_names)
    if written is None:
        return df
    columns = {}
    for name, cells in written.items():
        if name not in table.numeric or name in table.dates:
            columns[name] = cells.mask(cells == "")
            continue
        numbers = df[name].fillna(pd.to_numeric(cells[df[name].isna()], errors="coerce"))
        known = numbers.notna()
        if cells[known].str.fullmatch(r"\s*[-+]?\d{1,18}\s*").all():
            numbers = cells[known].map(int).astype("int64" if known.all() else "Int64")
        columns[name] = numbers.reindex(df.index)
    return pd.DataFrame(columns)


def joined(df: pd.DataFrame, results: dict[str, Array]) -> pd.DataFrame:
    """A result never takes the name of one of the table's own columns."""
    added = {}
    for name, values in results.items():
        while name in df or name in added:
            name += "_"
        added[name] = values
    return pd.concat([df, pd.DataFrame(added, index=df.index)], axis=1)
