"""Itemsets and rules as tables."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Choice, Flag, Int, Values
from mlviz.data.sources import Baskets
from mlviz.tasks.rules.mining import Itemset, MinedContext
from mlviz.tasks.task import SummaryTables
from mlviz.views.numbers import decimal, percent
from mlviz.views.panel import Cell, Grid, Panel, View
from mlviz.views.sorting import page_of, sorted_positions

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


def rule_on_show(context: MinedContext) -> int | None:
    """The chosen rule if the filters leave it, or else the first that they leave."""
    chosen, shown = chosen_rule(context), shown_rules(context).tolist()
    return chosen if chosen in shown else next(iter(shown), None)


def _sheet(context: MinedContext) -> Grid:
    fit = context.fit
    numbers = np.column_stack([getattr(fit, name) for name in MEASURES]).tolist()
    rows: list[list[Cell]] = [
        [*(spelled(context, side) for side in fit.rules[i]), int(fit.both[i]), *numbers[i]]
        for i in shown_rules(context)
    ]
    names = ("antecedent", "consequent", "count", *MEASURES)
    return Grid([context.say(f"rules.{name}") for name in names], rows)


def _rules(context: MinedContext) -> Panel:
    fit, say, view, shown = context.fit, context.say, context.view, shown_rules(context)
    if not len(shown):
        return Panel(caption=say("rules.nothing_shown"))
    support, confidence, lift = fit.support, fit.confidence, fit.lift
    texts, sort = [rule_text(context, i) for i in shown], view["sort"] or "-3"
    order = sorted_positions(
        [texts, *(c[shown].tolist() for c in (support, confidence, lift))], sort
    )
    places, page, pages = page_of(order, view["table_page"], 4)
    listed, chosen = shown[list(places)].tolist(), rule_on_show(context)
    table = Grid(
        [say(f"rules.{name}") for name in ("if_then", "support", "confidence", "lift")],
        [
            [
                texts[at],
                percent(support[i], 1 + (support[i] < 0.01)),
                percent(confidence[i]),
                decimal(lift[i], 2),
            ]
            for at, i in zip(places, listed, strict=True)
        ],
        picks=[rule_code(context, i) for i in listed],
        chosen=listed.index(chosen) if chosen in listed else None,
        bars={
            2: confidence[listed].round(3).tolist(),
            3: (lift[listed] / lift.max()).round(3).tolist(),
        },
        sort=sort,
    )
    return Panel(
        caption=say("rules.table_caption", shown=len(shown), total=len(fit.rules)),
        table=table,
        sheet=_sheet(context),
        shows_sheet=False,
        controls=[Int("table_page", page, 1, pages)] if pages > 1 else [],
        click_key="rule",
    )


def _measures(context: MinedContext) -> Panel:
    sheet = _sheet(context)
    counts = {"shown": len(sheet.rows), "total": len(context.fit.rules)}
    return Panel(caption=context.say("rules.table_caption", **counts), sheet=sheet)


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
RULES = View("rules", _rules, group="scores")
ALL_MEASURES = View("measures", _measures, group="scores")
ITEMSETS = View("itemsets", _itemsets, group="scores")
