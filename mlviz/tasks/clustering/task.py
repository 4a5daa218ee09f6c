"""The clustering page."""

from dataclasses import replace
from functools import partial

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Flag, Values
from mlviz.data.builtin import bundled, generated
from mlviz.data.dataset import Dataset
from mlviz.data.prepare.steps import prepare
from mlviz.data.sources import Table
from mlviz.tasks.clustering.colours import stable_colours
from mlviz.tasks.clustering.names import NAMES, given_name
from mlviz.tasks.clustering.record import NOISE, ClusterContext, ClusteringAlgorithm, Clusters
from mlviz.tasks.clustering.scores import cluster_scores, silhouettes
from mlviz.tasks.clustering.script import script
from mlviz.tasks.clustering.views import profile
from mlviz.tasks.clustering.views.scatter import AGAINST_LABELS, revealed, stage
from mlviz.tasks.clustering.views.silhouette import SILHOUETTE
from mlviz.tasks.shared import axes, explaining, rows, tables
from mlviz.tasks.shared.failures import failure_explained
from mlviz.tasks.shared.table_settings import table_params
from mlviz.tasks.task import Task
from mlviz.views.context import TableInput
from mlviz.views.numbers import decimal, percent
from mlviz.views.panel import Card


def fit(fit_input: TableInput, algorithm: ClusteringAlgorithm) -> Clusters:
    from sklearn import config_context

    Z, model = fit_input.data.Z, algorithm.build(fit_input).run()
    with failure_explained(fit_input, algorithm):
        labels = np.maximum(model.fit_predict(Z), NOISE)
    with config_context(working_memory=4):  # megabytes of distances at a time
        widths = silhouettes(Z, labels)
    return Clusters(model, labels, stable_colours(fit_input.data, labels), widths)


def metrics(context: ClusterContext, algorithm: ClusteringAlgorithm) -> Values:
    data, fit = context.data, context.fit
    found = cluster_scores(fit.labels, fit.silhouettes, data.y if data.classes else None)
    return {**found, **tables.own_metrics(context, algorithm, fit.model)}


def cards(context: ClusterContext, algorithm: ClusteringAlgorithm) -> list[Card]:
    say, found = context.say, metrics(context, algorithm)
    noise = found["n_noise"]
    share = say("clustering.noise_share", count=noise, share=percent(noise / len(context.data.Z)))
    scale = say("clustering.without_noise" if noise else "clustering.silhouette_scale")
    shown = [
        Card(say("clustering.clusters"), str(found["n_clusters"]), share if noise else ""),
        Card(
            say("clustering.silhouette"),
            decimal(found["silhouette"]),
            say("clustering.undefined") if found["silhouette"] is None else scale,
        ),
        *algorithm.cards(context),
    ]
    if revealed(context):
        note = say("clustering.ari_noise" if noise else "clustering.ari_scale")
        shown.append(Card(say("clustering.ari"), decimal(found["ari"]), note))
    return shown


def _named(context: ClusterContext, labels: Array) -> dict[str, Array]:
    fit, say = context.fit, context.say
    numbers = {NOISE: say("clustering.noise")} | {k: str(fit.number(k)) for k in fit.colours}
    columns = {"clustering.cluster_axis": numbers}
    if any((given := {k: given_name(context, k) for k in fit.colours}).values()):
        columns["profile.name"] = given
    return {
        say(key): np.array(list(map(texts.get, labels)), object) for key, texts in columns.items()
    }


def row_results(
    context: ClusterContext, algorithm: ClusteringAlgorithm, count: int
) -> dict[str, Array]:
    ask = context.fit.model.predict if algorithm.cells else None
    labels = rows.answers(context.data, count, context.fit.labels, ask)
    return {**rows.uses(context, count), **_named(context, labels)}


def answers(context: ClusterContext, Z: Array) -> dict[str, Array]:
    return _named(context, context.fit.model.predict(Z))


_EXPLAINER = explaining.Explainer[Clusters, ClusteringAlgorithm](
    anywhere=lambda context, algorithm: algorithm.explains_places and context.data.plane.exact
)

TASK = Task[Table, Dataset, Clusters, ClusteringAlgorithm](
    page="clustering",
    sources=(
        generated.BLOBS.starting_at(spread=1.5),
        generated.MOONS.starting_at(noise=0.06),
        generated.CIRCLES.starting_at(noise=0.04),
        generated.STRETCHED,
        generated.MIXED_DENSITY,
        generated.BRIDGED,
        generated.SPIRALS.starting_at(noise=0.03),
        generated.UNIFORM,
        generated.LINEAR,
        generated.XOR,
        *bundled.LABELLED,
    ),
    data_params=table_params("none"),
    goal="none",
    prepare=partial(prepare, goal="none"),
    cost=partial(tables.cost, compared=10_000),
    view_params=(
        *axes.PARAMS,
        *explaining.PARAMS,
        NAMES,
        Flag("show_labels", False, main=True, when=lambda s: s["target"] is not None),
    ),
    fit=fit,
    shown=lambda context: replace(context, data=axes.seen_on_axes(context.data, context.view)),
    describe=tables.describe,
    metrics=metrics,
    tables=lambda context, algorithm: {"profile": profile.profile(context)},
    swept=("silhouette", "n_clusters"),
    notices=lambda context, algorithm: [
        *context.data.notices,
        *algorithm.notices(context, context.fit.model),
    ],
    stage=_EXPLAINER.marked(stage),
    cards=cards,
    views=lambda algorithm: (
        SILHOUETTE,
        AGAINST_LABELS,
        *profile.VIEWS,
        *_EXPLAINER.views(algorithm),
    ),
    places=_EXPLAINER.places,
    traits=("cost", "readable", "bends", "scaling", "outliers"),
    script=script,
    row_results=row_results,
    answers=lambda algorithm: answers if algorithm.cells else None,
)
