"""Maximum likelihood: fitting a normal curve by hand."""

import numpy as np

from mlviz.base.params import Float, Int, Seed
from mlviz.figures.canvas import Window, axis, figure, stacked
from mlviz.figures.marks import centre_marks, line, segments
from mlviz.figures.palette import BLUE, MUTED, ORANGE, SEQUENTIAL, tint
from mlviz.figures.regions import contour, field
from mlviz.tasks.foundations.record import Idea, IdeaContext, from_settings, short
from mlviz.views.panel import Handle, Panel

_WINDOW = Window((-4, 6), (0.2, 5), equal=False)


def log_likelihood(
    sample: np.ndarray, mean: float | np.ndarray, deviation: float | np.ndarray
) -> np.ndarray:
    squares = ((sample - np.expand_dims(mean, -1)) ** 2).sum(axis=-1)
    return np.asarray(
        -len(sample) * np.log(deviation * np.sqrt(2 * np.pi)) - squares / (2 * deviation**2)
    )


def fit_by_hand(mean: float, deviation: float, n: int, seed: int) -> dict[str, object]:
    sample = np.random.default_rng(seed).normal(1, 1.2, n)
    return {
        "log_likelihood": float(log_likelihood(sample, mean, deviation)),
        "best_possible": float(log_likelihood(sample, sample.mean(), sample.std())),
        "best_mean": float(sample.mean()),
        "best_deviation": float(sample.std()),
        "sample": sample,
    }


def draw(context: IdeaContext) -> Panel:
    say, found, mean, deviation = (
        context.say,
        context.fit,
        context.settings["mean"],
        context.settings["deviation"],
    )
    sample, (x, y, places) = found["sample"], _WINDOW.grid(120, 80)
    shortfall = (found["best_possible"] - log_likelihood(sample, *places.T)).reshape(
        len(y), -1
    ) / len(sample)
    rings = np.vstack([contour(shortfall, level, x, y) for level in (0.02, 0.1, 0.25, 0.5, 1, 2)])
    best = np.array([[found["best_mean"], found["best_deviation"]]])
    traces = [
        field(np.exp(-shortfall), 0, 1, SEQUENTIAL, _WINDOW),
        line(rings[:, 0], rings[:, 1], ink=tint(MUTED, 0.6), width=1),
        {**centre_marks(best, say("likelihood.best")), "meta": "score"},
    ]
    surface = _WINDOW.figure(traces, "", say("likelihood.deviation"))

    def bell(at: np.ndarray) -> np.ndarray:
        return np.asarray(
            np.exp(-(((at - mean) / deviation) ** 2) / 2) / (deviation * np.sqrt(2 * np.pi))
        )

    stems = segments(
        np.column_stack([sample, 0 * sample]),
        np.column_stack([sample, bell(sample) + 0.01]),
        say("likelihood.points"),
        BLUE,
        1.5,
    )
    curve = figure(
        [stems, line(x, bell(x), say("likelihood.curve"), ORANGE)],
        axis(range=list(_WINDOW.x), showticklabels=False),
        axis(say("card.density"), range=[0, 0.6]),
    )
    squares = float(((sample - mean) ** 2).sum())
    lines = [
        f"Σ(x − {short(mean)})² = {squares:.7g}",
        f"log L = −{len(sample)} × ln({deviation:g} × √(2π)) "
        f"− {squares:.7g} / (2 × {deviation:g}²) = {found['log_likelihood']:.5g}",
        say("likelihood.closed_form", mean=f"{best[0, 0]:z.4g}", deviation=f"{best[0, 1]:.4g}"),
    ]
    handles = [Handle("mean", "deviation", mean, deviation)]
    return Panel([stacked(surface, curve)], say("likelihood.caption"), lines, handles=handles)


ALGORITHM = Idea(
    rank=40,
    params=(
        Float("mean", -1.0, *_WINDOW.x, 0.05, main=True),
        Float("deviation", 2.5, *_WINDOW.y, 0.05, main=True),
        Int("n", 20, 2, 200, main=True),
        Seed("seed"),
    ),
    build=from_settings(fit_by_hand),
    headline=("log_likelihood", "best_possible", "best_mean", "best_deviation"),
    draw=draw,
)
