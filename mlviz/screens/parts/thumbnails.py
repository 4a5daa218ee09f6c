"""A few points of a data set, for its button."""

from functools import cache

import numpy as np

from mlviz.base.experiment import Settings
from mlviz.data.sources import Baskets, Source
from mlviz.figures.palette import COLOURS
from mlviz.tasks.registry import TASKS

_THUMBNAIL_POINTS = 90


@cache
def thumbnail(page: str, name: str) -> list[tuple[int, int, str]]:
    """(x, y, colour) for some of a data set's points, with x and y from 0 to 100."""
    source: Source = next(source for source in TASKS[page].sources if source.name == name)
    defaults = {param.key: param.default for param in source.params}
    loaded = source.load(Settings(defaults, noise=defaults.get("noise", 0) / 3))
    if isinstance(loaded, Baskets):
        commonest = loaded.matrix[loaded.commonest[:9]]
        rows, classes = np.nonzero(commonest.to_numpy()[:12])
        points = np.column_stack([classes, -rows]).astype(float)
    else:
        df = loaded.df.sample(min(_THUMBNAIL_POINTS, len(loaded.df)), random_state=0)
        columns = loaded.usable(None)
        columns = (
            columns[::2] if len(columns) == 3 else loaded.plotted or columns
        )  # 3-D: from above
        pair = df[[*columns, loaded.target][:2]].dropna()
        df = df.loc[pair.index]
        codes = [pair[c] if c in loaded.numeric else pair[c].factorize()[0] for c in pair]
        points = np.column_stack(codes).astype(float)
        if not loaded.numeric:
            points += np.random.default_rng(0).normal(0, 0.13, points.shape)
        classes = df[loaded.target].factorize(sort=True)[0]
        if classes.max() >= len(COLOURS):
            classes[:] = 0
    points = 100 * (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9)
    return [
        (round(x), round(100 - y), COLOURS[c]) for (x, y), c in zip(points, classes, strict=True)
    ]
