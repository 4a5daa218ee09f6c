"""The regularisation path, and for two weights the loss contours that touch the penalty's shape."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.calls import Call
from mlviz.base.experiment import Settings
from mlviz.base.params import query_of, two_figures
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import STEADY, Figure, Window
from mlviz.figures.charts import curves, guide
from mlviz.figures.marks import line, star
from mlviz.figures.names import told_apart
from mlviz.figures.palette import BLUE, INK, MUTED, ORANGE, tint
from mlviz.figures.regions import contour
from mlviz.tasks.families.linear import polynomial
from mlviz.tasks.shared.pictures import seen_by_last_step
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.context import TableInput
from mlviz.views.panel import Panel, View
from mlviz.views.plane import class_names, column_names

_STEPS, _MOST_LINES, _GRID = 25, 8, 49
Loss = Callable[[TrainedContext, Array, Array], Array]
"""(context, the training rows' terms, pairs of weights) -> each pair's loss at its best bias."""


@dataclass(frozen=True)
class Penalty:
    """What differs between a regressor's path and a classifier's."""

    key: str
    build: Callable[[TableInput], Call]
    settings: Callable[[Settings], Settings]
    """With a penalty, if there is none."""
    span: Callable[[TrainedContext], tuple[float, float]]
    """The key's values at the weak end and at the strong end."""
    l1_ratio: Callable[[Settings], float]
    loss: Loss


def _path(context: TrainedContext, penalty: Penalty, values: Array) -> Array:
    """(values, terms), for the last of the model's sums."""
    data, settings = context.data, penalty.settings(context.settings)

    def at(value: float) -> Array:
        call = penalty.build(replace(context, settings=Settings(settings, **{penalty.key: value})))
        model = call.run().fit(data.Z_train, data.y_train)
        return np.asarray(polynomial.fitted_weights(data, model)[0][-1])

    return context.remember("path", lambda: np.array(list(map(at, values.tolist()))), [penalty.key])


def _lines(
    context: TrainedContext, penalty: Penalty, values: Array, path: Array, names: list[str]
) -> Figure:
    now, shown = (
        context.settings.get(penalty.key),
        np.sort(np.argsort(-np.abs(path).max(axis=0), kind="stable")[:_MOST_LINES]),
    )
    series = {
        name: path[:, i]
        for name, i in zip(told_apart([names[i] for i in shown], 16), shown, strict=True)
    }
    chart = curves(
        values,
        series,
        penalty.key,
        context.say(
            "polynomial.weight"
            if context.settings["scale"] or context.settings["degree"] > 1
            else "path.weight"
        ),
        [guide(now, "")] if now else [],
    )
    picks = [query_of({penalty.key: two_figures(value)}) if now else None for value in values]
    for trace in chart["data"]:
        trace |= {"mode": "lines", "customdata": picks}
    chart["layout"]["xaxis"] |= {"type": "log", "exponentformat": "power", "nticks": 6}
    chart["layout"]["yaxis"] |= {"zeroline": True, "zerolinecolor": MUTED}
    chart["layout"] |= {"legend": STEADY["legend"], "showlegend": True}
    return chart


def _touching(context: TrainedContext, penalty: Penalty, path: Array, names: list[str]) -> Figure:
    say, model, data = context.say, context.fit.model, context.data
    here, terms = (
        polynomial.fitted_weights(data, model)[0][0],
        seen_by_last_step(model, data.Z_train),
    )
    # Where a line parts the classes, the weak end runs off to infinity.
    reach = (
        1.4 * max(np.abs(here).max(), min(np.abs(path[0]).max(), 6 if data.classes else np.inf))
        or 1
    )
    window = Window((-reach, reach), (-reach, reach), equal=True)
    x, y, pairs = window.grid(_GRID, _GRID)
    losses = context.remember(
        ("losses", reach),
        lambda: penalty.loss(context, terms, pairs).reshape(_GRID, _GRID),
        [penalty.key],
    )
    level, ratio = (
        float(penalty.loss(context, terms, here[None])[0]),
        penalty.l1_ratio(context.settings),
    )
    others = np.vstack(
        [contour(losses, each, x, y) for each in np.quantile(losses, [0.02, 0.08, 0.2, 0.4, 0.7])]
    )
    # In each direction, the length at which the penalty is that of these weights.
    turns = np.linspace(0, 2 * np.pi, 121)
    ways, spent = (
        np.column_stack([np.cos(turns), np.sin(turns)]),
        ratio * np.abs(here).sum() + (1 - ratio) * here @ here / 2,
    )
    slope = ratio * np.abs(ways).sum(axis=1)
    shape = (
        ways
        * np.nan_to_num(2 * spent / (slope + np.sqrt(slope**2 + 2 * (1 - ratio) * spent)))[:, None]
    )
    touching = contour(losses, level, x, y)
    traces = [
        line(others[:, 0], others[:, 1], ink=tint(MUTED, 0.4), width=1),
        line(
            shape[:, 0],
            shape[:, 1],
            say("path.allowed"),
            BLUE,
            1.5,
            fill="toself",
            fillcolor=tint(BLUE, 0.15),
            hoverinfo="skip",
        ),
        line(touching[:, 0], touching[:, 1], say("path.loss"), ORANGE, hoverinfo="skip"),
        line(path[:, 0], path[:, 1], ink=INK, width=1.2, dash="dot"),
        star(here[None], say("path.weights")),
    ]
    plot = window.figure(traces, *names)
    for name in ("xaxis", "yaxis"):
        plot["layout"][name] |= {"zeroline": True, "zerolinecolor": tint(MUTED, 0.5)}
    return plot


def path_view(penalty: Penalty) -> View[Dataset, Trained]:
    def draw(context: TrainedContext) -> Panel:
        data, say, values = context.data, context.say, np.geomspace(*penalty.span(context), _STEPS)
        names = polynomial.term_names(
            polynomial.powers_of(context.fit.model, data.Z.shape[1]), column_names(context)
        )
        path = _path(context, penalty, values)
        figures, caption = (
            [_lines(context, penalty, values, path, names)],
            [say(f"path.by_{penalty.key}")],
        )
        if len(data.classes) > 2:
            caption.append(say("path.of_class", name=class_names(context)[-1]))
        if len(names) > _MOST_LINES:
            caption.append(say("polynomial.strongest", count=_MOST_LINES, total=len(names)))
        if penalty.key not in context.settings:
            caption.append(say("path.no_penalty"))
        elif len(names) == 2 and len(data.classes) <= 2:
            figures.insert(0, _touching(context, penalty, path, names))
            caption.append(say("path.touching"))
        elif len(data.classes) <= 2:
            caption.append(say("path.needs_two"))
        return Panel(
            figures, " ".join(caption), click_key="*", facts={"values": values, "path": path}
        )

    def grid_cost(fit_input: TableInput) -> float:
        return (
            len(fit_input.data.train)
            * _GRID**2
            * 1.5e-7
            * (len(fit_input.data.classes) == 2 and fit_input.data.Z.shape[1] <= 2)
        )

    return View("path", draw, scoreless=True, group="tune", fits=_STEPS / 2, cost=grid_cost)
