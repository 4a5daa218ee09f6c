"""A mixture of Gaussians."""

from functools import partial

import numpy as np

from mlviz.algorithms.clustering import Clusterer, ClusterScene, checked_count, cluster_count
from mlviz.algorithms.families.ellipses import outlines
from mlviz.algorithms.families.membership import membership_view
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import MODEL_SEED, Metric, unconverged
from mlviz.algorithms.stepwise import clusters
from mlviz.algorithms.why import clusters as why
from mlviz.arrays import Array, Model
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.figures.canvas import Trace
from mlviz.figures.charts import curves, guide
from mlviz.params import Choice, Float, Int, Values
from mlviz.textbook.mixture import GaussianMixture
from mlviz.views import Card, Panel, View
from mlviz.views.numbers import significant

_DIAGONAL = ("diag", "spherical")
_MOST_ENTRIES = 1_000_000
"""In all the covariance matrices, of which a fit holds several copies."""


def _is_diagonal(job: TableJob) -> bool:
    """The textbook version keeps whole matrices, whatever their shape."""
    return job.settings["covariance_type"] in _DIAGONAL and job.settings["engine"] == "library"


def _entries(job: TableJob) -> int:
    count, columns = job.settings["n_components"], job.data.Z.shape[1]
    shared = job.settings["covariance_type"] == "tied" and job.settings["engine"] == "library"
    return int((1 if shared else count) * columns * (1 if _is_diagonal(job) else columns))


def _shapes(data: Dataset, _: Values) -> Values:
    """Full matrices are the default only where there is room for ten."""
    return {"default": "diag"} if 10 * data.Z.shape[1] ** 2 > _MOST_ENTRIES else {}


def cost(job: TableJob) -> float:
    (rows, columns), count = job.data.Z.shape, job.settings["n_components"]
    products = count * columns * (1 if _is_diagonal(job) else columns)
    step = (
        count * (1e-4 + rows * 1e-7 + rows * columns * 5e-9) + (rows + columns) * products * 2e-10
    )
    return float(30 * job.settings.get("n_init", 1) * step)


def build(job: TableJob) -> Call:
    if (entries := _entries(job)) > _MOST_ENTRIES:
        columns = job.data.Z.shape[1]
        raise InputError("mixture.too_wide", columns=columns, count=entries, most=_MOST_ENTRIES)
    chosen = job.settings.pick("covariance_type", "n_init", "reg_covar")
    count = checked_count(job, "n_components")
    return Call("sklearn.mixture.GaussianMixture", count, **chosen, **job.settings.seeded())


def covariance(model: Model, component: int) -> Array:
    """A matrix, or only its diagonal if the rest is 0."""
    if model.covariances_.ndim == 3:
        return np.asarray(model.covariances_[component])
    if model.covariance_type == "tied":
        return np.asarray(model.covariances_)
    return np.asarray(np.ones(model.means_.shape[1]) * model.covariances_[component])


def ellipses(scene: ClusterScene) -> list[Trace]:
    model = scene.fit.model
    return outlines(scene, model.means_, [covariance(model, k) for k in range(model.n_components)])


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


_LIBRARY = Clusterer(
    rank=60,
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
    explains_places=True,
    notices=lambda job, model: [] if model.converged_ else unconverged(model.max_iter),
    metrics=(Metric("bic", lambda job, model: model.bic(job.data.Z), "estimator.bic(Z)"),),
    cards=cards,
    overlay=ellipses,
    views=(
        View("bic", bic_curve, fits=10, borrows=("n_components",)),
        membership_view(lambda scene: scene.fit.model.predict_proba(scene.data.Z).max(axis=1)),
    ),
    explain=why.clouds(covariance),
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["n_init"],
    build=lambda job: Call(GaussianMixture, *build(job).args, **build(job).kwargs),
    replay=clusters.em_replay,
    agreement=clusters.MIXTURE_AGREEMENT,
)
