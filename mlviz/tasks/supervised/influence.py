"""What any model does with a column: partial dependence and permutation importance."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array, without_noise
from mlviz.base.params import Choice, Param, Text
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Trace, axis, figure, named_axis
from mlviz.figures.charts import bars
from mlviz.figures.marks import line
from mlviz.figures.palette import MUTED, colour, symbol, tint
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised.scoring import on_which_rows, positive_class, scoring_of
from mlviz.views.context import TableInput
from mlviz.views.dates import date_ticks, value_text
from mlviz.views.panel import Panel, View
from mlviz.views.plane import class_names

_ROWS, _SINGLE_ROWS, _STEPS, _GROUPS, _LEVELS = 150, 25, 25, 4, 12
_SHUFFLED_ROWS, _SHUFFLES, _MOST_COLUMNS, _MOST_BARS = 1000, 80, 100, 15
_DASHES = ("solid", "dash", "dot", "dashdot")


def _values(data: Dataset, column: int, most: int, spread: tuple[float, float]) -> Array:
    """A column's commonest categories, its few numbers, or so many across these quantiles."""
    known = pd.Series(data.X[data.train, column]).dropna()
    if not data.is_number[column]:
        return np.sort(known.value_counts().index[: min(most, _LEVELS)].to_numpy(object))
    if known.nunique() <= most:
        return np.unique(known.to_numpy(float))
    low, high = known.astype(float).quantile(spread)
    return np.unique(np.linspace(low, high, most))


def _responses(context: TrainedContext, X: Array, column: int, values: Array) -> Array:
    """(values, rows, outputs), with the column set to each value in turn."""
    changed = np.tile(X, (len(values), 1))
    changed[:, column] = np.repeat(values, len(X))
    Z, fit = context.data.prepared(changed), context.fit
    outputs = fit.scores(Z) if context.data.classes else fit.predict(Z)
    outputs = outputs[:, positive_class(context)] if len(context.data.classes) == 2 else outputs
    return np.asarray(outputs, float).reshape(len(values), len(X), -1)


def _output_title(context: TrainedContext) -> str:
    data, kind = context.data, "chance" if context.fit.probabilities else "decision"
    if not data.classes:
        return context.say("regression.predicted", name=context.name(data.target))
    if len(data.classes) > 2:
        return context.say(f"influence.any_{kind}")
    return context.say(f"threshold.{kind}", name=class_names(context)[positive_class(context)])


def _picker(context: TrainedContext, key: str, options: tuple[str, ...], usual: str) -> Choice:
    labels = tuple(context.name(name) if name else context.say("option.none") for name in options)
    return Choice(
        key, context.view[key] if context.view[key] in options else usual, options, labels=labels
    )


def _dependence(context: TrainedContext) -> Panel:
    data, say, features = context.data, context.say, context.data.features
    first = next(
        (name for name in (*data.axes, *features) if data.is_number[features.index(name)]),
        features[0],
    )
    picker = _picker(context, "column", features, first)
    column, controls = features.index(picker.default), list[Param]([picker])
    X, values = (
        data.X[data.train[:: -(-len(data.train) // _ROWS)]],
        _values(data, column, _STEPS, (0.02, 0.98)),
    )
    if not len(values):
        return Panel(caption=say("influence.empty"), controls=controls)
    by, is_number = "", data.is_number[column]
    if len(data.classes) <= 2 and len(features) > 1:
        controls.append(
            _picker(context, "by", ("", *(n for n in features if n != picker.default)), "")
        )
        by = controls[-1].default
    x, traces = values if is_number else np.arange(len(values)), list[Trace]()

    def curve(y: Array, name: str, index: int) -> Trace:
        mode = "lines" if is_number and len(x) > _LEVELS else "lines+markers"
        marker = {"color": colour(index), "symbol": symbol(index), "size": 9}
        width = 2.5 if is_number else 0.8  # nothing lies between two categories
        return line(x, y, name, colour(index), width, _DASHES[index % 4], mode=mode, marker=marker)

    if by:
        other = features.index(by)
        for i, value in enumerate(_values(data, other, _GROUPS, (0.1, 0.9))):
            X[:, other] = value
            text = value_text(data, by, value, 3) if data.is_number[other] else context.name(value)
            mean = _responses(context, X, column, values)[:, :, 0].mean(axis=1)
            traces.append(curve(mean, f"{context.name(by)} = {text}", i))
    elif len(data.classes) > 2:
        means = _responses(context, X, column, values).mean(axis=1)
        traces += [curve(means[:, k], name, k) for k, name in enumerate(class_names(context))]
    else:
        each = _responses(context, X, column, values)[:, :, 0]
        singles = np.vstack([each[:, :_SINGLE_ROWS], np.full(min(len(X), _SINGLE_ROWS), np.nan)]).T
        along = np.tile(np.r_[x, np.nan], len(singles))
        traces.append(
            line(
                along,
                singles.ravel(),
                say("influence.one_row"),
                tint(MUTED, 0.3),
                1,
                hoverinfo="skip",
            )
        )
        traces.append(curve(each.mean(axis=1), say("influence.mean"), 0))
    title = context.name(picker.default)
    across = axis(title) if is_number else named_axis(list(map(context.name, values)), title)
    if picker.default in data.table.dates:
        across |= date_ticks(x[0], x[-1])
    shares = {"range": [-0.03, 1.03], "tickformat": ".0%"} if context.fit.probabilities else {}
    heights = np.concatenate([trace["y"] for trace in traces])
    low, high, lines = np.nanmin(heights), np.nanmax(heights), []
    if high - low <= 1e-9 * max(abs(low), abs(high)):  # the axis would magnify rounding error
        reach = (0 if data.classes else data.y_train.std()) or 1
        shares = shares or {"range": [low - reach, high + reach]}
        lines = [say("influence.flat")]
    plot = figure(traces, across, axis(_output_title(context), showgrid=True, **shares))
    return Panel([plot], say("influence.dependence", count=len(X)), lines, controls=controls)


def _permutation(context: TrainedContext) -> Panel:
    from sklearn import config_context
    from sklearn.inspection import permutation_importance

    data, say, scoring = context.data, context.say, scoring_of(context)
    if len(data.features) > _MOST_COLUMNS:
        return Panel(caption=say("influence.too_wide", most=_MOST_COLUMNS))
    rows, measure = data.some_scored(_SHUFFLED_ROWS), scoring.measure
    repeats, name = (
        int(np.clip(_SHUFFLES // len(data.features), 1, 10)),
        say(f"metric.{scoring.metric}"),
    )

    def score(_: object, X: Array, y: Array) -> float:
        return measure.sign * measure.in_folds(
            scoring.on_new_rows(data, context.fit, data.prepared(X), y)
        )

    def shuffle() -> Array:
        with config_context(skip_parameter_validation=True):  # `score` needs no estimator
            found = permutation_importance(
                None, data.X[rows], data.y[rows], scoring=score, n_repeats=repeats, random_state=0
            )
        return np.asarray(without_noise(found.importances_mean, np.abs(found.importances).max()))

    lost = context.remember(("permutation", scoring), shuffle)
    if np.isnan(lost).any():
        return Panel(caption=say("influence.undefined", name=scoring.title(say)))
    if not lost.any():
        return Panel(caption=say("influence.nothing", name=scoring.title(say)))
    order = np.argsort(-lost, kind="stable")[:_MOST_BARS]
    names = [context.name(data.features[i]) for i in order]
    plot = bars(names, {"": lost[order]}, say("influence.lost", name=name))
    plot["layout"]["xaxis"]["tickformat"] = ".1%" if measure.is_share else ""
    caption = [say("influence.permutation", repeats=repeats), on_which_rows(context, len(rows))]
    caption += [say("influence.strongest", count=len(order))] * (len(order) < len(lost))
    return Panel(
        [plot], " ".join(caption), facts={"lost": dict(zip(data.features, lost, strict=True))}
    )


def _predicting(rows: int) -> Callable[[TableInput], float]:
    return lambda fit_input: rows * fit_input.data.Z.shape[1] * 1e-7


VIEWS = (
    View(
        "dependence",
        _dependence,
        (Text("column", "", longest=1000), Text("by", "", longest=1000)),
        scoreless=True,
        fits=3,
        cost=_predicting(_ROWS * _STEPS * _GROUPS),
    ),
    View("permutation", _permutation, fits=5, cost=_predicting(_SHUFFLED_ROWS * _SHUFFLES // 4)),
)
