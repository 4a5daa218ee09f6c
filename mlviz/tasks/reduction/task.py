"""The reduction page."""

from functools import partial
from hashlib import sha256

from mlviz.base.arrays import Array
from mlviz.base.params import Values
from mlviz.data.builtin import bundled, generated
from mlviz.data.dataset import Dataset
from mlviz.data.prepare.steps import prepare
from mlviz.data.sources import Table
from mlviz.tasks.reduction.embedding import (
    MOST_COMPARED,
    SAMPLE,
    embed,
    fitted,
    judged,
    neighbour_count,
)
from mlviz.tasks.reduction.record import Embedding, EmbeddingContext, ReductionAlgorithm
from mlviz.tasks.reduction.script import script
from mlviz.tasks.reduction.views import picture, trust
from mlviz.tasks.shared import explaining, rows, tables
from mlviz.tasks.shared.failures import failure_explained
from mlviz.tasks.shared.table_settings import table_params
from mlviz.tasks.task import Task
from mlviz.views.context import TableInput
from mlviz.views.numbers import decimal
from mlviz.views.panel import Card


def fit(fit_input: TableInput, algorithm: ReductionAlgorithm) -> Embedding:
    Z, in_worker = fit_input.data.Z, bool(algorithm.pool and not fit_input.executor.is_inline)
    call = algorithm.build(fit_input)
    whole = partial(fitted, call, Z, algorithm.loss, algorithm.reporting, in_worker)

    def judged_once(Z: Array, picture: Array) -> tuple[float | None, Array]:
        """Keeping more components leaves the picture as it is."""
        name = ("judged", sha256(picture.tobytes()).digest())
        return fit_input.remember(name, partial(judged, Z, picture), ["n_components"])

    if algorithm.axis_keys:
        whole = partial(fit_input.remember, "every axis", whole, algorithm.axis_keys)
    judge = judged_once if algorithm.axis_keys else judged
    work = partial(embed, whole, Z, tuple(algorithm.shown(fit_input.settings)), judge)
    with failure_explained(fit_input, algorithm):
        return fit_input.offload(algorithm.pool, work)


def metrics(context: EmbeddingContext, algorithm: ReductionAlgorithm) -> Values:
    own = tables.own_metrics(context, algorithm, context.fit.model)
    return {"trustworthiness": context.fit.trustworthiness, **own}


def cards(context: EmbeddingContext, algorithm: ReductionAlgorithm) -> list[Card]:
    note = context.say("reduction.trust_note", k=neighbour_count(len(context.data.Z)))
    if len(context.data.Z) > MOST_COMPARED:
        note = context.say("reduction.trust_sample", count=SAMPLE)
    score = Card(context.say("reduction.trust"), decimal(context.fit.trustworthiness), note)
    shown = [*algorithm.cards(context), score]
    if algorithm.library:
        own = algorithm.engine == "textbook"
        name = context.say("param.engine.textbook") if own else algorithm.library
        shown.append(Card(context.say("param.engine.label"), name))
    return shown


def row_results(
    context: EmbeddingContext, algorithm: ReductionAlgorithm, count: int
) -> dict[str, Array]:
    fit = context.fit
    found = rows.answers(
        context.data, count, fit.coordinates, fit.model.transform if algorithm.projects else None
    )
    columns = {context.say("reduction.axis", number=i): each for i, each in enumerate(found.T, 1)}
    return {**rows.uses(context, count), **columns}


TASK = Task[Table, Dataset, Embedding, ReductionAlgorithm](
    page="reduction",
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
    view_params=(explaining.ROW,),
    fit=fit,
    describe=tables.describe,
    metrics=metrics,
    tables=lambda context, algorithm: algorithm.tables(context),
    notices=lambda context, algorithm: [
        *context.data.notices,
        *algorithm.notices(context, context.fit.model),
    ],
    stage=picture.stage,
    cards=cards,
    views=lambda algorithm: trust.VIEWS,
    traits=("bends", "order", "global", "local", "use"),
    script=script,
    row_results=row_results,
)
