"""Where the rows of a data set are drawn."""

from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Array, Model


@dataclass(frozen=True, eq=False)
class Plane:
    points: Array
    """(rows, 2)"""
    pca: Model | None = None
    """Set when the plane is a projection."""
    spread_out: bool = False
    """One column: the heights mean nothing, and only keep the points apart."""

    @property
    def exact(self) -> bool:
        """The axes are the model's whole input, so what it says of any place can be drawn."""
        return self.pca is None and not self.spread_out

    def place(self, Z: Array, values: Array) -> Array:
        if self.pca is not None:
            return np.asarray(self.pca.transform(Z))
        return np.column_stack([values, np.zeros(len(Z))]) if self.spread_out else values


def spread_out(values: Array) -> Array:
    return np.column_stack([values, np.random.default_rng(0).uniform(-1, 1, len(values))])


def plane_of(Z: Array, values: Array, all_numeric: bool) -> Plane:
    """Z is what the model sees; `values` is the same in the data's own units."""
    if Z.shape[1] == 1:
        return Plane(spread_out(values), spread_out=True)
    if Z.shape[1] == 2 and all_numeric:
        return Plane(values)
    from sklearn.decomposition import PCA

    pca = PCA(2, random_state=0).fit(Z)
    return Plane(pca.transform(Z), pca)
