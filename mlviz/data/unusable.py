"""The columns of a file that make no features: IDs, constants, remarks and free text."""

import numpy as np
import pandas as pd

from mlviz.data.column_names import is_id_name
from mlviz.data.files.shape import Shape


def _numbers_rows(values: pd.Series, written: str, first: bool, shape: Shape) -> bool:
    """Whether whole numbers name their rows, going by the header or else by their look."""
    share = values.nunique() / len(values)
    if is_id_name(written):
        return bool(share > 0.9 or values.nunique() > 30)
    if not first or share < 0.9:
        return False
    if any(shape.header) and not written:  # an index, as pandas and R write it
        return True
    if not written:
        return bool(values.median() >= 50_000)
    return bool(values.min() >= 100_000 and len(str(values.min())) == len(str(values.max())))


def set_aside(df: pd.DataFrame, shape: Shape, most_categories: int) -> dict[str, str]:
    """Column -> why it is not a feature unless asked for, as a key under `aside`."""
    reasons = dict.fromkeys(shape.declares("aside"), "declared")
    numbers = df.iloc[:0].select_dtypes("number").columns
    for name in (name for name in df.columns if name not in reasons):
        values, position = df[name].dropna(), shape.positions[name]
        head, written = values.iloc[:50], shape.header[position]
        if name in numbers and head.nunique() > 1 and (head % 1).any():  # a measurement
            reasons |= {name: "sparse"} if len(values) < len(df) / 3 else {}
            continue
        distinct = values.nunique()
        if distinct <= 1:
            reasons[name] = "constant" if distinct else "empty"
        elif len(values) < len(df) / 3:
            reasons[name] = "sparse"
        elif name not in numbers:
            if distinct == len(values) > 2:
                reasons[name] = "id"
            elif distinct > min(most_categories, max(10, 0.8 * len(values))):
                reasons[name] = "many_values"
        elif len(values) > 2 and not (values % 1).any():
            # 1.0, 2.0, 3.0 are measurements, and dates are no counter.
            digits = all(cell.lstrip("-").isdecimal() for cell in shape.cells[position].iloc[:50])
            counts = digits and distinct == len(df) and np.ptp(values) == distinct - 1
            counts = counts and not values.between(1500, 2100).all()  # nor are years
            # Beside one other number, 1, 2, 3 is an axis: the table is points, perhaps labelled.
            axis = len(numbers) == 2 and df.shape[1] <= 2 + bool(written)
            if (digits or is_id_name(written)) and (
                _numbers_rows(values, written, name == df.columns[0], shape)
                or (counts and not axis)
            ):
                reasons[name] = "id"
    return reasons
