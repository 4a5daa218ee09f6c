"""The reduction page."""

from typing import Any

from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.reduction import Embedding, EmbeddingScene, Reducer
from mlviz.calls import Script
from mlviz.data import bundled, generated
from mlviz.data.plane import spread_out
from mlviz.data.prepare import prepare
from mlviz.data.sources import Source
from mlviz.figures.canvas import Window
from mlviz.figures.marks import dot_size, group
from mlviz.tasks import tables
from mlviz.tasks.record import Task
from mlviz.views import Card, Panel
from mlviz.views.numbers import decimal
from mlviz.views.plane import class_names


def neighbour_count(rows: int) -> int:
    """Trustworthiness needs fewer neighbours than half the rows."""
    return min(5, (rows - 1) // 2)


def fit(job: TableJob, algorithm: Reducer) -> Embedding:
    from sklearn.manifold import trustworthiness

    Z, model = job.data.Z, algorithm.build(job).run()
    with tables.overflow_explained():
        coordinates = model.fit_transform(Z)
    shown, k = tuple(algorithm.shown(job.settings)), neighbour_count(len(Z))
    trust = float(trustworthiness(Z, coordinates[:, shown], n_neighbors=k)) if k else None
    return Embedding(model, coordinates, shown, trust)


def metrics(scene: EmbeddingScene, algorithm: Reducer) -> dict[str, Any]:
    own = tables.own_metrics(scene, algorithm, scene.fit.model)
    return {"trustworthiness": scene.fit.trustworthiness, **own}


def cards(scene: EmbeddingScene, algorithm: Reducer) -> list[Card]:
    note = scene.say("reduction.trust_note", k=neighbour_count(len(scene.data.Z)))
    trust = Card(scene.say("reduction.trust"), decimal(scene.fit.trustworthiness), note)
    return [*algorithm.cards(scene), trust]


def stage(scene: EmbeddingScene, algorithm: Reducer) -> Panel:
    data, fit, say = scene.data, scene.fit, scene.say
    flat = len(fit.shown) == 1
    points, size = spread_out(fit.picture) if flat else fit.picture, dot_size(len(data.Z))
    traces = [group(points[data.y == i], i, n, size) for i, n in enumerate(class_names(scene))]
    traces = traces or [group(points, 0, "", size, showlegend=False)]
    x, y = [*(algorithm.axis_title(scene, component) for component in fit.shown), ""][:2]
    figure = Window.around(points, not flat).figure([*traces, *algorithm.overlay(scene)], x, y)
    figure["layout"]["yaxis"]["visible"] = not flat
    figure["layout"]["meta"] = {"axes": f"{algorithm.name} {fit.shown} {scene.settings['scale']}"}
    caption = say("reduction.caption", count=data.Z.shape[1], shown=len(set(fit.shown)))
    extras = ["reduction.labels_unseen"] * bool(data.classes) + ["plane.one_column"] * flat
    return Panel([figure], " ".join([caption, *map(say, extras)]))


def script(script: Script, job: TableJob, algorithm: Reducer, source: Source) -> None:
    tables.write_arrays(script, job, source)
    tables.write_preprocessing(script, job.data)
    script.add("")
    script.assign("estimator", algorithm.build(job))
    shown, colours = list(algorithm.shown(job.settings)), ", c=y" * (job.data.target is not None)
    script.add(
        f"picture = estimator.fit_transform(Z)[:, {shown}]",
        "",
        f"plt.scatter(picture[:, 0], picture[:, {min(1, len(shown) - 1)}]{colours})",
    )
    trust = "None"
    if k := neighbour_count(len(job.data.Z)):
        trust = f"{script.use('sklearn.manifold.trustworthiness')}(Z, picture, n_neighbors={k})"
    tables.write_results(script, job, algorithm, trustworthiness=trust)


TASK = Task(
    page="reduction",
    default_algorithm="pca",
    sources=(*bundled.LABELLED, *generated.CLOUDS),
    data_params=tables.table_params("none"),
    prepare=lambda table, settings: prepare(table, settings, "none"),
    fit=fit,
    describe=tables.describe,
    metrics=metrics,
    tables=lambda scene, algorithm: algorithm.tables(scene),
    notices=lambda scene, algorithm: [
        *scene.data.notices,
        *algorithm.notices(scene, scene.fit.model),
    ],
    stage=stage,
    cards=cards,
    tabs=lambda algorithm: {"model": algorithm.views},
    script=script,
)
