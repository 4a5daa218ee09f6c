"""The strongest rules as a network and as a matrix."""

import numpy as np

from mlviz.figures.canvas import figure, plain
from mlviz.figures.charts import matrix
from mlviz.figures.marks import dots, segments
from mlviz.figures.palette import INK, MUTED, PAPER, tint
from mlviz.tasks.rules.mining import MinedContext
from mlviz.tasks.rules.views import listings
from mlviz.tasks.rules.views.scatter import lift_colours
from mlviz.views.panel import Panel, View

_MOST_RULES, _MOST_ROWS, _MOST_COLUMNS = 20, 15, 10


def _network(context: MinedContext) -> Panel:
    """Items on a ring, in order of appearance, so that those of one rule sit close together."""
    fit, shown = context.fit, listings.shown_rules(context)[:_MOST_RULES]
    if not len(shown):
        return Panel(caption=context.say("rules.nothing_shown"))
    rules = [fit.rules[i] for i in shown]
    items = list(dict.fromkeys(item for left, right in rules for item in left + right))
    angles = 2 * np.pi * np.arange(len(items)) / len(items)
    place = dict(zip(items, np.column_stack([np.cos(angles), np.sin(angles)]), strict=True))
    hubs = np.array([0.62 * np.mean([place[i] for i in (*a, *a, *b)], axis=0) for a, b in rules])
    hubs += np.random.default_rng(0).normal(0, 0.01, hubs.shape)
    for _ in range(40):  # nudge the dots apart
        gaps = hubs[:, None] - hubs
        lengths = np.linalg.norm(gaps, axis=2, keepdims=True).clip(1e-9)
        hubs += 0.3 * (gaps / lengths * (0.17 - lengths).clip(0)).sum(axis=1)
    inward = np.array(
        [(0.95 * place[i], hub) for hub, (a, _) in zip(hubs, rules, strict=True) for i in a]
    )
    outward = np.array(
        [(hub, 0.93 * place[i]) for hub, (_, b) in zip(hubs, rules, strict=True) for i in b]
    )
    heads = {
        "symbol": "arrow",
        "angleref": "previous",
        "color": MUTED,
        "size": [0, 10, 0] * len(outward),
    }
    marker = {
        **lift_colours(context, fit.lift[shown]),
        "size": 15,
        "line": {"color": PAPER, "width": 1},
    }
    traces = [
        segments(inward[:, 0], inward[:, 1], ink=tint(MUTED, 0.45)),
        segments(outward[:, 0], outward[:, 1], ink=MUTED)
        | {"mode": "lines+markers", "marker": heads},
        dots(
            hubs,
            "",
            marker,
            hoverinfo="text",
            hovertext=[plain(listings.rule_text(context, i)) for i in shown],
            customdata=[listings.rule_code(context, i) for i in shown],
        ),
    ]
    labels = [
        {
            "x": 1.07 * x,
            "y": 1.04 * y,
            "text": plain(listings.spelled(context, (item,))),
            "showarrow": False,
            "font": {"color": INK},
        }
        for item, (x, y) in place.items()
    ]
    hidden = {"visible": False, "range": [-1.3, 1.3]}
    plot = figure(
        traces,
        hidden,
        {**hidden, "range": [-1.15, 1.15]},
        annotations=labels,
        showlegend=False,
        margin={"l": 0, "r": 0, "t": 8, "b": 8},
    )
    return Panel([plot], context.say("rules.network_caption", count=len(shown)), click_key="rule")


def _matrix(context: MinedContext) -> Panel:
    fit, say, shown = context.fit, context.say, listings.shown_rules(context)
    if not len(shown):
        return Panel(caption=say("rules.nothing_shown"))
    every_lift = fit.lift
    lifts = {fit.rules[i]: every_lift[i] for i in shown}
    columns = list(dict.fromkeys(right for _, right in lifts))[:_MOST_COLUMNS]
    rows = list(dict.fromkeys(left for left, right in lifts if right in columns))[:_MOST_ROWS]
    values = np.array([[lifts.get((left, right), np.nan) for right in columns] for left in rows])
    colours = lift_colours(context, values)
    names = ([listings.spelled(context, side) for side in sides] for sides in (columns, rows))
    plot = matrix(
        colours["color"],
        next(names),
        next(names),
        colours["colorscale"],
        "",
        say("rules.consequent"),
        say("rules.antecedent"),
    )
    written = [["" if np.isnan(lift) else f"{lift:.1f}" for lift in row] for row in values]
    plot["data"][0] |= {
        "zmin": colours["cmin"],
        "zmax": colours["cmax"],
        "text": written,
        "texttemplate": "%{text}",
        "hoverinfo": "x+y+text",
        "textfont": {"color": "#111111", "size": 12},
    }
    for name in ("xaxis", "yaxis"):
        plot["layout"][name]["showline"] = True
    return Panel([plot], say("rules.matrix_caption"))


VIEWS = (View("network", _network), View("rule_matrix", _matrix))
