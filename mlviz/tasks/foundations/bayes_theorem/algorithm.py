"""Bayes' theorem on a population of dots."""

import numpy as np

from mlviz.base.params import Float
from mlviz.figures.canvas import STEADY, figure
from mlviz.figures.marks import dots
from mlviz.figures.palette import BLUE, MUTED, ORANGE, tint
from mlviz.tasks.foundations.record import Idea, IdeaContext, from_settings
from mlviz.views.panel import Panel

_PEOPLE, _ROWS = 1000, 25


def update(prevalence: float, sensitivity: float, false_alarms: float) -> dict[str, object]:
    caught, alarmed = prevalence * sensitivity, (1 - prevalence) * false_alarms
    missed, cleared = prevalence * (1 - sensitivity), (1 - prevalence) * (1 - false_alarms)
    positive, negative = caught + alarmed, missed + cleared
    return {
        "ill_if_positive": caught / positive if positive else None,
        "positive": positive,
        "ill_if_negative": missed / negative if negative else None,
        "shares": [caught, alarmed, missed, cleared],
    }


def draw(context: IdeaContext) -> Panel:
    say, found, settings = context.say, context.fit, context.settings
    edges = np.rint(_PEOPLE * np.cumsum([0, *found["shares"]])).astype(int)
    places = np.column_stack(np.divmod(np.arange(_PEOPLE), _ROWS))
    looks = {
        "caught": {"color": ORANGE, "symbol": "square"},
        "alarmed": {"color": BLUE, "symbol": "circle"},
        "missed": {"color": ORANGE, "symbol": "square-open"},
        "cleared": {"color": tint(MUTED, 0.55), "symbol": "circle-open"},
    }
    traces = [
        dots(
            places[start:end],
            say(f"bayes_theorem.{name}", count=end - start),
            {**look, "size": 9},
            hoverinfo="name",
        )
        for (name, look), start, end in zip(looks.items(), edges, edges[1:], strict=False)
    ]
    p, hit, alarm = (settings[key] for key in ("prevalence", "sensitivity", "false_alarms"))
    lines = [f"P(+) = {p:g} × {hit:g} + {1 - p:.6g} × {alarm:g} = {found['positive']:.6g}"]
    if found["ill_if_positive"] is not None:
        answer = f"{p:g} × {hit:g} / {found['positive']:.6g} = {found['ill_if_positive']:.4g}"
        lines.append(f"P({say('bayes_theorem.ill')} | +) = {answer}")
    across, down = (
        {"visible": False, "range": span} for span in ([-1, _PEOPLE // _ROWS], [_ROWS, -1])
    )
    layout = {**STEADY, "margin": {"l": 0, "r": 0, "t": 52, "b": 0, "autoexpand": False}}
    return Panel([figure(traces, across, down, **layout)], say("bayes_theorem.caption"), lines)


ALGORITHM = Idea(
    rank=30,
    params=(
        Float("prevalence", 0.02, 0.001, 1, 0.05, log=True, main=True),
        Float("sensitivity", 0.9, 0, 1, 0.01, main=True),
        Float("false_alarms", 0.1, 0, 1, 0.01, main=True),
    ),
    build=from_settings(update),
    headline=("ill_if_positive", "positive", "ill_if_negative"),
    draw=draw,
)
