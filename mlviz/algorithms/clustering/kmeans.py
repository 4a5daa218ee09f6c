"""K-means."""

import numpy as np

from mlviz.algorithms import costs
from mlviz.algorithms.clustering import Clusterer, ClusterScene, checked_count, cluster_count
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import MODEL_SEED, Metric, unconverged
from mlviz.algorithms.stepwise import clusters
from mlviz.algorithms.why import clusters as why
from mlviz.arrays import Model, without_noise
from mlviz.calls import Call
from mlviz.errors import InputError
from mlviz.figures.canvas import Trace
from mlviz.figures.charts import curves, guide
from mlviz.figures.marks import centre_marks
from mlviz.params import Choice, Int, Numbers
from mlviz.text import Message
from mlviz.textbook.kmeans import KMeans
from mlviz.views import Card, Panel, View
from mlviz.views.numbers import significant


def build(job: TableJob) -> Call:
    chosen = job.settings.pick("init", "n_init")
    return Call("sklearn.cluster.KMeans", checked_count(job), **chosen, **job.settings.seeded())


def notices(job: TableJob, model: Model) -> list[Message]:
    if (found := len(set(model.labels_))) < model.n_clusters:
        return [Message("kmeans.duplicates", found=found, k=model.n_clusters)]
    return unconverged(model.max_iter) if model.n_iter_ >= model.max_iter else []


def _inertia(job: TableJob, model: Model) -> float:
    return float(without_noise(model.inertia_, 1e-3 * job.data.Z.var(axis=0).sum()))


def cards(scene: ClusterScene) -> list[Card]:
    inertia = significant(_inertia(scene, scene.fit.model))
    return [Card(scene.say("kmeans.inertia"), inertia, scene.say("kmeans.inertia_note"))]


def centres(scene: ClusterScene) -> list[Trace]:
    places = scene.data.place(scene.fit.model.cluster_centers_)
    return [centre_marks(places, scene.say("kmeans.centres"))]


def elbow(scene: ClusterScene) -> Panel:
    from sklearn.base import clone

    say, k, Z = scene.say, scene.settings["n_clusters"], scene.data.Z

    def inertia(count: int) -> float:
        model = clone(scene.fit.model).set_params(n_clusters=count)
        return scene.remember(
            ("inertia", count), lambda: float(model.fit(Z).inertia_), ["n_clusters"]
        )

    counts = np.arange(1, min(len(Z), max(10, k + 1)) + 1)
    series = {say("kmeans.inertia"): np.array([inertia(int(count)) for count in counts])}
    figure = curves(
        counts, series, say("kmeans.axis"), say("kmeans.inertia"), [guide(k, f"k = {k}")]
    )
    return Panel([figure], say("kmeans.elbow"))


def build_textbook(job: TableJob) -> Call:
    library, places = build(job), job.settings["starts"]
    if places and (len(places) % 2 or not job.data.plane.exact):
        raise InputError("kmeans.bad_starts")
    starts = {"starts": job.data.transform(np.reshape(places, (-1, 2))).tolist()} if places else {}
    return Call(KMeans, *library.args, **library.kwargs, **starts)


def placing(scene: ClusterScene) -> tuple[str, tuple[float, ...]] | None:
    """Once every centre is placed, the next click begins again."""
    places = scene.settings["starts"]
    room = len(places) < 2 * scene.settings["n_clusters"]
    return ("starts", places * room) if scene.data.plane.exact else None


_LIBRARY = Clusterer(
    rank=10,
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
    metrics=(Metric("inertia", _inertia, "estimator.inertia_"),),
    cards=cards,
    overlay=centres,
    views=(View("elbow", elbow, fits=8, borrows=("n_clusters",)),),
    explain=why.centres,
)
ALGORITHM = _LIBRARY.with_textbook(
    own=[Numbers("starts", (), per_data=True)],
    cost=costs.by_cells(3e-7, "n_clusters", row=2e-6),
    build=build_textbook,
    placing=placing,
    replay=clusters.kmeans_replay,
    agreement=clusters.KMEANS_AGREEMENT,
)
