"""What the regularisation path needs to know of logistic regression."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.tasks.classification.weights import row_weights
from mlviz.tasks.shared.trained import TrainedContext

_CELLS_AT_ONCE, _STEPS = 500_000, 12


def _at_best_bias(sums: Array, y: Array, shares: Array) -> Array:
    """`sums` is (pairs, rows). The best bias makes the mean probability the share of class 1."""
    from scipy.special import expit

    low, high = -sums.max(axis=1) - 20, -sums.min(axis=1) + 20
    bias = -sums @ shares
    for _ in range(_STEPS):  # Newton's method, halving wherever it would leave the bracket
        chances = expit(sums + bias[:, None])
        excess = (chances - y) @ shares
        low, high = np.where(excess < 0, bias, low), np.where(excess < 0, high, bias)
        step = bias - excess / ((chances * (1 - chances)) @ shares).clip(1e-12)
        bias = np.where((low <= step) & (step <= high), step, (low + high) / 2)
        if np.abs(excess).max() < 1e-4:
            break
    return np.asarray(np.logaddexp(0, (1 - 2 * y) * (sums + bias[:, None])) @ shares)


def log_losses(context: TrainedContext, terms: Array, pairs: Array) -> Array:
    weights, parts = row_weights(context), 1 + len(pairs) * len(terms) // _CELLS_AT_ONCE
    each = (some @ terms.T for some in np.array_split(pairs, parts))
    return np.concatenate(
        [_at_best_bias(sums, context.data.y_train, weights / weights.sum()) for sums in each]
    )
