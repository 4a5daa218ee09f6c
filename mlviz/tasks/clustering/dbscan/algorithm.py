"""DBSCAN."""

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call
from mlviz.base.params import Float, Int, Value, two_figures
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Trace
from mlviz.figures.charts import curves, guide
from mlviz.figures.marks import key, line
from mlviz.figures.palette import MUTED, PAPER
from mlviz.tasks.clustering.dbscan.explain import explain
from mlviz.tasks.clustering.dbscan.replay import AGREEMENT, replay
from mlviz.tasks.clustering.record import NOISE, ClusterContext, ClusteringAlgorithm
from mlviz.tasks.record import Tile
from mlviz.tasks.shared import costs
from mlviz.text.words import Message
from mlviz.textbook.dbscan import DBSCAN
from mlviz.views.context import TableInput
from mlviz.views.numbers import significant
from mlviz.views.panel import Card, Panel, View
from mlviz.views.plane import window_of

_MIN_SAMPLES = 5


def reach(Z: Array, min_samples: int, every: int = 1) -> Array:
    """The smallest eps that makes each row a core point. A row counts as its own neighbour."""
    from sklearn.neighbors import NearestNeighbors

    finder = NearestNeighbors(n_neighbors=min(min_samples, len(Z))).fit(Z)
    distances, _ = finder.kneighbors(Z[::every])
    return np.asarray(distances[:, -1])


def _eps_for(data: Dataset, _: object) -> dict[str, Value]:
    # Not a function of min_samples: one slider must not move another.
    every = len(data) // 400 if len(data) > 2000 else 1  # a few hundred rows settle two figures
    typical = data.derive("eps", lambda: np.quantile(reach(data.Z, _MIN_SAMPLES, every), 0.9))
    eps = two_figures(np.clip(1.5 * typical, 1e-8, 1e8)) if typical else 0.5
    return {"default": eps, "window": (eps / 10, eps * 10)}


def build(fit_input: TableInput) -> Call:
    return Call("sklearn.cluster.DBSCAN", **fit_input.settings.pick("eps", "min_samples"))


def border(model: Model) -> Array:
    found = model.labels_ != NOISE
    found[model.core_sample_indices_] = False
    return np.asarray(found)


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    if not len(model.core_sample_indices_):
        return [Message("dbscan.all_noise")]
    return [Message("dbscan.one_cluster")] if model.labels_.max() == 0 else []


def cards(context: ClusterContext) -> list[Card]:
    model = context.fit.model
    note = context.say("dbscan.border_count", count=int(border(model).sum()))
    return [Card(context.say("dbscan.core_points"), str(len(model.core_sample_indices_)), note)]


def overlay(context: ClusterContext) -> list[Trace]:
    say = context.say
    traces = [
        key(say("dbscan.core"), color=MUTED),
        key(say("dbscan.border"), color=PAPER, line={"color": MUTED, "width": 1.7}),
    ]
    if context.data.plane.exact:  # a ruler: one neighbourhood, drawn in the corner
        window, turn = window_of(context), np.linspace(0, 2 * np.pi, 60)
        wide, tall = context.settings["eps"] / context.data.scaling[0]
        bottom = (window.core or window.y)[0]  # how much more is on show depends on the screen
        x, y = window.x[0] + wide * (1.1 + np.cos(turn)), bottom + tall * (1.1 + np.sin(turn))
        traces.append(line(x, y, say("dbscan.ruler"), MUTED, 1.3, "dot", hoverinfo="skip"))
    return traces


def k_distances(context: ClusterContext) -> Panel:
    say, eps = context.say, context.settings["eps"]
    k = min(context.settings["min_samples"], len(context.data.Z))
    distances = np.sort(reach(context.data.Z, k))
    title = say("dbscan.distance", k=k)
    figure = curves(
        np.arange(1, len(distances) + 1),
        {title: distances},
        say("dbscan.rank"),
        title,
        [guide(eps, f"eps = {significant(eps)}", upright=False)],
    )
    return Panel([figure], say("dbscan.caption"))


_LIBRARY = ClusteringAlgorithm(
    rank=40,
    tile=Tile(20),
    traits=("sorting", "medium", "yes", "yes", "flagged"),
    most_rows=5_000,
    params=(
        Float("eps", 0.5, 1e-9, 1e9, 0.02, log=True, main=True, adapt=_eps_for, per_data=True),
        Int("min_samples", _MIN_SAMPLES, 1, 100, main=True, window=(1, 50)),
    ),
    cost=costs.by_pairs(2e-8, 5e-10),
    build=build,
    fringe=border,
    notices=notices,
    cards=cards,
    overlay=overlay,
    views=(View("k_distance", k_distances, group="tune", scoreless=True),),
    explain=explain,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_pairs(1e-7, 2e-9),
    build=lambda fit_input: Call(DBSCAN, **build(fit_input).kwargs),
    replay=replay,
    agreement=AGREEMENT,
    agrees_on=("data=moons&eps=0.13",),
)
