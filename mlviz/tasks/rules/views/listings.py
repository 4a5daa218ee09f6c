"""Itemsets and rules as tables."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Choice, Flag, Values
from mlviz.data.sources import Baskets
from mlviz.tasks.rules.mining import Itemset, MinedContext
from mlviz.tasks.task import SummaryTables
from mlviz.views.panel import Cell, Grid, Panel, View

MEASURES = ("support", "confidence", "lift", "base_rate", "leverage", "conviction")


def items(context: MinedContext, itemset: Itemset) -> list[str]:
    return [context.data.items[i] for i in itemset]


def spelled(context: MinedContext, itemset: Itemset) -> str:
    return " + ".join(map(context.name, items(context, itemset)))


def rule_text(context: MinedContext, rule: int) -> str:
    antecedent, consequent = context.fit.rules[rule]
    return f"{spelled(context, antecedent)} → {spelled(context, consequent)}"


def _holds_wanted(context: MinedContext, itemset: Itemset) -> bool:
    return context.view["with_item"] is None or context.view["with_item"] in items(context, itemset)


def shown_rules(context: MinedContext) -> Array:
    wanted = np.array([_holds_wanted(context, a + b) for a, b in context.fit.rules], bool)
    return np.flatnonzero(
        wanted & ~context.fit.redundant if context.view["hide_redundant"] else wanted
    )


def rule_code(context: MinedContext, rule: int) -> str:
    """A rule in a link, by item positions: unlike its rank, they outlast a change of threshold."""
    return "-".join(".".join(map(str, side)) for side in context.fit.rules[rule])


def chosen_rule(context: MinedContext) -> int | None:
    if not context.view["rule"]:
        return None
    codes = (rule_code(context, i) for i in range(len(context.fit.rules)))
    return next((i for i, code in enumerate(codes) if code == context.view["rule"]), None)


def summary_tables(context: MinedContext) -> SummaryTables:
    fit = context.fit
    measures = {name: getattr(fit, name).tolist() for name in MEASURES}
    return {
        "itemsets": [
            {"items": items(context, itemset), "count": count, "support": count / fit.baskets}
            for itemset, count in fit.counts.items()
        ],
        "rules": [
            {
                "antecedent": items(context, antecedent),
                "consequent": items(context, consequent),
                "count": int(fit.both[i]),
                **{name: values[i] for name, values in measures.items()},
            }
            for i, (antecedent, consequent) in enumerate(fit.rules)
        ],
    }


def _rules(context: MinedContext) -> Panel:
    fit, say = context.fit, context.say
    numbers = np.column_stack([getattr(fit, name) for name in MEASURES]).tolist()
    rows: list[list[Cell]] = [
        [*(spelled(context, side) for side in fit.rules[i]), int(fit.both[i]), *numbers[i]]
        for i in shown_rules(context)
    ]
    headings = [say(f"rules.{name}") for name in ("antecedent", "consequent", "count", *MEASURES)]
    caption = say("rules.table_caption", shown=len(rows), total=len(fit.rules))
    return Panel(caption=caption, sheet=Grid(headings, rows))


def _itemsets(context: MinedContext) -> Panel:
    fit, say = context.fit, context.say
    rows: list[list[Cell]] = [
        [spelled(context, itemset), len(itemset), count, count / fit.baskets]
        for itemset, count in fit.counts.items()
        if _holds_wanted(context, itemset)
    ]
    headings = [say(f"rules.{name}") for name in ("itemset", "length", "count", "support")]
    caption = say("rules.itemsets_caption", shown=len(rows), total=len(fit.counts))
    return Panel(caption=caption, sheet=Grid(headings, rows))


def _any_item(data: Baskets, _: Values) -> Values:
    return {"options": (None, *data.items)}


FILTERS = (
    Flag("hide_redundant", False, main=True),
    Choice("with_item", None, from_data=True, adapt=_any_item, main=True, per_data=True),
)
RULES = View("rules", _rules, wide=True)
ITEMSETS = View("itemsets", _itemsets, wide=True)
