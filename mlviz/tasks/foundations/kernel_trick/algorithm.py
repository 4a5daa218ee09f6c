"""Lifting two rings into three dimensions, where a flat plane parts them."""

import numpy as np

from mlviz.base.arrays import total_of
from mlviz.base.params import Float, Seed
from mlviz.figures.canvas import space
from mlviz.figures.marks import group, lifted
from mlviz.figures.palette import MUTED
from mlviz.tasks.foundations.record import Idea, IdeaContext, from_settings, short
from mlviz.views.numbers import significant
from mlviz.views.panel import Panel


def lift_rings(lift: float, height: float, noise: float, seed: int) -> dict[str, object]:
    from sklearn.datasets import make_circles

    X, y = make_circles(200, noise=noise, factor=0.5, random_state=seed)
    z = lift * (X**2).sum(axis=1)
    return {
        "right_side": float(np.mean((z < height) == (y == 1))),
        "radius": float(np.sqrt(height / lift)) if lift else None,
        "points": np.column_stack([X, z]),
        "labels": y,
    }


def draw(context: IdeaContext) -> Panel:
    say, points, labels = context.say, context.fit["points"], context.fit["labels"]
    lift, height = context.settings["lift"], context.settings["height"]
    rings = [
        lifted(
            group(points[labels == i], i, say(f"kernel_trick.{name}"), 9), points[labels == i, 2]
        )
        for i, name in enumerate(("outer", "inner"))
    ]
    edge = [-1.5, 1.5]
    plane = {
        "type": "surface",
        "x": edge,
        "y": edge,
        "z": [[height] * 2] * 2,
        "opacity": 0.3,
        "showscale": False,
    }
    plane |= {"colorscale": [[0, MUTED], [1, MUTED]], "hoverinfo": "skip"}
    figure = space(
        [*rings, plane],
        ["x1", "x2", "z"],
        x={"range": edge},
        y={"range": edge},
        z={"range": [-0.05, 2]},
        aspectmode="cube",
    )
    figure["layout"]["scene"]["camera"]["eye"]["z"] = 0.35
    a, b = points[:2, :2].round(2)
    kernel = total_of([*(a * b), lift**2 * (a @ a) * (b @ b)])
    lines = [
        f"z = {lift:g} × (x1² + x2²)",
        say("kernel_trick.trick", lift=f"{lift**2:.4g}"),
        f"K = {short(a[0])} × {short(b[0])} + {short(a[1])} × {short(b[1])} + {lift**2:.4g} × "
        f"{short(a @ a)} × {short(b @ b)} = {significant(kernel)}",
    ]
    return Panel([figure], say("kernel_trick.caption"), lines)


ALGORITHM = Idea(
    rank=70,
    params=(
        Float("lift", 1.0, 0, 1, 0.02, main=True),
        Float("height", 0.55, 0, 2, 0.01, main=True),
        Float("noise", 0.06, 0, 0.3, 0.01, main=True),
        Seed("seed"),
    ),
    build=from_settings(lift_rings),
    headline=("right_side", "radius"),
    draw=draw,
)
