"""What clusters are called: by their number, or as the visitor has named them."""

import numpy as np

from mlviz.base.params import Entry, Texts
from mlviz.tasks.clustering.record import NOISE, ClusterContext

NAMES = Texts("cluster_names", (), longest=100)
"""Each is `number=name`, or `number/size=name`, which holds only for a cluster of that size."""


def _start(context: ClusterContext, label: int) -> str:
    """With the size, a name does not pass to another cluster that takes over the number."""
    return f"{context.fit.number(label)}/{np.count_nonzero(context.fit.labels == label)}="


def given_name(context: ClusterContext, label: int) -> str:
    if not (entries := context.view[NAMES.key]) or label not in context.fit.colours:
        return ""
    starts = _start(context, label), f"{context.fit.number(label)}="
    found = (e.removeprefix(start) for start in starts for e in entries if e.startswith(start))
    return str(next(found, "")).strip()


def cluster_name(context: ClusterContext, label: int) -> str:
    if label not in context.fit.colours:
        return context.say("clustering.noise" if label == NOISE else "explain.empty_cluster")
    number = context.fit.number(label)
    return given_name(context, label) or context.say("clustering.cluster", number=number)


def name_field(context: ClusterContext, label: int) -> Entry:
    title = context.say("profile.name_it", number=context.fit.number(label))
    return Entry(NAMES.key, given_name(context, label), start=_start(context, label), label=title)
