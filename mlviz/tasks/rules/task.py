"""The association rules page."""

import numpy as np

from mlviz.base.params import Values
from mlviz.data.builtin import shops
from mlviz.data.sources import Baskets
from mlviz.tasks.rules import script, thresholds
from mlviz.tasks.rules.mining import Mined, MinedContext, Miner, mine
from mlviz.tasks.rules.views import closeup, listings, maps, scatter
from mlviz.tasks.task import Task
from mlviz.text.words import Message
from mlviz.views.explanation import leaders
from mlviz.views.numbers import decimal, percent
from mlviz.views.panel import Card


def metrics(context: MinedContext, algorithm: Miner) -> Values:
    return {
        "n_baskets": context.fit.baskets,
        "n_items": len(context.data.items),
        "n_itemsets": len(context.fit.counts),
        "n_rules": len(context.fit.rules),
    }


def notices(context: MinedContext, algorithm: Miner) -> list[Message]:
    fit, counts = context.fit, context.data.matrix.sum()
    if fit.rules:
        shown = len(listings.shown_rules(context))
        return (
            [Message("rules.filtered", shown=shown, total=len(fit.rules))]
            if shown < len(fit.rules)
            else []
        )
    if context.settings["max_len"] == 1:
        return [Message("rules.too_short")]
    if any(len(itemset) > 1 for itemset in fit.counts):
        return [Message("rules.none_confident")]
    share = percent(counts.max() / fit.baskets)
    return [Message("rules.none_frequent", item=context.name(counts.idxmax()), share=share)]


def cards(context: MinedContext, algorithm: Miner) -> list[Card]:
    fit, say = context.fit, context.say
    lifted = say("rules.lifted", count=int(np.sum(fit.lift > 1)))
    size = say("rules.size", baskets=fit.baskets, items=len(context.data.items))
    shown = [
        Card(say("rules.rules"), f"{len(fit.rules):,}", lifted),
        Card(say("rules.itemsets"), f"{len(fit.counts):,}", size),
    ]
    if fit.rules:
        note = listings.rule_text(context, 0)
        if others := len(leaders(fit.lift)) - 1:
            note = say("rules.tied", rule=note, count=others)
        shown.append(Card(say("rules.best_lift"), decimal(fit.lift[0], 2), note))
    return shown


TASK = Task[Baskets, Baskets, Mined, Miner](
    page="rules",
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
    tables=lambda context, algorithm: listings.summary_tables(context),
    notices=lambda context, algorithm: [*context.data.notices, *notices(context, algorithm)],
    stage=scatter.stage,
    cards=cards,
    views=lambda algorithm: (
        listings.RULES,
        closeup.ONE_RULE,
        listings.ITEMSETS,
        listings.ALL_MEASURES,
        *maps.VIEWS,
        closeup.WHAT_NEXT,
    ),
    views_first=True,
    script=script.script,
)
