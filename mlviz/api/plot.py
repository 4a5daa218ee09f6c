"""The picture of any fitted estimator, even one that has nothing but `predict`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.params import spell
from mlviz.data.labels import MOST_CLASSES
from mlviz.data.plane import Plane, category_plane, plane_of
from mlviz.figures import canvas
from mlviz.figures.canvas import Trace, Window, plain
from mlviz.figures.marks import dot_size, graded, group, line
from mlviz.figures.palette import HEIGHTS, MUTED, ORANGE
from mlviz.figures.regions import field, map_regions
from mlviz.text.words import Words
from mlviz.views.plane import banded

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_say = Words()


@dataclass(frozen=True, eq=False)
class _Scene:
    df: pd.DataFrame
    ask: Callable[[pd.DataFrame], Array] | None
    plane: Plane

    @property
    def window(self) -> Window:
        return banded(Window.around(self.plane.points, False), self.plane.levels)

    def at(self, places: Array) -> Array:
        """What the estimator says of places on a shaded plane."""
        assert self.ask
        columns = {}
        for name, along, levels in zip(self.df, places.T, self.plane.levels, strict=False):
            values = pd.factorize(self.df[name], sort=True)[1] if levels else None
            band = np.rint(along).clip(0, len(levels) - 1).astype(int) if levels else None
            columns[name] = along if values is None else values[band]
        return self.ask(pd.DataFrame(columns))

    def figure(self, traces: list[Trace]) -> canvas.Figure:
        titles = ("PC1", "PC2") if self.plane.pca else [*map(str, self.df), ""][:2]
        figure = self.window.figure(traces, *titles)
        figure["layout"]["yaxis"]["visible"] = not self.plane.spread_out
        return _with_names(figure, self.plane)


def _with_names(figure: canvas.Figure, plane: Plane) -> canvas.Figure:
    for letter, names in zip("xy", plane.levels, strict=False):
        if names:
            ticks = {"tickvals": list(range(len(names))), "ticktext": list(map(plain, names))}
            figure["layout"][f"{letter}axis"] |= ticks
    figure["layout"]["margin"] = {**figure["layout"]["margin"], "autoexpand": True}
    return figure


def _plane(df: pd.DataFrame) -> Plane:
    if df.shape[1] <= 2:
        return category_plane(df.to_numpy(object), [dtype.kind in "fiu" for dtype in df.dtypes])
    Z = pd.get_dummies(df).to_numpy(float)
    Z = (Z - Z.mean(axis=0)) / np.where(np.ptp(Z, axis=0), Z.std(axis=0), 1)
    return plane_of(Z, Z, all_numeric=False)


def _groups(scene: _Scene, predicted: Array, y: Array | None) -> canvas.Figure:
    """Regions under the true classes. Where there are none, the points show the answers."""
    shaded = bool(scene.ask and scene.plane.shaded)
    shown = y if shaded and y is not None else predicted
    names = list(pd.factorize(np.concatenate([shown, predicted]), sort=True)[1])

    def codes(labels: Array) -> Array:
        """A label that no row has may still own a region."""
        names.extend(label for label in pd.unique(labels) if label not in names)
        return np.asarray(pd.Index(names).get_indexer(labels))

    traces, points = [], scene.plane.points
    if shaded:
        regions = map_regions(
            lambda places: (codes(scene.at(places)), np.full(len(places), 0.6)),
            scene.window, points, codes(predicted),
        )  # fmt: skip
        traces = regions.traces()
    for k, name in enumerate(names):
        title = _say("clustering.noise") if y is None and name == -1 else spell(name)
        traces.append(group(points[shown == name], k, title, dot_size(len(points))))
    return scene.figure(traces)


def _numbers(scene: _Scene, predicted: Array, y: Array, target: str) -> canvas.Figure:
    plane, size = scene.plane, dot_size(len(y))
    if scene.df.shape[1] == 2:
        across, up, places = scene.window.grid(110, 80)
        low, high = float(y.min()), float(y.max())
        heights = field(
            scene.at(places).reshape(len(up), len(across)), low, high, HEIGHTS, scene.window
        )
        marks = graded(plane.points, y, target, size, cmin=low, cmax=high)
        marks["marker"]["line"] = {"color": "white", "width": 1}
        return scene.figure([heights, marks])
    if scene.df.shape[1] == 1:
        points = np.column_stack([plane.points[:, 0], y])
        window = banded(Window.around(points, False), plane.levels)
        x = np.linspace(*window.x, 700)
        traces = [
            group(points, 0, target, size),
            line(x, scene.at(x[:, None]), _say("regression.model"), ORANGE, 3),
        ]
        return _with_names(window.figure(traces, str(scene.df.columns[0]), target), plane)
    window = Window.around(points := np.column_stack([y, predicted]), True)
    traces = [
        line(window.x, window.x, _say("regression.perfect"), MUTED, 1.4, "dash"),
        group(points, 0, target, size),
    ]
    return window.figure(
        traces, *(_say(f"regression.{key}", name=target) for key in ("actual", "predicted"))
    )


def _predicts_numbers(estimator: Any, predicted: Array, y: Array) -> bool:
    """Scikit-learn's estimators say so. Any other shows it by its answers."""
    from sklearn.base import BaseEstimator, is_classifier, is_regressor

    if isinstance(estimator, BaseEstimator) and (
        is_regressor(estimator) or is_classifier(estimator)
    ):
        return bool(is_regressor(estimator))
    if y.dtype.kind not in "fiu" or predicted.dtype.kind not in "fiu":
        return False
    return bool(len(np.unique(y)) > MOST_CLASSES or (predicted % 1).any() or (y % 1).any())


def plot(estimator: Any, X: ArrayLike, y: ArrayLike | None = None) -> "Figure":
    """A Plotly figure of a fitted estimator on these rows, less any that have a gap.

    A classifier or clusterer of one or two columns gets its regions, and a regressor its curve or
    surface. With more columns, the rows show their answers on the PCA plane, or against the truth.
    """
    from plotly.graph_objects import Figure

    # Scikit-learn's estimators refuse a flat array, and warn of one that has lost its names.
    named = isinstance(X, pd.DataFrame) or (
        isinstance(X, pd.Series) and hasattr(estimator, "feature_names_in_")
    )
    flat = np.ndim(X) == 1 and not hasattr(estimator, "n_features_in_")
    df = pd.DataFrame(X).infer_objects()
    df = df if named else df.rename(columns=lambda i: f"x{i + 1}" if isinstance(i, int) else i)
    truth = None if y is None else np.ravel(y)
    if truth is not None and len(truth) != len(df):
        raise InputError("plot.shape", rows=len(df), labels=len(truth))
    whole = df.notna().all(axis=1).to_numpy() & (True if truth is None else pd.notna(truth))
    if not whole.any():
        raise InputError("plot.empty")

    def ask(rows: pd.DataFrame) -> Array:
        """In the form in which X was given."""
        answers = np.ravel(
            estimator.predict(rows if named else rows.to_numpy()[:, 0] if flat else rows.to_numpy())
        )
        if len(answers) != len(rows):
            raise InputError("plot.answers", found=len(answers), rows=len(rows))
        return answers

    predicts = hasattr(estimator, "predict")
    if not predicts and len(getattr(estimator, "labels_", ())) != len(df):
        raise InputError("plot.no_predict", name=type(estimator).__name__)
    scene = _Scene(df[whole], ask if predicts else None, _plane(df[whole]))
    predicted = ask(scene.df) if predicts else estimator.labels_[whole]
    if truth is not None and predicts and _predicts_numbers(estimator, predicted, truth[whole]):
        target = str(getattr(y, "name", None) or "y")
        return Figure(_numbers(scene, predicted, truth[whole].astype(float), target))
    return Figure(_groups(scene, predicted, None if truth is None else truth[whole]))
