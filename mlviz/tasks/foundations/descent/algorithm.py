"""Batch, mini-batch and stochastic descent racing on one loss surface."""

import numpy as np

from mlviz.base.params import Float, Int, Seed
from mlviz.figures.canvas import Window, axis, figure, stacked
from mlviz.figures.marks import centre_marks, dots, line
from mlviz.figures.palette import INK, MUTED, ORANGE, colour, symbol, tint
from mlviz.figures.regions import contour
from mlviz.tasks.foundations.record import Idea, IdeaContext, from_settings, short
from mlviz.textbook.descent import descend
from mlviz.textbook.linear import curvature
from mlviz.views.panel import Handle, Panel

_WINDOW = Window((-3.44, 5.44), (-2, 4), equal=False)
_RUNNERS = ("batch", "mini_batch", "stochastic")


def race(
    slope: float, intercept: float, rate: float, steps: int, batch_size: int, seed: int
) -> dict[str, object]:
    """Fit y = slope * x + intercept to 100 points, three ways."""
    rng = np.random.default_rng(seed)
    A = np.column_stack([rng.normal(0.8, 1, 100), np.ones(100)])
    y = A @ [1, 1] + rng.normal(0, 0.8, 100)

    def objective(w: np.ndarray, batch: np.ndarray | slice) -> tuple[float, np.ndarray]:
        errors = A[batch] @ w - y[batch]
        return float(np.mean(errors**2)), 2 * A[batch].T @ errors / len(errors)

    start = np.array([slope, intercept])
    runs = [
        list(descend(objective, start, 100, rate, steps, size, seed, np.inf))
        for size in (None, batch_size, 1)
    ]
    last = [run[-1].loss if np.isfinite(run[-1].loss) else None for run in runs]
    # The step after which the loss stays above a hundred times where it began.
    sound = [max(move.number for move in run if move.loss < 100 * run[0].loss) for run in runs]
    return {
        "batch_loss": last[0],
        "mini_batch_loss": last[1],
        "stochastic_loss": last[2],
        "diverged": [
            n + 1 if n < run[-1].number else None for n, run in zip(sound, runs, strict=True)
        ],
        "critical_rate": 2 / curvature(A, 0),
        "paths": [np.array([move.weights for move in run]) for run in runs],
        "gradient": objective(start, slice(None))[1],
        "data": (A, y),
    }


def note(context: IdeaContext, entry: str) -> str:
    step = dict(zip(_RUNNERS, context.fit["diverged"], strict=True)).get(
        entry.removesuffix("_loss")
    )
    return context.say("race.diverged", number=step) if step else ""


def draw(context: IdeaContext) -> Panel:
    say, found, rate = context.say, context.fit, context.settings["rate"]
    (A, y), (across, up, places) = found["data"], _WINDOW.grid(90, 70)
    best = np.linalg.lstsq(A, y)[0]
    gaps = places - best
    excess = np.einsum("ij,jk,ik->i", gaps, A.T @ A / len(A), gaps).reshape(len(up), -1)
    rings = np.vstack([contour(excess, level**2, across, up) for level in np.arange(0.5, 7, 0.6)])
    traces = [line(rings[:, 0], rings[:, 1], ink=tint(MUTED, 0.45), width=1)]
    for i, (name, path) in reversed(list(enumerate(zip(_RUNNERS, found["paths"], strict=True)))):
        marker = {"size": 6, "symbol": symbol(i)}
        path = path[: 1 + np.argmax(np.r_[np.abs(path).max(axis=1) > 1e3, True])]  # far off the map
        traces.append(
            line(
                path[:, 0],
                path[:, 1],
                say(f"race.{name}"),
                colour(i),
                1.8,
                mode="lines+markers",
                marker=marker,
            )
        )
    traces.append({**centre_marks(best[None], say("race.bottom")), "showlegend": False})
    surface, critical = (
        _WINDOW.figure(traces, say("card.slope"), say("explain.intercept")),
        found["critical_rate"],
    )
    gauge = figure(
        [
            line([0, 1], [0, 0], ink=tint(MUTED, 0.25), width=14),
            line([critical, 1], [0, 0], ink=tint(ORANGE, 0.55), width=14, meta="score"),
            line(
                [critical],
                [0],
                mode="text",
                text=[" " + say("race.diverges", rate=f"{critical:.3g}")],
                textposition="middle right",
                meta="score",
            ),
            dots(
                np.array([[rate, 0]]),
                say("param.rate.label"),
                {"color": INK, "symbol": "diamond", "size": 12},
                showlegend=False,
            ),
        ],
        axis(range=[-0.01, 1.01], showticklabels=False, ticks=""),
        {"visible": False, "range": [-1, 1]},
    )
    start, first = found["paths"][0][0], found["paths"][0][1]
    moved = ", ".join(
        f"{w:z.4g} − {rate:g} × {short(g)}" for w, g in zip(start, found["gradient"], strict=True)
    )
    lines = [
        say("race.first_step", working=f"({moved}) = ({first[0]:z.4g}, {first[1]:z.4g})"),
        say("race.limit", working=f"2 / {2 / critical:.6g} = {critical:.4g}"),
    ]
    if lost := [
        f"{say(f'race.{name}')}: {said}" for name in _RUNNERS if (said := note(context, name))
    ]:
        lines.append(say("race.lost", runners=lost))
    handles = [Handle("slope", "intercept", start[0], start[1])]
    return Panel([stacked(surface, gauge, 0.05, 0.11)], say("race.caption"), lines, handles=handles)


ALGORITHM = Idea(
    rank=50,
    params=(
        Float("rate", 0.1, 0, 1, 0.01, main=True),
        Int("steps", 30, 1, 200, main=True),
        Int("batch_size", 10, 2, 100, main=True),
        Float("slope", -2.0, -3.4, 5.4, 0.05),
        Float("intercept", -1.0, *_WINDOW.y, 0.05),
        Seed("seed"),
    ),
    build=from_settings(race),
    headline=("batch_loss", "mini_batch_loss", "stochastic_loss", "critical_rate"),
    draw=draw,
    note=note,
)
