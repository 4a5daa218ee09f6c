"""K-means."""

import numpy as np

from mlviz.base.arrays import Model
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Int, Numbers
from mlviz.figures.charts import curves, guide
from mlviz.tasks.clustering.centroids import INERTIA, cards, centres
from mlviz.tasks.clustering.kmeans.explain import explain
from mlviz.tasks.clustering.kmeans.replay import AGREEMENT, replay
from mlviz.tasks.clustering.record import (
    ClusterContext,
    ClusteringAlgorithm,
    checked_count,
    cluster_count,
)
from mlviz.tasks.record import MODEL_SEED, Tile, unconverged
from mlviz.tasks.shared import costs
from mlviz.text.words import Message
from mlviz.textbook.kmeans import KMeans
from mlviz.views.context import TableInput
from mlviz.views.panel import Panel, View


def build(fit_input: TableInput) -> Call:
    chosen = fit_input.settings.pick("init", "n_init")
    return Call(
        "sklearn.cluster.KMeans", checked_count(fit_input), **chosen, **fit_input.settings.seeded()
    )


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    if (found := len(set(model.labels_))) < model.n_clusters:
        return [Message("centroids.duplicates", found=found, k=model.n_clusters)]
    return unconverged(model.max_iter) if model.n_iter_ >= model.max_iter else []


def elbow(context: ClusterContext) -> Panel:
    from sklearn.base import clone

    say, k, Z = context.say, context.settings["n_clusters"], context.data.Z

    def inertia(count: int) -> float:
        model = clone(context.fit.model).set_params(n_clusters=count)
        return context.remember(
            ("inertia", count), lambda: float(model.fit(Z).inertia_), ["n_clusters"]
        )

    counts = np.arange(1, min(len(Z), max(10, k + 1)) + 1)
    series = {say("centroids.inertia"): np.array([inertia(int(count)) for count in counts])}
    figure = curves(
        counts,
        series,
        say("kmeans.axis"),
        say("centroids.inertia"),
        [guide(k, f"k = {k}", before=2 * k > counts[-1])],
    )
    return Panel([figure], say("kmeans.elbow"))


def build_textbook(fit_input: TableInput) -> Call:
    library, places = build(fit_input), fit_input.settings["starts"]
    if places and (len(places) % 2 or not fit_input.data.plane.exact):
        raise InputError("kmeans.bad_starts")
    starts = (
        {"starts": fit_input.data.transform(np.reshape(places, (-1, 2))).tolist()} if places else {}
    )
    return Call(KMeans, *library.args, **library.kwargs, **starts)


def placing(context: ClusterContext) -> tuple[str, tuple[float, ...]] | None:
    """Clicks place the starting centres. After the last, the next click starts afresh."""
    places = context.settings["starts"]
    room = len(places) < 2 * context.settings["n_clusters"]
    return ("starts", places if room else ()) if context.data.plane.exact else None


_LIBRARY = ClusteringAlgorithm(
    rank=10,
    tile=Tile(10),
    default=True,
    traits=("epochs", "high", "no", "yes", "sensitive"),
    most_rows=10_000,
    params=(
        cluster_count(),
        Int("n_init", 10, 1, 30, main=True),
        Choice("init", "k-means++", ("k-means++", "random"), main=True),
        MODEL_SEED,
    ),
    cost=costs.by_cells(1e-8, "n_clusters", "n_init", row=2e-7, once=3e-4),
    build=build,
    cells=True,
    explains_places=True,
    notices=notices,
    metrics=(INERTIA,),
    cards=cards,
    overlay=centres,
    views=(View("elbow", elbow, fits=8, group="tune"),),
    explain=explain,
)
ALGORITHM = _LIBRARY.with_textbook(
    own=[Numbers("starts", (), per_data=True)],
    cost=costs.by_cells(3e-7, "n_clusters", row=2e-6),
    build=build_textbook,
    placing=placing,
    replay=replay,
    agreement=AGREEMENT,
    agrees_on=("centers=5&n_clusters=5",),
)
