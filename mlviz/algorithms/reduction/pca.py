"""Principal component analysis."""

from typing import Any

import numpy as np

from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import Metric
from mlviz.algorithms.reduction import EmbeddingScene, Reducer, distinct_rows, image_shape
from mlviz.algorithms.stepwise import embeddings
from mlviz.arrays import Array, without_noise
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.experiment import Settings
from mlviz.figures.canvas import ASPECT, Trace, axis, figure
from mlviz.figures.charts import gallery, matrix
from mlviz.figures.marks import arrows, line
from mlviz.figures.palette import BLUE, DIVERGING, ORANGE, tint
from mlviz.params import Flag, Int, Values
from mlviz.textbook.pca import PCA
from mlviz.views import Card, Grid, Panel, View
from mlviz.views.numbers import digits_to_check, percent, significant
from mlviz.views.plane import column_names

MOST_COMPONENTS = 200
_MOST_ARROWS = 6


def _available(data: Dataset) -> int:
    return int(min(*data.Z.shape, MOST_COMPONENTS))


def _every_component(data: Dataset, _: Values) -> Values:
    return {"default": _available(data), "high": _available(data)}


def _axis(key: str, default: int) -> Int:
    def adapt(data: Dataset, settings: Values) -> Values:
        kept = settings["n_components"]
        return {"default": min(default, kept), "window": (1, kept)}

    return Int(key, default, 1, MOST_COMPONENTS, main=True, adapt=adapt, per_data=True)


def cost(job: TableJob) -> float:
    rows, columns = job.data.Z.shape
    return float(rows * columns * min(rows, columns) * 2e-9)


def build(job: TableJob) -> Call:
    kept = job.settings["n_components"]
    for key in ("pc_x", "pc_y"):
        if job.settings[key] > kept:
            raise InputError("pca.not_kept", key=key, number=job.settings[key], kept=kept)
    distinct_rows(job.data, 2)
    return Call("sklearn.decomposition.PCA", kept, svd_solver="full")


def shown(settings: Settings) -> list[int]:
    pair = [settings["pc_x"] - 1, settings["pc_y"] - 1]
    return pair if settings["n_components"] > 1 else [0]


def _shares(scene: EmbeddingScene) -> Array:
    return np.asarray(scene.fit.model.explained_variance_ratio_)


def axis_title(scene: EmbeddingScene, component: int) -> str:
    share = percent(_shares(scene)[component])
    return scene.say("plane.component", number=component + 1, share=share)


def cards(scene: EmbeddingScene) -> list[Card]:
    say, shares, pair = scene.say, _shares(scene), sorted(set(scene.fit.shown))
    total = percent(shares[pair].sum())
    places = digits_to_check(shares[pair], total, percent, fewest=1)
    found = [
        Card(say("pca.in_picture"), total, " + ".join(percent(shares[i], places) for i in pair))
    ]
    if shares.sum() >= 0.95:
        needed = int(np.searchsorted(shares.cumsum(), 0.95)) + 1
        note = say("card.out_of", total=scene.data.Z.shape[1])
        found.append(Card(say("pca.needed"), str(needed), note))
    return found


def biplot(scene: EmbeddingScene) -> list[Trace]:
    if not scene.view["biplot"] or len(scene.fit.shown) < 2:
        return []
    weights = scene.fit.model.components_[list(scene.fit.shown)].T  # (columns, 2)
    longest = np.argsort(-np.linalg.norm(weights, axis=1), kind="stable")[:_MOST_ARROWS]
    picture, tips = scene.fit.picture, weights[longest]
    # One factor for all arrows, as large as keeps their tips among the points.
    room = np.where(tips > 0, picture.max(axis=0), -picture.min(axis=0))
    factor = 0.8 * np.min(room / np.abs(tips).clip(1e-9), where=room > 1e-9, initial=1e12)
    names = column_names(scene)
    gap = 0.08 * max(np.ptp(picture, axis=0) / [ASPECT, 1])  # a line of text on a phone
    return arrows(tips * factor, [names[i] for i in longest], scene.say("pca.arrows"), gap)


def variance(scene: EmbeddingScene) -> Panel:
    say, shares = scene.say, _shares(scene)
    numbers = np.arange(1, len(shares) + 1)
    inks = [BLUE if i in scene.fit.shown else tint(BLUE, 0.4) for i in range(len(shares))]
    bars = {
        "type": "bar",
        "x": numbers,
        "y": shares,
        "name": say("pca.each"),
        "marker": {"color": inks},
        "texttemplate": "%{y:.1%}" if len(shares) <= 8 else "",
        "textposition": "outside",
        "hoverinfo": "x+y",
    }
    total = line(numbers, shares.cumsum(), say("pca.cumulative"), ORANGE, mode="lines+markers")
    x = axis(say("pca.component"), **({"dtick": 1} if len(shares) <= 15 else {}))
    y = axis(say("pca.share"), tickformat=".0%", range=[0, 1.1], showgrid=True)
    return Panel([figure([bars, total], x, y)], say("pca.variance_caption"))


def loadings_heatmap(scene: EmbeddingScene) -> Panel:
    weights = without_noise(scene.fit.model.components_[:8].T, 1)
    titles = [f"PC{i + 1}" for i in range(weights.shape[1])]
    heatmap = matrix(weights, titles, column_names(scene), DIVERGING, ".2f", zmin=-1, zmax=1)
    return Panel([heatmap], scene.say("pca.loadings_caption"))


def loadings_table(scene: EmbeddingScene) -> Panel:
    weights = without_noise(scene.fit.model.components_.T, 1)
    titles = [scene.say("pca.feature"), *(f"PC{i + 1}" for i in range(weights.shape[1]))]
    rows = [[name, *row] for name, row in zip(column_names(scene), weights.tolist(), strict=True)]
    return Panel(sheet=Grid(titles, rows))


def reconstruction(scene: EmbeddingScene) -> Panel:
    data, model, say = scene.data, scene.fit.model, scene.say
    keep, row = (
        min(scene.view["keep"], len(_shares(scene))),
        data.nearest_row(scene.view["point"] or 1),
    )
    rows = np.arange(row, row + 10) % len(data.Z)
    rebuilt = scene.fit.coordinates[rows, :keep] @ model.components_[:keep] + model.mean_
    pair = {say("pca.original"): data.values[rows], say("pca.rebuilt"): data.unscale(rebuilt)}
    caption = say("pca.rebuilt_caption", count=keep, share=percent(_shares(scene)[:keep].sum()))
    if shape := image_shape(data):
        return Panel([gallery(pair, shape, float(data.values.max()))], caption)
    columns = zip(column_names(scene), *(values[0] for values in pair.values()), strict=True)
    cells = [[name, significant(real), significant(guess)] for name, real, guess in columns]
    caption += " " + say("pca.rebuilt_row", row=data.rows[row] + 1)
    return Panel(caption=caption, table=Grid([say("pca.feature"), *pair], cells[:100]))


def _keep_for(data: Dataset, settings: Values) -> Values:
    kept = settings["n_components"]
    return {"default": min(kept, max(2, kept // 6)), "window": (1, kept)}


def tables(scene: EmbeddingScene) -> dict[str, list[dict[str, Any]]]:
    names = [name if level is None else f"{name}={level}" for name, level in scene.data.encoded]
    return {
        "loadings": [
            {"feature": name, **{f"PC{i + 1}": weight for i, weight in enumerate(row)}}
            for name, row in zip(
                names, without_noise(scene.fit.model.components_.T, 1).tolist(), strict=True
            )
        ]
    }


_LIBRARY = Reducer(
    rank=10,
    traits=("linear", "variance", "no", "yes", "sensitive"),
    most_rows=20_000,
    params=(
        Int("n_components", 2, 1, MOST_COMPONENTS, adapt=_every_component, per_data=True),
        _axis("pc_x", 1),
        _axis("pc_y", 2),
    ),
    view_params=(Flag("biplot", True, main=True),),
    cost=cost,
    build=build,
    shown=shown,
    projects=True,
    axis_title=axis_title,
    metrics=(
        Metric(
            "explained_variance_ratio",
            lambda job, model: without_noise(model.explained_variance_ratio_, 1e-3).tolist(),
            "estimator.explained_variance_ratio_.tolist()",
        ),
    ),
    tables=tables,
    cards=cards,
    overlay=biplot,
    views=(
        View("variance", variance),
        View("loadings", loadings_heatmap),
        View(
            "reconstruction",
            reconstruction,
            (Int("keep", 2, 1, MOST_COMPONENTS, adapt=_keep_for),),
            wide=True,
        ),
        View("loadings_table", loadings_table, wide=True),
    ),
)
ALGORITHM = _LIBRARY.with_textbook(
    build=lambda job: Call(PCA, *build(job).args),
    most_rows=20_000,
    replay=embeddings.pca_replay,
    agreement=embeddings.PROJECTION_AGREEMENT,
)
