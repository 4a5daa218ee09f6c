"""The main figure: support against confidence, coloured by lift."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.data.sources import Baskets
from mlviz.figures.canvas import Options, axis, figure, plain
from mlviz.figures.charts import guide
from mlviz.figures.marks import rings
from mlviz.figures.palette import BLUE, ORANGE, PAPER
from mlviz.tasks.rules.mining import MinedContext, Miner
from mlviz.tasks.rules.views import listings
from mlviz.views.numbers import decimal
from mlviz.views.panel import Panel

_MOST_DOTS = 2000


def lift_colours(context: MinedContext, lifts: Array) -> Options:
    """Grey at 1, where a rule says nothing."""
    ticks = np.array([0.25, 0.5, 1, 2, 4, 8])
    return {
        "color": np.log2(lifts),
        "cmin": -2,
        "cmax": 3,
        "colorscale": [
            [0, BLUE],
            [0.3, "#56B4E9"],
            [0.4, "#c9ced6"],
            [0.6, "#E69F00"],
            [1, ORANGE],
        ],
        "colorbar": {
            "title": {"text": context.say("rules.lift")},
            "tickvals": np.log2(ticks),
            "ticktext": ["≤ ¼", "½", "1", "2", "4", "≥ 8"],
            "thickness": 10,
            "outlinewidth": 0,
            "xpad": 4,
        },
    }


def stage(context: MinedContext, algorithm: Miner) -> Panel:
    fit, say, settings = context.fit, context.say, context.settings
    # Rules with the same three numbers share one dot, which is then larger.
    places, shown = (
        np.column_stack([fit.support, fit.confidence, fit.lift]),
        listings.shown_rules(context),
    )
    _, first, sharing = np.unique(places[shown], axis=0, return_index=True, return_counts=True)
    first = shown[first]
    order = np.argsort(first)[:_MOST_DOTS]
    order = order[np.argsort(-sharing[order], kind="stable")]  # small dots on top of large
    first, sharing = first[order], sharing[order]
    hover = [
        f"{plain(listings.rule_text(context, rule))}<br>{say('rules.lift')} {decimal(lift, 2)}"
        + (f"<br>{say('rules.and_more', count=count - 1)}" if count > 1 else "")
        for rule, count, lift in zip(first, sharing, fit.lift[first], strict=True)
    ]
    marker = {
        **lift_colours(context, fit.lift[first]),
        "size": np.minimum(8 + 4 * np.sqrt(sharing), 30),
        "opacity": 0.9,
        "line": {"color": PAPER, "width": 1},
    }
    dots = {
        "type": "scatter",
        "mode": "markers",
        "showlegend": False,
        "x": fit.support[first],
        "y": fit.confidence[first],
        "marker": marker,
        "hovertext": hover,
        "customdata": [listings.rule_code(context, rule) for rule in first],
        "hoverinfo": "text",
    }
    chosen = listings.chosen_rule(context)
    ring = (
        []
        if chosen is None
        else [rings(places[[chosen]], listings.rule_text(context, chosen), 26, width=2)]
    )
    span = _support_span(context.data)
    plot = figure(
        [dots, *ring],
        axis(say("rules.support"), **span),
        axis(say("rules.confidence"), range=[0, 1.05], tickformat=".0%", showgrid=True),
        showlegend=True,
        shapes=[
            guide(settings["min_support"], ""),
            guide(settings["min_confidence"], "", upright=False),
        ],
    )
    caption = say("rules.caption")
    if len(order) == _MOST_DOTS:
        caption += " " + say("rules.top_dots", count=_MOST_DOTS)
    return Panel([plot], caption, click_key="rule")


def _support_span(data: Baskets) -> Options:
    """An axis that holds any rule this data can give, so that no slider moves it."""
    highest = float(data.matrix.mean().max())
    if data.few:
        return {"range": [0, highest + 0.05], "tickformat": ".0%"}
    lowest = min(highest / 10, 1 / len(data.matrix))
    ticks = [step * 10.0**power for power in range(-5, 1) for step in (1, 3)]
    return {
        "type": "log",
        "range": np.log10([0.8 * lowest, 1.1 * highest]).tolist(),
        "tickvals": ticks,
        "ticktext": [f"{100 * tick:g}%" for tick in ticks],
    }
