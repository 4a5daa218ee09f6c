"""The association rules page."""

from typing import Any

import numpy as np

from mlviz.algorithms.record import Algorithm
from mlviz.data import shops
from mlviz.tasks.record import Task
from mlviz.tasks.rules import closeup, export, listings, maps, scatter, thresholds
from mlviz.tasks.rules.mining import MinedScene, mine
from mlviz.text import Message
from mlviz.views import Card
from mlviz.views.explanation import leaders
from mlviz.views.numbers import decimal, percent


def metrics(scene: MinedScene, algorithm: Algorithm) -> dict[str, Any]:
    return {
        "n_baskets": scene.fit.baskets,
        "n_items": len(scene.data.items),
        "n_itemsets": len(scene.fit.counts),
        "n_rules": len(scene.fit.rules),
    }


def notices(scene: MinedScene, algorithm: Algorithm) -> list[Message]:
    fit, counts = scene.fit, scene.data.matrix.sum()
    if fit.rules:
        shown = len(listings.shown_rules(scene))
        return [Message("rules.filtered", shown=shown, total=len(fit.rules))] * (
            shown < len(fit.rules)
        )
    if scene.settings["max_len"] == 1:
        return [Message("rules.too_short")]
    if any(len(itemset) > 1 for itemset in fit.counts):
        return [Message("rules.none_confident")]
    share = percent(counts.max() / fit.baskets)
    return [Message("rules.none_frequent", item=scene.name(counts.idxmax()), share=share)]


def cards(scene: MinedScene, algorithm: Algorithm) -> list[Card]:
    fit, say = scene.fit, scene.say
    lifted = say("rules.lifted", count=int(np.sum(fit.lift > 1)))
    size = say("rules.size", baskets=fit.baskets, items=len(scene.data.items))
    shown = [
        Card(say("rules.rules"), f"{len(fit.rules):,}", lifted),
        Card(say("rules.itemsets"), f"{len(fit.counts):,}", size),
    ]
    if fit.rules:
        note = listings.rule_text(scene, 0)
        if others := len(leaders(fit.lift)) - 1:
            note = say("rules.tied", rule=note, count=others)
        shown.append(Card(say("rules.best_lift"), decimal(fit.lift[0], 2), note))
    return shown


TASK = Task(
    page="rules",
    default_algorithm="apriori",
    sources=(shops.SUPERMARKET, shops.FIVE_BASKETS),
    prepare=lambda baskets, settings, most_rows: baskets,
    reads="baskets",
    params=thresholds.THRESHOLDS,
    view_params=listings.FILTERS,
    fit=mine,
    describe=lambda data: {
        "rows": len(data.matrix),
        "columns": list(data.items),
        "rows_used": len(data.matrix),
        "features": list(data.items),
        "target": None,
    },
    metrics=metrics,
    swept=("n_rules", "n_itemsets"),
    tables=lambda scene, algorithm: listings.summary_tables(scene),
    notices=lambda scene, algorithm: [*scene.data.notices, *notices(scene, algorithm)],
    stage=scatter.stage,
    cards=cards,
    tabs=lambda algorithm: {
        "rules": (listings.RULES,),
        "one_rule": (closeup.ONE_RULE,),
        "map": maps.VIEWS,
        "next": (closeup.WHAT_NEXT,),
        "itemsets": (listings.ITEMSETS,),
    },
    script=export.script,
)
