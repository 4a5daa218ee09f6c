"""What the replays of embeddings share, and how two embeddings are compared."""

from dataclasses import replace

import numpy as np

from mlviz.base.arrays import Array
from mlviz.data.plane import spread_out
from mlviz.figures.canvas import Figure, Trace, Window
from mlviz.figures.charts import matrix
from mlviz.figures.marks import dot_size, graded, group
from mlviz.figures.palette import DIVERGING
from mlviz.tasks.reduction.embedding import judged
from mlviz.tasks.reduction.record import Embedding, EmbeddingContext
from mlviz.views.plane import class_names, unlabelled
from mlviz.views.replay import Agreement, Check, relative_gap

_MOST_POINTS = 700


def cloud(
    context: EmbeddingContext,
    places: Array,
    titles: list[str],
    *marks: Trace,
    around: Array | None = None,
) -> Figure:
    """The first two coordinates of some of the rows."""
    data = context.data
    places = spread_out(places) if places.shape[1] == 1 else places[:, :2]
    rows = np.sort(np.random.default_rng(0).permutation(len(places))[:_MOST_POINTS])
    points, size = places[rows], dot_size(len(rows)) - 1
    if data.classes:
        traces = [
            group(points[data.y[rows] == i], i, n, size, showlegend=len(data.classes) <= 5)
            for i, n in enumerate(class_names(context))
        ]
    elif data.target is not None:
        traces = [graded(points, data.y[rows], context.name(data.target), size)]
    else:
        traces = [group(points, 0, "", size, showlegend=False)]
    traces += unlabelled(context, places, size)
    window = Window.around(places if around is None else np.vstack([places, around]), True)
    return window.figure([*traces, *marks], *[*titles, ""][:2])


def as_fit(context: EmbeddingContext, layout: Array, loss: float | None = None) -> Embedding:
    trust, _ = judged(context.data.Z, layout)
    return replace(context.fit, coordinates=layout, trustworthiness=trust, loss=loss)


def heatmap(values: Array, names: list[str]) -> Figure:
    largest = float(np.abs(values).max()) or 1.0
    return matrix(values, names, names, DIVERGING, ".2f", zmin=-largest, zmax=largest)


def axis_titles(context: EmbeddingContext) -> list[str]:
    return [context.say("reduction.axis", number=number) for number in (1, 2)]


def _projection_checks(context: EmbeddingContext, library: Embedding) -> list[Check]:
    ours, theirs = context.fit.picture, library.picture
    return [
        Check("spreads", relative_gap(ours.std(axis=0), theirs.std(axis=0)), 1e-6),
        Check(
            "coordinates", relative_gap(ours * np.sign((ours * theirs).sum(axis=0)), theirs), 1e-5
        ),
    ]


def _layout_checks(context: EmbeddingContext, library: Embedding) -> list[Check]:
    from sklearn.manifold import trustworthiness

    Z, k = context.data.Z, library.neighbours.shape[1]
    ours, theirs = (
        trustworthiness(Z, fit.picture, n_neighbors=k) for fit in (context.fit, library)
    )
    return [Check("trust", abs(ours - theirs), 0.03)]


PROJECTION_AGREEMENT = Agreement("up_to_ties", _projection_checks)
LAYOUT_AGREEMENT = Agreement("comparable", _layout_checks)
