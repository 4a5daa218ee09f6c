"""Can I trust this picture?"""

import numpy as np

from mlviz.algorithms.reduction import EmbeddingScene
from mlviz.figures.canvas import axis, figure, space
from mlviz.figures.marks import dot_size, dots, graded
from mlviz.figures.palette import BLUE, tint
from mlviz.tasks.reduction import picture
from mlviz.views import Panel, View
from mlviz.views.numbers import decimal, percent
from mlviz.views.plane import column_names

_PAIRS = 1200


def _kept(scene: EmbeddingScene) -> Panel:
    fit, say, points = scene.fit, scene.say, picture.places(scene)
    k = fit.neighbours.shape[1]
    marks = graded(
        points, fit.kept / k, say("reduction.kept"), dot_size(len(points)) - 1, cmin=0, cmax=1
    )
    marks["marker"]["colorbar"]["tickformat"] = ".0%"
    traces = [
        picture.at_rows(scene, marks, points, np.arange(len(points))),
        *picture.highlight(scene, points),
    ]
    plot = picture.framed(scene, traces, [""] * len(fit.shown))
    plot["layout"]["height"] = 400
    return Panel(
        [plot],
        say("reduction.kept_caption", share=percent(fit.kept.mean() / k), k=k),
        [say("reduction.not_told", score=decimal(fit.trustworthiness))],
        click_key="point",
    )


def _distances(scene: EmbeddingScene) -> Panel:
    from scipy.stats import spearmanr

    say, rows, rng = scene.say, len(scene.data.Z), np.random.default_rng(0)
    first = rng.integers(rows, size=_PAIRS)
    pairs = np.unique(
        np.sort([first, (first + rng.integers(1, rows, _PAIRS)) % rows], axis=0), axis=1
    )
    before, after = (
        np.linalg.norm(p[pairs[0]] - p[pairs[1]], axis=1) for p in (scene.data.Z, scene.fit.picture)
    )
    rho = float(spearmanr(before, after).statistic)
    plot = figure(
        [dots(np.column_stack([before, after]), "", {"color": tint(BLUE, 0.4), "size": 5})],
        axis(say("reduction.before"), rangemode="tozero"),
        axis(say("reduction.after"), rangemode="tozero"),
        height=400,
    )
    correlation = decimal(None if np.isnan(rho) else rho, 2)
    return Panel([plot], say("reduction.distances_caption", count=len(before), rho=correlation))


def _original(scene: EmbeddingScene) -> Panel:
    data = scene.data
    if data.Z.shape[1] != 3 or not data.all_numeric:
        return Panel(caption=scene.say("reduction.not_three"))
    traces = [*picture.labelled(scene, data.values), *picture.highlight(scene, data.values)]
    plot = space(
        traces, column_names(scene), aspectmode="data" if data.table.same_units else "cube"
    )
    plot["layout"]["height"] = 420
    return Panel([plot], scene.say("reduction.original_caption"), click_key="point")


VIEWS = (View("kept", _kept), View("distances", _distances), View("original", _original))
