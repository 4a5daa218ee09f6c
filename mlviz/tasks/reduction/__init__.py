"""The reduction page."""

from functools import partial
from typing import Any

from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.reduction import Embedding, EmbeddingScene, Reducer
from mlviz.arrays import Array
from mlviz.calls import Script
from mlviz.data import bundled, generated
from mlviz.data.prepare import prepare
from mlviz.data.sources import Source
from mlviz.tasks import rows, tables, why
from mlviz.tasks.record import Task
from mlviz.tasks.reduction import picture, trust
from mlviz.tasks.reduction.embedding import MOST_COMPARED, SAMPLE, embed, neighbour_count
from mlviz.tasks.table_settings import table_params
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
    if len(scene.data.Z) > MOST_COMPARED:
        note = scene.say("reduction.trust_sample", count=SAMPLE)
    score = Card(scene.say("reduction.trust"), decimal(scene.fit.trustworthiness), note)
    shown = [*algorithm.cards(scene), score]
    if algorithm.library:
        own = algorithm.engine == "textbook"
        name = scene.say("param.engine.textbook") if own else algorithm.library
        shown.append(Card(scene.say("param.engine.label"), name))
    return shown


def row_results(scene: EmbeddingScene, algorithm: Reducer, count: int) -> dict[str, Array]:
    fit = scene.fit
    found = rows.answers(
        scene.data, count, fit.coordinates, fit.model.transform if algorithm.projects else None
    )
    columns = {scene.say("reduction.axis", number=i): each for i, each in enumerate(found.T, 1)}
    return {**rows.uses(scene, count), **columns}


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
    score, some = "None", ""
    if len(job.data.Z) > MOST_COMPARED:
        script.add(f"some = np.random.default_rng(0).permutation(len(Z))[:{SAMPLE}]")
        some = "[some]"
    if k := neighbour_count(len(job.data.Z)):
        function = script.use("sklearn.manifold.trustworthiness")
        score = f"{function}(Z{some}, picture{some}, n_neighbors={k})"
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
    data_params=table_params("none"),
    prepare=partial(prepare, goal="none"),
    cost=partial(tables.cost, compared=MOST_COMPARED),
    view_params=(why.ROW,),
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
    row_results=row_results,
)
