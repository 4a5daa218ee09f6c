"""Whether scale=none is what breaks a fit of a visitor's table, found by trying it scaled."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mlviz.base.cache import NOWHERE
from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.data.dataset import Dataset
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.text.words import Message
from mlviz.views.context import TableInput
from mlviz.views.numbers import decimal, percent, significant

Fit = Callable[[TableInput], Trained]

_CLEAR_LOSS = 0.1


def _largest(data: Dataset) -> dict[str, float]:
    columns = zip(data.encoded, np.abs(data.Z_train).max(axis=0), strict=True)
    return {name: size for (name, category), size in columns if category is None and size}


def sizes(data: Dataset) -> Message:
    """The column that is furthest from a size of 1."""
    name, size = max(_largest(data).items(), key=lambda pair: abs(np.log(pair[1])))
    return Message("fit.column_size", column=name, size=significant(size, 3))


def scaled_score(fit_input: TableInput, fit: Fit) -> float | None:
    """None unless the columns are unscaled, of awkward sizes, and can be fitted once scaled."""
    if not fit_input.data.table.own or fit_input.settings.get("scale", "absent") is not None:
        return None
    if all(0.05 < size < 50 for size in _largest(fit_input.data).values()):
        return None

    def attempt() -> float | None:
        data, settings = (
            fit_input.data.standardised(),
            Settings(fit_input.settings, scale="standard"),
        )
        try:
            found = fit(replace(fit_input, data=data, settings=settings, cache=NOWHERE))
        except InputError:
            return None
        return data.score(found.predicted, data.scored)

    return fit_input.remember("scaled score", attempt)


def notices(context: TrainedContext, fit: Fit) -> list[Message]:
    data, scaled = context.data, scaled_score(context, fit)
    if (
        scaled is None
        or not scaled > max(data.score(context.fit.predicted, data.scored), 0) + _CLEAR_LOSS
    ):
        return []
    score = percent(scaled) if data.classes else f"R² = {decimal(scaled)}"
    return [Message("fit.better_scaled", sizes=sizes(data), score=score)]
