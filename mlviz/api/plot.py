"""The picture of any fitted estimator, even one that has nothing but `predict`."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlviz.base.arrays import Array, last_step
from mlviz.base.errors import InputError
from mlviz.base.params import spell
from mlviz.data.labels import MOST_CLASSES
from mlviz.data.plane import Plane, category_plane, plane_of, spread_out
from mlviz.figures import canvas
from mlviz.figures.canvas import Trace, Window, plain
from mlviz.figures.marks import dot_size, graded, group, line, wrong_rings
from mlviz.figures.palette import HEIGHTS, MUTED, ORANGE
from mlviz.figures.regions import field, map_regions
from mlviz.text.words import Words
from mlviz.views.plane import banded

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_say = Words()
_MOST_CODES = 100
_RESPONSES = ("predict_proba", "decision_function", "predict")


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


def _plane(df: pd.DataFrame, is_number: list[bool]) -> Plane:
    if df.shape[1] <= 2:
        return category_plane(df.astype(object).to_numpy(), is_number)
    Z = pd.get_dummies(df).to_numpy(float)
    Z = (Z - Z.mean(axis=0)) / np.where(np.ptp(Z, axis=0), Z.std(axis=0), 1)
    return plane_of(Z, Z, all_numeric=False)


def _holds_codes(df: pd.DataFrame, name: str, respond: Callable[[pd.DataFrame], Array]) -> bool:
    """Whether the estimator takes a column's numbers as names, and knows nothing between them."""
    if df[name].nunique() > _MOST_CODES:
        return False
    step = 1e-6 * (np.ptp(df[name]) or 1)
    try:
        with warnings.catch_warnings(action="ignore"):
            unseen = (df[name] + step, df[name].max() + step)
            nudged, same = (respond(_with(df, name, values)) for values in unseen)
    except (ValueError, KeyError, IndexError, TypeError):  # an encoder refuses what it never saw
        return True
    # Or it takes all that it never saw for one and the same.
    return np.array_equal(nudged, same) and not np.array_equal(nudged, respond(df))


def _with(df: pd.DataFrame, name: str, values: object) -> pd.DataFrame:
    changed = df.copy()
    changed[name] = values
    return changed


def _classes(points: Array, labels: Array, names: list[object], noise: bool) -> list[Trace]:
    return [
        group(
            points[labels == name],
            k,
            _say("clustering.noise") if noise and name == -1 else spell(name),
            dot_size(len(points)),
        )
        for k, name in enumerate(names)
    ]


def _groups(scene: _Scene, predicted: Array, y: Array | None, judged: bool) -> canvas.Figure:
    """Colour is the true class if a classifier is `judged`, and otherwise may be its answer."""
    shaded, points = bool(scene.ask and scene.plane.shaded), scene.plane.points
    shown = y if y is not None and (judged or shaded) else predicted
    names = list(pd.factorize(np.concatenate([shown, predicted]), sort=True)[1])

    def codes(labels: Array) -> Array:
        """A label that no row has may still own a region."""
        names.extend(label for label in pd.unique(labels) if label not in names)
        return np.asarray(pd.Index(names).get_indexer(labels))

    traces = []
    if shaded:
        regions = map_regions(
            lambda places: (codes(scene.at(places)), np.full(len(places), 0.6)),
            scene.window, points, codes(predicted),
        )  # fmt: skip
        traces = regions.traces()
    traces += _classes(points, shown, names, noise=shown is predicted)
    if judged and not shaded:
        wrong = points[predicted != shown]
        traces.append(wrong_rings(wrong, _say("classification.wrong"), len(points)))
    return scene.figure(traces)


def _projection(coordinates: Array, y: Array | None, target: str) -> canvas.Figure:
    """A transformer's first two columns."""
    points = spread_out(coordinates) if coordinates.shape[1] == 1 else coordinates[:, :2]
    if y is None:
        traces = [group(points, 0, "", dot_size(len(points)), showlegend=False)]
    elif y.dtype.kind in "fiu" and len(np.unique(y)) > MOST_CLASSES:
        traces = [graded(points, y, target, dot_size(len(points)))]
    else:
        traces = _classes(points, y, list(pd.factorize(y, sort=True)[1]), noise=False)
    titles = (_say("reduction.axis", number=number) for number in (1, 2))
    figure = Window.around(points, False).figure(traces, *titles)
    figure["layout"]["yaxis"]["visible"] = coordinates.shape[1] > 1
    return figure


def _numbers(scene: _Scene, predicted: Array, y: Array | None, target: str) -> canvas.Figure:
    """Without a truth, the points show the answers."""
    plane, size = scene.plane, dot_size(len(predicted))
    if y is None:
        y, target = predicted, _say("rows.predicted")
        if scene.df.shape[1] > 2:
            return scene.figure([graded(plane.points, y, target, size)])
    y = y.astype(float)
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


def _of_its_own_rows(estimator: Any, attribute: str, rows: int) -> Array | None:
    """What it found in fitting, which says nothing of any other rows."""
    found = getattr(last_step(estimator), attribute, None)
    if found is not None and len(found) != rows:
        raise InputError("plot.other_rows", fitted=len(found), rows=rows)
    return None if found is None else np.asarray(found)


def plot(estimator: Any, X: ArrayLike, y: ArrayLike | None = None) -> "Figure":
    """A Plotly figure of a fitted estimator on these rows, less any that have a gap.

    A classifier or clusterer of one or two columns gets its regions, and a regressor its curve or
    surface. With more columns, the rows stand on the PCA plane with mistakes ringed, or against
    the truth. A transformer gets its first two columns.
    """
    from plotly.graph_objects import Figure
    from sklearn.exceptions import NotFittedError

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

    truth, target = None if truth is None else truth[whole], str(getattr(y, "name", None) or "y")

    def call(method: str, rows: pd.DataFrame) -> Array:
        """In the form in which X was given."""
        given = rows if named else rows.to_numpy()[:, 0] if flat else rows.to_numpy()
        try:
            found = getattr(estimator, method)(given)
        except NotFittedError:
            raise InputError("plot.not_fitted", name=type(estimator).__name__) from None
        return np.asarray(found.toarray() if hasattr(found, "toarray") else found)

    def ask(rows: pd.DataFrame) -> Array:
        if len(answers := np.ravel(call("predict", rows))) != len(rows):
            raise InputError("plot.answers", found=len(answers), rows=len(rows))
        return answers

    rows, is_number = df[whole], [dtype.kind in "fiu" for dtype in df.dtypes]
    if not hasattr(estimator, "predict"):
        if (labels := _of_its_own_rows(estimator, "labels_", len(df))) is not None:
            scene = _Scene(rows, None, _plane(rows, is_number))
            return Figure(_groups(scene, labels[whole], truth, judged=False))
        if hasattr(estimator, "transform"):
            return Figure(_projection(call("transform", rows), truth, target))
        if (embedding := _of_its_own_rows(estimator, "embedding_", len(df))) is not None:
            return Figure(_projection(embedding[whole], truth, target))
        key = "plot.not_fitted" if hasattr(estimator, "fit") else "plot.no_predict"
        raise InputError(key, name=type(estimator).__name__)
    predicted = ask(rows)
    if df.shape[1] <= 2:
        finest = next(method for method in _RESPONSES if hasattr(estimator, method))
        is_number = [
            number and not _holds_codes(rows, name, partial(call, finest))
            for name, number in zip(df, is_number, strict=True)
        ]
    scene = _Scene(rows, ask, _plane(rows, is_number))
    if _predicts_numbers(estimator, predicted, predicted if truth is None else truth):
        return Figure(_numbers(scene, predicted, truth, target))
    clusters = hasattr(estimator, "fit_predict")
    return Figure(_groups(scene, predicted, truth, judged=truth is not None and not clusters))
