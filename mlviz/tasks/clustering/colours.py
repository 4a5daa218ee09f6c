"""Colours that stay with their clusters while a slider moves.

A library numbers clusters arbitrarily. So the data is cut once into ten territories, one for each
colour, and a cluster takes the first colour among the territories that it dominates.
"""

from itertools import count

import numpy as np

from mlviz.base.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.figures.palette import COLOURS
from mlviz.tasks.clustering.record import NOISE


def _territories(Z: Array) -> Array:
    from sklearn.cluster import KMeans

    model = KMeans(min(len(COLOURS), len(Z)), n_init=1, random_state=0).fit(Z)
    # Farthest first, so that two clusters get the first two colours, three the first three...
    centres = model.cluster_centers_
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2)
    order = [int(centres[:, 0].argmin())]
    while len(order) < len(centres):
        left = [i for i in range(len(centres)) if i not in order]
        order.append(left[gaps[np.ix_(left, order)].min(axis=1).argmax()])
    return np.asarray(np.argsort(order)[model.labels_])


def stable_colours(data: Dataset, labels: Array) -> dict[int, int]:
    """Label -> place in the palette, in palette order."""
    territories = data.derive("territories", lambda: _territories(data.Z))
    clustered = labels != NOISE
    colours: dict[int, int] = {}
    for territory in range(len(COLOURS)):
        if (inside := labels[clustered & (territories == territory)]).size:
            colours.setdefault(int(np.bincount(inside).argmax()), territory)
    taken = set(colours.values())
    free = (colour for colour in count() if colour not in taken)
    for label in dict.fromkeys(labels[clustered].tolist()):
        if label not in colours:
            colours[label] = next(free)
    return dict(sorted(colours.items(), key=lambda pair: pair[1]))
