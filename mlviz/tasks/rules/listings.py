"""Itemsets and rules as tables."""

from typing import Any

import numpy as np

from mlviz.arrays import Array
from mlviz.data.sources import Baskets
from mlviz.params import Choice, Flag, Values
from mlviz.tasks.rules.mining import Itemset, MinedScene
from mlviz.views import Grid, Panel, View

MEASURES = ("support", "confidence", "lift", "base_rate", "leverage", "conviction")


def items(scene: MinedScene, itemset: Itemset) -> list[str]:
    return [scene.data.items[i] for i in itemset]


def spelled(scene: MinedScene, itemset: Itemset) -> str:
    return " + ".join(map(scene.name, items(scene, itemset)))


def rule_text(scene: MinedScene, rule: int) -> str:
    antecedent, consequent = scene.fit.rules[rule]
    return f"{spelled(scene, antecedent)} → {spelled(scene, consequent)}"


def _holds_wanted(scene: MinedScene, itemset: Itemset) -> bool:
    return scene.view["with_item"] is None or scene.view["with_item"] in items(scene, itemset)


def shown_rules(scene: MinedScene) -> Array:
    wanted = np.array([_holds_wanted(scene, a + b) for a, b in scene.fit.rules], bool)
    return np.flatnonzero(wanted & ~scene.fit.redundant if scene.view["hide_redundant"] else wanted)


def rule_code(scene: MinedScene, rule: int) -> str:
    """A rule in a link, by item positions: unlike its rank, they outlast a change of threshold."""
    return "-".join(".".join(map(str, side)) for side in scene.fit.rules[rule])


def chosen_rule(scene: MinedScene) -> int | None:
    if not scene.view["rule"]:
        return None
    codes = (rule_code(scene, i) for i in range(len(scene.fit.rules)))
    return next((i for i, code in enumerate(codes) if code == scene.view["rule"]), None)


def summary_tables(scene: MinedScene) -> dict[str, list[dict[str, Any]]]:
    fit = scene.fit
    measures = {name: getattr(fit, name).tolist() for name in MEASURES}
    return {
        "itemsets": [
            {"items": items(scene, itemset), "count": count, "support": count / fit.baskets}
            for itemset, count in fit.counts.items()
        ],
        "rules": [
            {
                "antecedent": items(scene, antecedent),
                "consequent": items(scene, consequent),
                "count": int(fit.both[i]),
                **{name: values[i] for name, values in measures.items()},
            }
            for i, (antecedent, consequent) in enumerate(fit.rules)
        ],
    }


def _rules(scene: MinedScene) -> Panel:
    fit, say = scene.fit, scene.say
    numbers = np.column_stack([getattr(fit, name) for name in MEASURES]).tolist()
    rows = [
        [*(spelled(scene, side) for side in fit.rules[i]), int(fit.both[i]), *numbers[i]]
        for i in shown_rules(scene)
    ]
    headings = [say(f"rules.{name}") for name in ("antecedent", "consequent", "count", *MEASURES)]
    caption = say("rules.table_caption", shown=len(rows), total=len(fit.rules))
    return Panel(caption=caption, sheet=Grid(headings, rows))


def _itemsets(scene: MinedScene) -> Panel:
    fit, say = scene.fit, scene.say
    rows = [
        [spelled(scene, itemset), len(itemset), count, count / fit.baskets]
        for itemset, count in fit.counts.items()
        if _holds_wanted(scene, itemset)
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
