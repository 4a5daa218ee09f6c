"""Distances bunching up as dimensions grow."""

import numpy as np

from mlviz.base.params import Int, Seed
from mlviz.figures.canvas import Window
from mlviz.figures.marks import line
from mlviz.figures.palette import BLUE, MUTED, tint
from mlviz.tasks.foundations.record import Idea, IdeaContext, from_settings
from mlviz.views.panel import Panel


def bunch(dimensions: int, seed: int) -> dict[str, object]:
    """The distances between 200 random points in a unit cube."""
    from scipy.spatial.distance import pdist

    distances = pdist(np.random.default_rng(seed).random((dimensions, 200)).T)
    return {
        "nearest_over_farthest": float(distances.min() / distances.max()),
        "relative_spread": float(distances.std() / distances.mean()),
        "mean_square": float(np.mean(distances**2)),
        "distances": distances,
    }


def _outline(distances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    heights, edges = np.histogram(distances / distances.mean(), 100, (0, 2.5))
    return edges.repeat(2), np.r_[0, heights.repeat(2), 0] / heights.max()


def draw(context: IdeaContext) -> Panel:
    say, found, d = context.say, context.fit, context.settings["dimensions"]
    flat = np.asarray(bunch(2, context.settings["seed"])["distances"])
    traces = [
        line(
            *_outline(found["distances"]),
            say("dimensions.count", count=d),
            BLUE,
            fill="tozeroy",
            fillcolor=tint(BLUE, 0.3),
        ),
        line(*_outline(flat), say("dimensions.flat"), MUTED, 1.3, "dot"),
    ]
    figure = Window((0, 2.5), (0, 1.08), equal=False).figure(
        traces, say("dimensions.axis"), say("dimensions.pairs")
    )
    lines = [
        say("dimensions.expected", d=d, exact=f"{d / 6:.4g}", found=f"{found['mean_square']:.4g}"),
        say(
            "dimensions.spread",
            d=d,
            exact=f"{np.sqrt(0.35 / d):.3g}",
            found=f"{found['relative_spread']:.3g}",
        ),
    ]
    return Panel([figure], say("dimensions.caption"), lines)


ALGORITHM = Idea(
    rank=80,
    params=(Int("dimensions", 10, 1, 1000, 0.1, log=True, main=True), Seed("seed")),
    build=from_settings(bunch),
    headline=("nearest_over_farthest", "relative_spread", "mean_square"),
    draw=draw,
)
