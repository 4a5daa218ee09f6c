"""Whether scale=none is what breaks a fit of a visitor's table, found by trying it scaled."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mlviz.algorithms.families.supervised import TableJob, Trained, TrainedScene
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.experiment import Settings
from mlviz.store import NOWHERE
from mlviz.text import Message
from mlviz.views.numbers import decimal, percent, significant

Fit = Callable[[TableJob], Trained]

_CLEAR_LOSS = 0.1


def _largest(data: Dataset) -> dict[str, float]:
    columns = zip(data.encoded, np.abs(data.Z_train).max(axis=0), strict=True)
    return {name: size for (name, category), size in columns if category is None and size}


def sizes(data: Dataset) -> Message:
    """The column that is furthest from a size of 1."""
    name, size = max(_largest(data).items(), key=lambda pair: abs(np.log(pair[1])))
    return Message("fit.column_size", column=name, size=significant(size, 3))


def scaled_score(job: TableJob, fit: Fit) -> float | None:
    """None unless the columns are unscaled, of awkward sizes, and can be fitted once scaled."""
    if not job.data.table.own or job.settings.get("scale", "absent") is not None:
        return None
    if all(0.05 < size < 50 for size in _largest(job.data).values()):
        return None

    def attempt() -> float | None:
        data, settings = job.data.standardised(), Settings(job.settings, scale="standard")
        try:
            found = fit(replace(job, data=data, settings=settings, store=NOWHERE))
        except InputError:
            return None
        return data.score(found.predicted, data.scored)

    return job.remember("scaled score", attempt)


def notices(scene: TrainedScene, fit: Fit) -> list[Message]:
    data, scaled = scene.data, scaled_score(scene, fit)
    if (
        scaled is None
        or not scaled > max(data.score(scene.fit.predicted, data.scored), 0) + _CLEAR_LOSS
    ):
        return []
    score = percent(scaled) if data.classes else f"R² = {decimal(scaled)}"
    return [Message("fit.better_scaled", sizes=sizes(data), score=score)]
