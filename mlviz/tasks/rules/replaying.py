"""What the replays of miners share, and how two searches are compared."""

from mlviz.tasks.rules.mining import Mined, MinedContext
from mlviz.textbook.apriori import Itemset
from mlviz.views.replay import Agreement, Check


def item_names(context: MinedContext, items: Itemset | list[int]) -> list[str]:
    return [context.name(context.data.items[item]) for item in items]


def _checks(context: MinedContext, library: Mined) -> list[Check]:
    return [Check("itemsets", len(context.fit.counts.items() ^ library.counts.items()), 0)]


AGREEMENT = Agreement("exact", _checks)
