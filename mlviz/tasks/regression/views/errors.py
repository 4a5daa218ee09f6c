"""The table of a regressor's errors."""

from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised.metrics import OF_NUMBERS
from mlviz.tasks.supervised.scoring import outcomes, scoring_of
from mlviz.views.numbers import significant
from mlviz.views.panel import Grid, Panel


def error_table(context: TrainedContext) -> Panel:
    data, say, (r2, *errors) = context.data, context.say, OF_NUMBERS.values()
    found = {
        say("split.training" if part == "train" else f"split.{part}"): outcome
        for part, outcome in outcomes(context).items()
    }
    baseline = scoring_of(context).baseline(data, data.train, data.y[data.scored])
    rows = [
        [name, r2.written(r2.of(outcome)), *(significant(error.of(outcome)) for error in errors)]
        for name, outcome in {**found, say("regression.mean_only"): baseline}.items()
    ]
    return Panel(
        caption=say("regression.errors"),
        table=Grid([say("regression.rows"), "R²", "RMSE", "MAE"], rows),
    )
