"""The trees page: ID3, C4.5 and CART as they are worked at the board."""

from functools import partial
from typing import Any

from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.families.tree import NODE
from mlviz.algorithms.trees import Grower
from mlviz.calls import Script
from mlviz.data import bundled
from mlviz.data.prepare import prepare
from mlviz.data.preprocessing import fill_gaps
from mlviz.data.sources import Source
from mlviz.tasks import classification, supervised, tables
from mlviz.tasks.classification import diagnostics
from mlviz.tasks.record import Task
from mlviz.tasks.table_settings import table_params
from mlviz.tasks.trees import arithmetic, diagram, growth
from mlviz.views import Card
from mlviz.views.numbers import decimal


def metrics(scene: TrainedScene, algorithm: Grower) -> dict[str, Any]:
    model = scene.fit.model
    return {
        "root": model.root.split and scene.data.features[model.root.split.column],
        "root_score": model.root_score,
        "n_leaves": len(model.leaves),
        **classification.metrics(scene, algorithm),
    }


def cards(scene: TrainedScene, algorithm: Grower) -> list[Card]:
    say, model = scene.say, scene.fit.model
    depth = say("card.depth", depth=model.nodes[-1].depth)
    shown = [
        *classification.cards(scene, algorithm),
        Card(say("card.leaves"), str(len(model.leaves)), depth),
    ]
    if model.root.split:
        label = say("trees.root_score", measure=say(f"trees.{algorithm.measure}"))
        shown.append(
            Card(
                label,
                decimal(model.root_score, 4),
                diagram.column_of(scene, model.root.split)
                + f" ({say('card.tied')})" * bool(arithmetic.tie_at(scene, model.root)),
            )
        )
    return shown


def script(script: Script, job: TableJob, algorithm: Grower, source: Source) -> None:
    supervised.write_split(script, job, source)
    if job.data.has_gaps:
        for part in ["X_valid"] * bool(len(job.data.validation)) + ["X_train"]:
            script.add(f"{part} = {script.use(fill_gaps)}({part}, X_train, {job.data.is_number})")
    supervised.write_fit(script, job, algorithm)
    tables.write_results(
        script,
        job,
        algorithm,
        root="model.root.split and features[model.root.split.column]",
        root_score="model.root_score",
        n_leaves="len(model.leaves)",
        **supervised.score_expressions(job, "accuracy"),
    )


TASK = Task(
    page="trees",
    default_algorithm="c45",
    sources=(bundled.TENNIS, bundled.PENGUINS, bundled.IRIS, bundled.WINE, bundled.TENNIS_DAY),
    data_params=table_params("classes", scaled=False),
    prepare=partial(prepare, goal="classes", encode=False),
    cost=tables.cost,
    view_params=(NODE,),
    fit=supervised.fit,
    describe=tables.describe,
    metrics=metrics,
    swept=("validation_accuracy",),
    notices=supervised.notices,
    stage=diagram.stage,
    cards=cards,
    tabs=lambda algorithm: {
        "node": arithmetic.VIEWS,
        "if_then": (diagram.RULES,),
        "diagnostics": (diagnostics.CONFUSION, diagnostics.REPORT),
    },
    script=script,
    replay=growth.replay,
    row_results=supervised.row_results,
    verdict=supervised.verdict,
)
