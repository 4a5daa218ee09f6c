from mlxtend.frequent_patterns import fpgrowth


def _too_many_rules(resolved, settings):
    """An itemset of k items can be cut into at most 2^k - 2 rules."""
    found = fpgrowth(resolved.data.matrix, settings["min_support"], max_len=settings["max_len"])
    return sum(2 ** len(items) - 2 for items in found["itemsets"]) > 50_000


REASONS = {"rules.too_many": _too_many_rules}
