"""A mixture of Gaussians."""

from functools import partial

import numpy as np

from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Float, Int, Values
from mlviz.data.dataset import Dataset
from mlviz.figures.charts import curves, guide
from mlviz.tasks.clustering.mixture.ellipses import ellipses
from mlviz.tasks.clustering.mixture.explain import explain
from mlviz.tasks.clustering.mixture.replay import AGREEMENT, replay
from mlviz.tasks.clustering.record import (
    ClusterContext,
    ClusteringAlgorithm,
    checked_count,
    cluster_count,
)
from mlviz.tasks.clustering.views.membership import membership_view
from mlviz.tasks.record import MODEL_SEED, Metric, Tile, unconverged
from mlviz.text.words import Message
from mlviz.textbook.mixture import GaussianMixture
from mlviz.views.context import TableInput
from mlviz.views.numbers import significant
from mlviz.views.panel import Card, Panel, View

_DIAGONAL = ("diag", "spherical")
_MOST_ENTRIES = 1_000_000
"""In all the covariance matrices, of which a fit holds several copies."""


def _is_diagonal(fit_input: TableInput) -> bool:
    """The textbook version keeps whole matrices, whatever their shape."""
    return (
        fit_input.settings["covariance_type"] in _DIAGONAL
        and fit_input.settings["engine"] == "library"
    )


def _entries(fit_input: TableInput) -> int:
    count, columns = fit_input.settings["n_components"], fit_input.data.Z.shape[1]
    shared = (
        fit_input.settings["covariance_type"] == "tied"
        and fit_input.settings["engine"] == "library"
    )
    return int((1 if shared else count) * columns * (1 if _is_diagonal(fit_input) else columns))


def _shapes(data: Dataset, _: Values) -> Values:
    """Full matrices are the default only where there is room for ten."""
    return {"default": "diag"} if 10 * data.Z.shape[1] ** 2 > _MOST_ENTRIES else {}


def cost(fit_input: TableInput) -> float:
    (rows, columns), count = fit_input.data.Z.shape, fit_input.settings["n_components"]
    products = count * columns * (1 if _is_diagonal(fit_input) else columns)
    step = (
        count * (1e-4 + rows * 1e-7 + rows * columns * 5e-9) + (rows + columns) * products * 2e-10
    )
    return float(30 * fit_input.settings.get("n_init", 1) * step)


def build(fit_input: TableInput) -> Call:
    if (entries := _entries(fit_input)) > _MOST_ENTRIES:
        columns = fit_input.data.Z.shape[1]
        raise InputError("mixture.too_wide", columns=columns, count=entries, most=_MOST_ENTRIES)
    chosen = fit_input.settings.pick("covariance_type", "n_init", "reg_covar")
    count = checked_count(fit_input, "n_components")
    return Call("sklearn.mixture.GaussianMixture", count, **chosen, **fit_input.settings.seeded())


def cards(context: ClusterContext) -> list[Card]:
    return [
        Card(
            "BIC",
            significant(context.fit.model.bic(context.data.Z)),
            context.say("mixture.bic_note"),
        )
    ]


def bic_curve(context: ClusterContext) -> Panel:
    from sklearn.base import clone

    say, k, Z = context.say, context.settings["n_components"], context.data.Z

    def bic(count: int) -> float:
        try:
            return float(clone(context.fit.model).set_params(n_components=count).fit(Z).bic(Z))
        except ValueError:  # a component collapsed
            return np.nan

    counts = np.array(sorted({*range(1, min(len(Z), 8) + 1), k}))
    scores = np.array(
        [context.remember(("bic", c), partial(bic, c), ["n_components"]) for c in counts.tolist()]
    )
    figure = curves(
        counts,
        {"BIC": scores},
        say("mixture.axis"),
        "BIC",
        [guide(k, f"k = {k}", before=2 * k > counts[-1])],
    )
    return Panel([figure], say("mixture.caption", best=counts[np.nanargmin(scores)]))


_LIBRARY = ClusteringAlgorithm(
    rank=60,
    tile=Tile(60),
    traits=("epochs", "medium", "ellipses", "yes", "sensitive"),
    most_rows=10_000,
    params=(
        cluster_count("n_components"),
        Choice("covariance_type", "full", ("full", "tied", *_DIAGONAL), main=True, adapt=_shapes),
        Int("n_init", 1, 1, 5),
        Float("reg_covar", 1e-6, 1e-8, 10, 0.2, log=True),
        MODEL_SEED,
    ),
    cost=cost,
    build=build,
    cells=True,
    probabilities=True,
    failure=lambda fit_input: Message("fit.collapsed"),
    explains_places=True,
    notices=lambda fit_input, model: [] if model.converged_ else unconverged(model.max_iter),
    metrics=(
        Metric("bic", lambda fit_input, model: model.bic(fit_input.data.Z), "estimator.bic(Z)"),
    ),
    cards=cards,
    overlay=ellipses,
    views=(
        View("bic", bic_curve, fits=10, group="tune"),
        membership_view(
            lambda context: context.fit.model.predict_proba(context.data.Z).max(axis=1)
        ),
    ),
    explain=explain,
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["n_init"],
    own=[Choice("start", "kmeans", ("kmeans", "wide"), main=True, ours=True)],
    replayed_with=(("start", "wide"),),
    build=lambda fit_input: Call(
        GaussianMixture,
        *build(fit_input).args,
        **build(fit_input).kwargs,
        **fit_input.settings.pick("start"),
    ),
    replay=replay,
    agreement=AGREEMENT,
    agrees_on=(
        "covariance_type=full",
        "covariance_type=tied",
        "covariance_type=diag",
        "covariance_type=spherical",
    ),
)
