"""Where the rows of a data set are drawn."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array, Model

_JITTER = 0.32


@dataclass(frozen=True, eq=False)
class Plane:
    points: Array
    """(rows, 2)"""
    pca: Model | None = None
    """Set when the plane is a projection."""
    spread_out: bool = False
    """One column: the heights mean nothing, and only keep the points apart."""
    levels: tuple[tuple[str, ...], ...] = ()
    """Set when an axis is a category: for each feature, the names that stand at 0, 1, 2..."""

    onto: Array | None = None
    """Set when the axes are two of more features: (2, columns), from their values to a place."""

    @property
    def exact(self) -> bool:
        """The axes are the model's two number columns."""
        return self.pca is None and not self.spread_out and not self.levels

    @property
    def shaded(self) -> bool:
        """The axes are the model's whole input, so what it says of any place can be drawn."""
        return self.exact or (bool(self.levels) and self.onto is None)

    def place(self, Z: Array, values: Array) -> Array:
        if self.onto is not None:
            return np.asarray(values @ self.onto.T)
        if self.pca is not None:
            return np.asarray(self.pca.transform(Z))
        return np.column_stack([values, np.zeros(len(Z))]) if self.spread_out else values


def spread_out(values: Array) -> Array:
    return np.column_stack([values, np.random.default_rng(0).uniform(-1, 1, len(values))])


def category_plane(X: Array, is_number: list[bool]) -> Plane:
    """One or two columns without gaps. A category's rows are scattered across its band."""
    rng, axes, levels = np.random.default_rng(1), [], []
    for column, number in zip(X.T, is_number, strict=True):
        codes, names = (column, ()) if number else pd.factorize(column, sort=True)
        axes.append(
            codes.astype(float) + np.where(number, 0, rng.uniform(-_JITTER, _JITTER, len(X)))
        )
        levels.append(tuple(map(str, names)))
    points = spread_out(axes[0]) if len(axes) == 1 else np.column_stack(axes)
    return Plane(points, spread_out=len(axes) == 1, levels=tuple(levels))


def plane_of(Z: Array, values: Array, all_numeric: bool) -> Plane:
    """Z is what the model sees; `values` is the same in the data's own units."""
    if Z.shape[1] == 1:
        return Plane(spread_out(values), spread_out=True)
    if Z.shape[1] == 2 and all_numeric:
        return Plane(values)
    from sklearn.decomposition import PCA

    pca = PCA(2, random_state=0).fit(Z)
    return Plane(pca.transform(Z), pca)
