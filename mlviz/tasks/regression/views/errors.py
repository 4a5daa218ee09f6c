"""The table of a regressor's errors."""

from mlviz.tasks.regression.scores import baseline, scores
from mlviz.tasks.shared.supervised import TrainedContext
from mlviz.views.numbers import decimal, significant
from mlviz.views.panel import Grid, Panel


def error_table(context: TrainedContext) -> Panel:
    data, say = context.data, context.say
    named = {"split.training": data.train, "split.validation": data.validation}
    found = {
        say(k): scores(data.y[r], context.fit.predicted[r]) for k, r in named.items() if len(r)
    }
    found[say("regression.mean_only")] = baseline(context)
    rows = [
        [name, decimal(s["r2"]), significant(s["rmse"] or 0), significant(s["mae"] or 0)]
        for name, s in found.items()
    ]
    return Panel(
        caption=say("regression.errors"),
        table=Grid([say("regression.rows"), "R²", "RMSE", "MAE"], rows),
    )
