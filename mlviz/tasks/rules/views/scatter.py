"""The main figure: support against confidence, coloured by lift."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Options, axis, figure, plain
from mlviz.figures.charts import guide
from mlviz.figures.marks import labels, rings
from mlviz.figures.palette import BLUE, ORANGE, PAPER
from mlviz.tasks.rules.mining import MinedContext, Miner
from mlviz.tasks.rules.views import listings
from mlviz.views.numbers import decimal, percent
from mlviz.views.panel import Panel

_MOST_DOTS, _MOST_NAMED = 2000, 6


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
    chosen = listings.rule_on_show(context)
    marks = []
    if chosen is not None:
        named = [chosen, *(rule for rule in np.sort(first)[:_MOST_NAMED] if rule != chosen)]
        texts = [listings.rule_text(context, rule) for rule in named]
        marks = [
            rings(places[[chosen]], texts[0], 26, width=2, showlegend=False),
            labels(places[[chosen]], texts[:1]),
            labels(places[named[1:]], texts[1:], optional=True),
        ]
    # With no rules left, the axes still show where the thresholds stand.
    held = (
        places[[*shown, chosen]]
        if chosen is not None
        else np.array([[settings["min_support"], settings["min_confidence"]]])
    )
    plot = figure(
        [dots, *marks],
        axis(say("rules.support"), **_support_span(held[:, 0])),
        axis(
            say("rules.confidence"),
            range=_confidence_span(held[:, 1]),
            tickformat=".0%",
            showgrid=True,
        ),
        shapes=[
            guide(settings["min_support"], ""),
            guide(settings["min_confidence"], "", upright=False),
        ],
        showlegend=False,
        margin={"l": 52, "r": 62, "t": 8, "b": 46, "autoexpand": False},
    )
    caption = say("rules.caption")
    if len(order) == _MOST_DOTS:
        caption += " " + say("rules.top_dots", count=_MOST_DOTS)
    lines = [] if chosen is None else [_sentence(context, chosen)]
    return Panel([plot], caption, lines, click_key="rule")


def _sentence(context: MinedContext, rule: int) -> str:
    fit = context.fit
    antecedent, consequent = (listings.spelled(context, side) for side in fit.rules[rule])
    return context.say(
        "rules.sentence",
        left=int(fit.left[rule]),
        both=int(fit.both[rule]),
        antecedent=antecedent,
        consequent=consequent,
        confidence=percent(fit.confidence[rule]),
        base_rate=percent(fit.base_rate[rule]),
        lift=decimal(fit.lift[rule], 2),
    )


def _confidence_span(confidences: Array) -> list[float]:
    """Around the rules, in round steps, so that a drag seldom moves the axis."""
    low, high = np.floor(20 * confidences.min()) / 20, np.ceil(20 * confidences.max()) / 20
    margin = max(0.015, 0.06 * (high - low))
    return [float(low - margin), float(high + margin)]


def _support_span(supports: Array) -> Options:
    rungs = np.array(
        [step * 10.0**power for power in range(-7, 1) for step in (1, 1.5, 2, 3, 5, 7)]
    )
    low, high = (
        rungs[rungs <= supports.min() * 1.001][-1],
        rungs[rungs >= supports.max() * 0.999][0],
    )
    ticks = rungs[(low <= rungs) & (rungs <= high)]
    ticks, margin = ticks[:: 1 + len(ticks) // 8], max(0.02, 0.06 * np.log10(high / low))
    return {
        "type": "log",
        "range": [float(np.log10(low) - margin), float(np.log10(high) + margin)],
        "tickvals": ticks.tolist(),
        "ticktext": [f"{100 * tick:g}%" for tick in ticks],
    }
