"""The trees page: ID3, C4.5 and CART, with every sum written out."""

from functools import partial

from mlviz.base.params import Values
from mlviz.data.builtin import bundled
from mlviz.data.dataset import Dataset
from mlviz.data.prepare.steps import prepare
from mlviz.data.sources import Table
from mlviz.tasks.classification.views import diagnostics
from mlviz.tasks.classification.views.confusion import CONFUSION
from mlviz.tasks.families.decision_trees.tree import NODE
from mlviz.tasks.shared import tables
from mlviz.tasks.shared.table_settings import table_params
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.tasks.supervised import influence, training
from mlviz.tasks.supervised.mistakes import MISTAKES
from mlviz.tasks.supervised.scoring import class_params
from mlviz.tasks.task import Task
from mlviz.tasks.trees.record import TreeAlgorithm
from mlviz.tasks.trees.script import script
from mlviz.tasks.trees.views import arithmetic, diagram, growth
from mlviz.views.numbers import decimal
from mlviz.views.panel import Card


def metrics(context: TrainedContext, algorithm: TreeAlgorithm) -> Values:
    model = context.fit.model
    return {
        "root": model.root.split and context.data.features[model.root.split.column],
        "root_score": model.root_score,
        "n_leaves": len(model.leaves),
        **training.metrics(context, algorithm),
    }


def cards(context: TrainedContext, algorithm: TreeAlgorithm) -> list[Card]:
    say, model = context.say, context.fit.model
    depth = say("card.depth", depth=model.nodes[-1].depth)
    shown = [
        *training.cards(context, algorithm),
        Card(say("card.leaves"), str(len(model.leaves)), depth),
    ]
    if model.root.split:
        label = say("trees.root_score", measure=say(f"trees.{algorithm.measure}"))
        shown.append(
            Card(
                label,
                decimal(model.root_score, 4),
                diagram.column_of(context, model.root.split)
                + (f" ({say('card.tied')})" if arithmetic.tie_at(context, model.root) else ""),
            )
        )
    return shown


TASK = Task[Table, Dataset, Trained, TreeAlgorithm](
    page="trees",
    predicts="classes",
    sources=(bundled.TENNIS, bundled.PENGUINS, bundled.IRIS, bundled.WINE, bundled.TENNIS_DAY),
    data_params=table_params("classes", scaled=False),
    prepare=partial(prepare, goal="classes", encode=False),
    cost=tables.cost,
    view_params=(NODE,),
    fit=training.fit,
    scoring_params=lambda algorithm: class_params(),
    describe=tables.describe,
    metrics=metrics,
    swept=("validation_accuracy",),
    notices=training.notices,
    stage=diagram.stage,
    cards=cards,
    views=lambda algorithm: (
        *arithmetic.VIEWS,
        diagram.RULES,
        CONFUSION,
        diagnostics.REPORT,
        MISTAKES,
        *influence.VIEWS,
    ),
    script=script,
    replay=growth.replay,
    row_results=training.row_results,
    answers=lambda algorithm: training.answers,
    predict_row=training.predict_row,
)
