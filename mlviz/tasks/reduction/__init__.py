"""The reduction page."""

from functools import partial
from typing import Any

from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.reduction import Embedding, EmbeddingScene, Reducer
from mlviz.calls import Script
from mlviz.data import bundled, generated
from mlviz.data.prepare import prepare
from mlviz.data.sources import Source
from mlviz.params import Int
from mlviz.tasks import tables
from mlviz.tasks.record import Task
from mlviz.tasks.reduction import picture, trust
from mlviz.tasks.reduction.embedding import embed, neighbour_count
from mlviz.views import Card
from mlviz.views.numbers import decimal


def fit(job: TableJob, algorithm: Reducer) -> Embedding:
    shown, in_worker = tuple(algorithm.shown(job.settings)), bool(algorithm.lane and job.visitor)
    work = partial(embed, algorithm.build(job), job.data.Z, shown, algorithm.loss, in_worker)
    return job.offload(algorithm.lane, work)


def metrics(scene: EmbeddingScene, algorithm: Reducer) -> dict[str, Any]:
    own = tables.own_metrics(scene, algorithm, scene.fit.model)
    return {"trustworthiness": scene.fit.trustworthiness, **own}


def cards(scene: EmbeddingScene, algorithm: Reducer) -> list[Card]:
    note = scene.say("reduction.trust_note", k=neighbour_count(len(scene.data.Z)))
    score = Card(scene.say("reduction.trust"), decimal(scene.fit.trustworthiness), note)
    return [*algorithm.cards(scene), score]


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
    score = "None"
    if k := neighbour_count(len(job.data.Z)):
        score = f"{script.use('sklearn.manifold.trustworthiness')}(Z, picture, n_neighbors={k})"
    tables.write_results(script, job, algorithm, trustworthiness=score)


TASK = Task(
    page="reduction",
    default_algorithm="pca",
    sources=(
        bundled.IRIS,
        bundled.DIGITS,
        generated.SWISS_ROLL,
        generated.SPHERES,
        bundled.WINE,
        bundled.PENGUINS,
        bundled.BREAST_CANCER,
        generated.S_CURVE,
        generated.UNEQUAL_BLOBS,
        *generated.CLOUDS,
    ),
    data_params=tables.table_params("none"),
    prepare=lambda table, settings: prepare(table, settings, "none"),
    view_params=(
        Int(
            "point",
            None,
            1,
            1,
            unlimited=True,
            per_data=True,
            adapt=lambda data, _: {"high": len(data.Z)},
        ),
    ),
    fit=fit,
    describe=tables.describe,
    metrics=metrics,
    tables=lambda scene, algorithm: algorithm.tables(scene),
    notices=lambda scene, algorithm: [
        *scene.data.notices,
        *algorithm.notices(scene, scene.fit.model),
    ],
    stage=picture.stage,
    cards=cards,
    tabs=lambda algorithm: {"model": algorithm.views, "trust": trust.VIEWS},
    script=script,
)
