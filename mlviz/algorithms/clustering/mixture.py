"""A mixture of Gaussians."""

from functools import partial

import numpy as np

from mlviz.algorithms.clustering import Clusterer, ClusterScene, checked_count, cluster_count
from mlviz.algorithms.families.membership import membership_view
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import MODEL_SEED, Metric, unconverged
from mlviz.arrays import Array, Model
from mlviz.calls import Call
from mlviz.figures.canvas import Trace
from mlviz.figures.charts import curves, guide
from mlviz.figures.marks import ellipse, line
from mlviz.figures.palette import colour
from mlviz.params import Choice, Float, Int
from mlviz.views import Card, Panel, View
from mlviz.views.numbers import significant


def build(job: TableJob) -> Call:
    chosen = job.settings.pick("covariance_type", "n_init", "reg_covar")
    count = checked_count(job, "n_components")
    return Call("sklearn.mixture.GaussianMixture", count, **chosen, **job.settings.seeded())


def covariance(model: Model, component: int) -> Array:
    if model.covariance_type == "tied":
        return np.asarray(model.covariances_)
    own = model.covariances_[component]
    return np.asarray(
        own if model.covariance_type == "full" else np.eye(model.means_.shape[1]) * own
    )


def ellipses(scene: ClusterScene) -> list[Trace]:
    """The shadow of a Gaussian on a plane is a Gaussian, so these hold for a projection too."""
    data, fit = scene.data, scene.fit
    if data.plane.spread_out:
        return []
    onto = np.diag(1 / data.scaling[0]) if data.plane.pca is None else data.plane.pca.components_
    centres, traces = data.place(fit.model.means_), []
    for label, index in fit.colours.items():
        shape = onto @ covariance(fit.model, label) @ onto.T
        rings = np.vstack([ellipse(centres[label], shape, k) for k in (1, 2)])
        traces.append(line(rings[:, 0], rings[:, 1], ink=colour(index), width=1.6))
    return traces


def cards(scene: ClusterScene) -> list[Card]:
    return [
        Card("BIC", significant(scene.fit.model.bic(scene.data.Z)), scene.say("mixture.bic_note"))
    ]


def bic_curve(scene: ClusterScene) -> Panel:
    from sklearn.base import clone

    say, k, Z = scene.say, scene.settings["n_components"], scene.data.Z

    def bic(count: int) -> float:
        try:
            return float(clone(scene.fit.model).set_params(n_components=count).fit(Z).bic(Z))
        except ValueError:  # a component collapsed
            return np.nan

    counts = np.array(sorted({*range(1, min(len(Z), 8) + 1), k}))
    scores = np.array(
        [scene.remember(("bic", c), partial(bic, c), ["n_components"]) for c in counts.tolist()]
    )
    figure = curves(counts, {"BIC": scores}, say("mixture.axis"), "BIC", [guide(k, f"k = {k}")])
    return Panel([figure], say("mixture.caption", best=counts[np.nanargmin(scores)]))


ALGORITHM = Clusterer(
    rank=60,
    most_rows=10_000,
    params=(
        cluster_count("n_components"),
        Choice("covariance_type", "full", ("full", "tied", "diag", "spherical"), main=True),
        Int("n_init", 1, 1, 5),
        Float("reg_covar", 1e-6, 1e-8, 10, 0.2, log=True),
        MODEL_SEED,
    ),
    build=build,
    cells=True,
    notices=lambda job, model: [] if model.converged_ else unconverged(model.max_iter),
    metrics=(Metric("bic", lambda job, model: model.bic(job.data.Z), "estimator.bic(Z)"),),
    cards=cards,
    overlay=ellipses,
    views=(
        View("bic", bic_curve, borrows=("n_components",)),
        membership_view(lambda scene: scene.fit.model.predict_proba(scene.data.Z).max(axis=1)),
    ),
)
