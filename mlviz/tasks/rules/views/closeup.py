"""One rule with its arithmetic, and one basket with the rules that apply to it."""

import numpy as np

from mlviz.base.params import Choice, Columns, Text, Values
from mlviz.data.sources import Baskets
from mlviz.tasks.rules.mining import MinedContext
from mlviz.tasks.rules.views import listings
from mlviz.views.numbers import decimal, percent
from mlviz.views.panel import Cell, Grid, Panel, View

_MOST_LISTED, _MOST_BASKETS, _MOST_SUGGESTED = 100, 500, 10


def _arithmetic(context: MinedContext, rule: int) -> list[str]:
    fit = context.fit
    n, both, left, right = fit.baskets, fit.both[rule], fit.left[rule], fit.right[rule]
    sums = {
        "support": f"{both}/{n}",
        "confidence": f"{both}/{left}",
        "base_rate": f"{right}/{n}",
        "lift": f"({both}/{left}) / ({right}/{n})",
        "leverage": f"{both}/{n} − {left}/{n} × {right}/{n}",
        "conviction": f"(1 − {right}/{n}) / (1 − {both}/{left})",
    }
    values = {name: float(getattr(fit, name)[rule]) for name in sums}
    written = {
        k: "0/0" if np.isnan(v) else "∞" if np.isinf(v) else decimal(v, 4)
        for k, v in values.items()
    }
    return [
        f"{context.say(f'rules.{name}')} = {text} = {written[name]}" for name, text in sums.items()
    ]


def _one_rule(context: MinedContext) -> Panel:
    fit, say, shown = context.fit, context.say, listings.shown_rules(context)
    rule = listings.rule_on_show(context)
    if rule is None:
        return Panel(
            caption=say("rules.nothing_shown"),
            controls=[Choice("rule", "", ("",), labels=("–",))],
            facts=dict.fromkeys((*listings.MEASURES, "rule_text")),
        )

    listed = list(dict.fromkeys([*shown[:_MOST_LISTED].tolist(), rule]))
    picker = Choice(
        "rule",
        listings.rule_code(context, rule),
        tuple(listings.rule_code(context, i) for i in listed),
        labels=tuple(listings.rule_text(context, i) for i in listed),
    )
    n, both, left, right = fit.baskets, fit.both[rule], fit.left[rule], fit.right[rule]
    with_if, with_then = (
        say("rules.has", items=listings.spelled(context, s)) for s in fit.rules[rule]
    )
    counts = [
        [with_if, both, left - both, left],
        [say("rules.lacks"), right - both, n - left - right + both, n - left],
        [say("rules.total"), right, n - right, n],
    ]
    table = Grid([say("rules.count"), with_then, say("rules.lacks"), say("rules.total")], counts)
    matrix, (antecedent, consequent) = context.data.matrix.to_numpy(), fit.rules[rule]
    baskets: list[list[Cell]] = [
        [
            int(row) + 1,
            listings.spelled(context, tuple(np.flatnonzero(matrix[row]))),
            say("option.true" if matrix[row, consequent].all() else "option.false"),
        ]
        for row in np.flatnonzero(matrix[:, antecedent].all(axis=1))[:_MOST_BASKETS]
    ]
    return Panel(
        caption=say("rules.matching", shown=len(baskets), total=left),
        lines=_arithmetic(context, rule),
        table=table,
        sheet=Grid([say(f"rules.{name}") for name in ("basket", "contents", "holds")], baskets),
        controls=[picker],
        facts={
            **{name: float(getattr(fit, name)[rule]) for name in listings.MEASURES},
            "rule_text": listings.rule_text(context, rule),
        },
    )


def _what_next(context: MinedContext) -> Panel:
    fit, say = context.fit, context.say
    basket = {context.data.items.index(item) for item in context.view["in_basket"]}
    best: dict[int, int] = {}
    for rule in np.argsort(-fit.confidence, kind="stable"):
        antecedent, (item, *more) = fit.rules[rule]
        if not more and item not in basket and basket.issuperset(antecedent):
            best.setdefault(item, int(rule))
    confidence, base_rate, lift = fit.confidence, fit.base_rate, fit.lift
    rows = [
        [
            listings.spelled(context, (item,)),
            listings.spelled(context, fit.rules[rule][0]),
            percent(confidence[rule]),
            percent(base_rate[rule]),
            decimal(lift[rule], 2),
        ]
        for item, rule in list(best.items())[:_MOST_SUGGESTED]
    ]
    if not rows:
        return Panel(caption=say("rules.no_next"))
    headings = [
        say(f"rules.{h}") for h in ("suggestion", "because", "confidence", "base_rate", "lift")
    ]
    return Panel(caption=say("rules.next_caption"), table=Grid(headings, rows))


def _telling_item(data: Baskets, _: Values) -> Values:
    """Start with the item that most raises the chance of another."""
    counts, together = data.together.diagonal(), data.together
    surplus = together * len(data.matrix) - np.outer(counts, counts)
    np.fill_diagonal(surplus, surplus.min() - 1)
    pair = np.unravel_index(surplus.argmax(), surplus.shape)
    return {"options": data.items, "default": (data.commonest[max(pair)],)}


ONE_RULE = View("one_rule", _one_rule, (Text("rule", ""),), group="scores")
WHAT_NEXT = View(
    "what_next",
    _what_next,
    (Columns("in_basket", (), private=True, adapt=_telling_item),),
)
