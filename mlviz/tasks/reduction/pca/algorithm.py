"""Principal component analysis."""

import numpy as np

from mlviz.base.arrays import without_noise
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.base.params import Flag, Int, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.record import Metric, Tile
from mlviz.tasks.reduction import replaying
from mlviz.tasks.reduction.pca.replay import replay
from mlviz.tasks.reduction.pca.views import (
    biplot,
    loadings,
    loadings_table,
    reconstruction,
    variance,
    variance_shares,
)
from mlviz.tasks.reduction.record import EmbeddingContext, ReductionAlgorithm, distinct_rows
from mlviz.tasks.task import SummaryTables
from mlviz.textbook.pca import PCA
from mlviz.views.context import TableInput
from mlviz.views.numbers import digits_to_check, percent
from mlviz.views.panel import Card, View

MOST_COMPONENTS = 200
_AXIS_KEYS = ("pc_x", "pc_y")


def _available(data: Dataset) -> int:
    return int(min(*data.Z.shape, MOST_COMPONENTS))


def _every_component(data: Dataset, _: Values) -> Values:
    return {"default": _available(data), "high": _available(data)}


def _axis(key: str, default: int) -> Int:
    def adapt(data: Dataset, settings: Values) -> Values:
        kept = settings["n_components"]
        return {"default": min(default, kept), "window": (1, kept)}

    return Int(key, default, 1, MOST_COMPONENTS, main=True, adapt=adapt, per_data=True, ours=True)


def cost(fit_input: TableInput) -> float:
    rows, columns = fit_input.data.Z.shape
    return float(rows * columns * min(rows, columns) * 2e-9)


def build(fit_input: TableInput) -> Call:
    kept = fit_input.settings["n_components"]
    for key in _AXIS_KEYS:
        if fit_input.settings[key] > kept:
            raise InputError("pca.not_kept", key=key, number=fit_input.settings[key], kept=kept)
    distinct_rows(fit_input.data, 2)
    return Call("sklearn.decomposition.PCA", kept, svd_solver="full")


def shown(settings: Settings) -> list[int]:
    pair = [settings["pc_x"] - 1, settings["pc_y"] - 1]
    return pair if settings["n_components"] > 1 else [0]


def axis_title(context: EmbeddingContext, component: int) -> str:
    share = percent(variance_shares(context)[component])
    return context.say("plane.component", number=component + 1, share=share)


def cards(context: EmbeddingContext) -> list[Card]:
    say, shares, pair = context.say, variance_shares(context), sorted(set(context.fit.shown))
    total = percent(shares[pair].sum())
    places = digits_to_check(shares[pair], total, percent, fewest=1)
    found = [
        Card(say("pca.in_picture"), total, " + ".join(percent(shares[i], places) for i in pair))
    ]
    if shares.sum() >= 0.95:
        needed = int(np.searchsorted(shares.cumsum(), 0.95)) + 1
        note = say("card.out_of", total=context.data.Z.shape[1])
        found.append(Card(say("pca.needed"), str(needed), note))
    return found


def _keep_for(data: Dataset, settings: Values) -> Values:
    kept = settings["n_components"]
    return {"default": min(kept, max(2, kept // 6)), "window": (1, kept)}


def tables(context: EmbeddingContext) -> SummaryTables:
    names = [name if level is None else f"{name}={level}" for name, level in context.data.encoded]
    return {
        "loadings": [
            {"feature": name, **{f"PC{i + 1}": weight for i, weight in enumerate(row)}}
            for name, row in zip(
                names, without_noise(context.fit.model.components_.T, 1).tolist(), strict=True
            )
        ]
    }


_LIBRARY = ReductionAlgorithm(
    rank=10,
    tile=Tile(10, {"biplot": "false"}),
    default=True,
    traits=("no", "order_svd", "high", "low", "use_compress"),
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
    axis_keys=_AXIS_KEYS,
    projects=True,
    axis_title=axis_title,
    metrics=(
        Metric(
            "explained_variance_ratio",
            lambda fit_input, model: without_noise(model.explained_variance_ratio_, 1e-3).tolist(),
            "estimator.explained_variance_ratio_.tolist()",
        ),
    ),
    tables=tables,
    cards=cards,
    overlay=biplot,
    views=(
        View("loadings", loadings),
        View("variance", variance),
        View(
            "reconstruction",
            reconstruction,
            (Int("keep", 2, 1, MOST_COMPONENTS, adapt=_keep_for),),
        ),
        View("loadings_table", loadings_table),
    ),
)
ALGORITHM = _LIBRARY.with_textbook(
    build=lambda fit_input: Call(PCA, *build(fit_input).args),
    most_rows=20_000,
    replay=replay,
    agreement=replaying.PROJECTION_AGREEMENT,
    agrees_on=("data=swiss_roll&n=100",),
)
