"""What the replays of miners share, and how two searches are compared."""

from mlviz.tasks.rules.mining import Mined, MinedContext
from mlviz.textbook.apriori import Itemset
from mlviz.views.panel import Card
from mlviz.views.replay import Agreement, Check


def item_names(context: MinedContext, items: Itemset | list[int]) -> list[str]:
    return [context.name(context.data.items[item]) for item in items]


def found_so_far(context: MinedContext, count: int) -> list[Card]:
    return [Card(context.say("rules.itemsets"), f"{count:,}")]


def _checks(context: MinedContext, library: Mined) -> list[Check]:
    return [Check("itemsets", len(context.fit.counts.items() ^ library.counts.items()), 0)]


AGREEMENT = Agreement("exact", _checks)
