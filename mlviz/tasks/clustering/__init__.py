"""The clustering page."""

from functools import partial
from typing import Any

import numpy as np

from mlviz.algorithms.clustering import NOISE, Clusterer, Clusters, ClusterScene
from mlviz.algorithms.families.supervised import TableJob
from mlviz.arrays import Array
from mlviz.calls import Script
from mlviz.data import bundled, generated
from mlviz.data.prepare import prepare
from mlviz.data.sources import Source
from mlviz.figures.canvas import Trace, stacked
from mlviz.figures.charts import matrix
from mlviz.figures.marks import dot_size, dots, group
from mlviz.figures.palette import MUTED, SEQUENTIAL
from mlviz.figures.regions import map_regions
from mlviz.params import Flag
from mlviz.tasks import rows, tables, why
from mlviz.tasks.clustering.colours import stable_colours
from mlviz.tasks.clustering.silhouette import SILHOUETTE
from mlviz.tasks.record import Task
from mlviz.tasks.table_settings import table_params
from mlviz.views import Card, Panel, View
from mlviz.views.numbers import decimal, percent
from mlviz.views.plane import class_names, plane_caption, plane_figure, unlabelled, window_of

_MOST_IN_LEGEND = 8


def fit(job: TableJob, algorithm: Clusterer) -> Clusters:
    from sklearn import config_context
    from sklearn.metrics import silhouette_samples

    Z, model = job.data.Z, algorithm.build(job).run()
    with tables.overflow_explained():
        labels = np.maximum(model.fit_predict(Z), NOISE)
    colours, kept = stable_colours(job.data, labels), labels != NOISE
    defined = 1 < len(colours) < kept.sum()
    with config_context(working_memory=16):  # megabytes of distances at a time
        silhouettes = silhouette_samples(Z[kept], labels[kept]) if defined else None
    return Clusters(model, labels, colours, silhouettes)


def metrics(scene: ClusterScene, algorithm: Clusterer) -> dict[str, Any]:
    from sklearn.metrics import adjusted_rand_score

    data, fit, known = scene.data, scene.fit, scene.data.labelled
    return {
        "n_clusters": len(fit.colours),
        "n_noise": int(np.sum(fit.labels == NOISE)),
        "silhouette": None if fit.silhouettes is None else float(fit.silhouettes.mean()),
        "ari": adjusted_rand_score(data.y[known], fit.labels[known]) if data.classes else None,
        **tables.own_metrics(scene, algorithm, fit.model),
    }


def _revealed(scene: ClusterScene) -> bool:
    return bool(scene.view.get("show_labels") and scene.data.classes)


def cards(scene: ClusterScene, algorithm: Clusterer) -> list[Card]:
    say, found = scene.say, metrics(scene, algorithm)
    noise = found["n_noise"]
    share = say("clustering.noise_share", count=noise, share=percent(noise / len(scene.data.Z)))
    scale = say("clustering.without_noise" if noise else "clustering.silhouette_scale")
    shown = [
        Card(say("clustering.clusters"), str(found["n_clusters"]), share if noise else ""),
        Card(
            say("clustering.silhouette"),
            decimal(found["silhouette"]),
            say("clustering.undefined") if found["silhouette"] is None else scale,
        ),
        *algorithm.cards(scene),
    ]
    if _revealed(scene):
        note = say("clustering.ari_noise" if noise else "clustering.ari_scale")
        shown.append(Card(say("clustering.ari"), decimal(found["ari"]), note))
    return shown


def _cells(scene: ClusterScene) -> list[Trace]:
    data, fit = scene.data, scene.fit

    def classify(places: Array) -> tuple[Array, Array]:
        Z = data.transform(places)
        if not hasattr(fit.model, "predict_proba"):
            return fit.model.predict(Z), np.full(len(Z), 0.35)
        shares = np.c_[fit.model.predict_proba(Z), np.zeros(len(Z))]
        return shares.argmax(axis=1), 0.7 * np.diff(np.sort(shares)[:, -2:])[:, 0]

    regions = scene.remember(
        "cells", lambda: map_regions(classify, window_of(scene), data.plane.points, fit.labels)
    )
    colours = [fit.colours.get(label, 0) for label in range(regions.labels.max() + 1)]
    shading, walls = regions.traces(np.array(colours))
    walls["line"] = {"color": MUTED, "width": 1.2}
    return [shading, walls]


def _cluster_points(scene: ClusterScene, algorithm: Clusterer) -> list[Trace]:
    fit, points = scene.fit, scene.data.plane.points
    size, traces = dot_size(len(points)), []
    fringe = algorithm.fringe(fit.model) if algorithm.fringe else np.zeros(len(points), bool)
    listed = len(fit.colours) <= _MOST_IN_LEGEND
    # Hundreds of tiny clusters share traces: the browser slows with their number.
    styles: dict[int, list[int]] = {}
    for label, index in fit.colours.items():
        styles.setdefault(index % 40, []).append(label)
    for index, labels in styles.items():
        inside = np.isin(fit.labels, labels)
        name = scene.say("clustering.cluster", number=fit.number(labels[0])) * (len(labels) == 1)
        traces.append(group(points[inside & ~fringe], index, name, size, showlegend=listed))
        if (inside & fringe).any():
            traces.append(group(points[inside & fringe], index, name, size, True, showlegend=False))
    if (noise := fit.labels == NOISE).any():
        marker = {"symbol": "x-thin", "size": size - 2, "line": {"color": MUTED, "width": 1.4}}
        traces.append(
            dots(points[noise], scene.say("clustering.noise"), marker, legendgroup="noise")
        )
    return traces


def stage(scene: ClusterScene, algorithm: Clusterer) -> Panel:
    data = scene.data
    traces = _cells(scene) if algorithm.cells and data.plane.exact else []
    if _revealed(scene):
        points, size = data.plane.points, dot_size(len(data.Z))
        traces = traces[1:] + [  # the cells' walls stay; their colours would now mislead
            group(points[data.y == i], i, name, size) for i, name in enumerate(class_names(scene))
        ]
        traces += unlabelled(scene, points, size)
        caption = scene.say("clustering.true_labels")
    else:
        traces += _cluster_points(scene, algorithm)
        caption = scene.say("clustering.found_alone")
    figure = plane_figure(scene, [*traces, *algorithm.overlay(scene)], showlegend=True)
    if algorithm.strip:
        figure = stacked(figure, algorithm.strip(scene))
    sizes = sorted(np.bincount(scene.fit.labels + 1)[1:].tolist(), reverse=True)
    return Panel([figure], f"{caption} {plane_caption(scene)}".strip(), facts={"sizes": sizes})


def against_labels(scene: ClusterScene) -> Panel:
    data, fit, say = scene.data, scene.fit, scene.say
    if not _revealed(scene):
        return Panel(caption=say("clustering.hidden" if data.classes else "clustering.no_labels"))
    labels = [*fit.colours, *([NOISE] if NOISE in fit.labels else [])]
    counts = [
        np.bincount(data.y[(fit.labels == k) & data.labelled], minlength=len(data.classes))
        for k in labels
    ]
    names = [say("clustering.noise") if k == NOISE else str(fit.number(k)) for k in labels]
    axes = say("clustering.cluster_axis"), say("diagnostics.actual")
    heatmap = matrix(np.array(counts).T, names, class_names(scene), SEQUENTIAL, "d", *axes, zmin=0)
    return Panel([heatmap], say("clustering.against_caption"))


def row_results(scene: ClusterScene, algorithm: Clusterer, count: int) -> dict[str, Array]:
    fit, say = scene.fit, scene.say
    labels = rows.answers(
        scene.data, count, fit.labels, fit.model.predict if algorithm.cells else None
    )
    names = {NOISE: say("clustering.noise")} | {k: str(fit.number(k)) for k in fit.colours}
    clusters = np.array([names.get(label) for label in labels], object)
    return {**rows.uses(scene, count), say("clustering.cluster_axis"): clusters}


def script(script: Script, job: TableJob, algorithm: Clusterer, source: Source) -> None:
    tables.write_arrays(script, job, source)
    tables.write_preprocessing(script, job.data)
    script.add("")
    script.assign("estimator", algorithm.build(job))
    silhouette = script.use("sklearn.metrics.silhouette_score")
    script.add(
        "labels = estimator.fit_predict(Z)",
        "kept = labels >= 0  # noise is not a cluster",
        "n_clusters = len(set(labels[kept]))",
        "silhouette = None",
        "if 1 < n_clusters < kept.sum():",
        f"    silhouette = {silhouette}(Z[kept], labels[kept])",
        "",
    )
    tables.write_plane(script, job.data)
    script.add(
        "plt.scatter(*points[kept].T, c=labels[kept], cmap='tab10')",
        "plt.scatter(*points[~kept].T, c='grey', marker='x')",
    )
    ari = "None"
    if job.data.classes:
        ari = script.use("sklearn.metrics.adjusted_rand_score") + "(y[y >= 0], labels[y >= 0])"
    results = {"n_clusters": "n_clusters", "n_noise": "(~kept).sum()", "silhouette": "silhouette"}
    tables.write_results(script, job, algorithm, **results, ari=ari)


_WHY = why.Why(
    anywhere=lambda scene, algorithm: algorithm.explains_places and scene.data.plane.exact
)

TASK = Task(
    page="clustering",
    default_algorithm="kmeans",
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
        *why.PARAMS,
        Flag("show_labels", False, main=True, when=lambda s: s["target"] is not None),
    ),
    fit=fit,
    describe=tables.describe,
    metrics=metrics,
    swept=("silhouette", "n_clusters"),
    notices=lambda scene, algorithm: [
        *scene.data.notices,
        *algorithm.notices(scene, scene.fit.model),
    ],
    stage=_WHY.marked(stage),
    cards=cards,
    tabs=lambda algorithm: {
        "diagnostics": (SILHOUETTE, View("against_labels", against_labels)),
        "model": algorithm.views,
        "why": _WHY.views(algorithm),
    },
    script=script,
    row_results=row_results,
)
