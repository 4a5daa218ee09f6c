"""Pairs off the clusters of two runs."""

import numpy as np

from mlviz.base.arrays import Array


def same_cluster(before: Array, after: Array) -> Array:
    """Whether each row stayed, once the two runs' clusters are paired off as best they can be."""
    from scipy.optimize import linear_sum_assignment

    overlap = np.zeros((before.max() + 2, after.max() + 2))  # noise, at -1, takes the last place
    np.add.at(overlap, (before, after), 1)
    partner = np.full(len(overlap), -2)
    partner[-1] = -1
    rows, columns = linear_sum_assignment(-overlap[:-1, :-1])
    partner[rows] = columns
    return np.asarray(partner[before] == after)
