"""When a legal setting may be refused. Each condition is worked out apart from the refusal."""

import numpy as np
from mlxtend.frequent_patterns import fpgrowth

from mlviz.quiet import quiet
from mlviz.views import Job


def _distinct(data):
    return len(np.unique(data.Z, axis=0))


def _numbers(data):
    return [name in data.table.numeric for name in data.features]


def _library_fails(reading, settings):
    call = reading.algorithm.build(Job(reading.task.page, reading.data, settings, reading.store))
    try:
        with quiet():
            call.run().fit_transform(reading.data.Z)
    except ValueError:
        return True
    return False


def _too_many_rules(reading, settings):
    """An itemset of k items can be cut into at most 2^k - 2 rules."""
    found = fpgrowth(reading.data.matrix, settings["min_support"], max_len=settings["max_len"])
    return sum(2 ** len(items) - 2 for items in found["itemsets"]) > 50_000


REASONS = {
    "fit.nothing_similar": _library_fails,
    "fit.not_a_kernel": _library_fails,
    "rules.too_many": _too_many_rules,
    "knn.too_many": lambda r, s: s["n_neighbors"] > len(r.data.train),
    "clustering.too_many": lambda r, s: any(
        (s.get(key) or 0) > len(r.data) for key in ("n_clusters", "min_cluster_size", "min_samples")
    ),
    "tsne.too_perplexed": lambda r, s: s["perplexity"] >= len(r.data),
    "umap.too_many": lambda r, s: s["n_neighbors"] >= _distinct(r.data),
    "reduction.too_few": lambda r, s: _distinct(r.data) < s["n_components"] + 3,
    "pca.not_kept": lambda r, s: max(s["pc_x"], s["pc_y"]) > s["n_components"],
    "id3.only_numbers": lambda r, s: all(_numbers(r.data)),
    "kmeans.bad_starts": lambda r, s: len(s["starts"]) % 2 or _numbers(r.data) != [True, True],
    "data.select_numbers": lambda r, s: not r.loaded.numeric.issuperset(s["features"]),
    "ensemble.too_slow": lambda r, s: (
        s["n_estimators"] > r.controls["n_estimators"].param.window[1]
    ),
}


def is_justified(error, reading):
    holds = REASONS.get(error.message.key)
    return bool(holds and holds(reading, reading.experiment.settings))
