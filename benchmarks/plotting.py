"""`mlviz.plot` beside two other ways to draw a boundary: python -m benchmarks.plotting

Each makes a figure and does not render it. Sharpness is the mean distance of the drawn line from
that of a grid with 1,500 steps a side, in pixels of a figure 500 wide.
"""

import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from mlxtend.plotting import plot_decision_regions
from scipy.spatial import KDTree
from sklearn.datasets import make_moons
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import mlviz
from mlviz.base.arrays import Array
from mlviz.base.threads import use_one_thread
from mlviz.figures.canvas import Window
from mlviz.figures.regions import contour

_PIXELS, _FINEST = 500, 1500
_GRIDS = (100, 150, 200, 300, 400, 500, 700)


def _ms(draw: Callable[[], object]) -> float:
    times = []
    for _ in range(4):
        start = time.perf_counter()
        draw()
        times.append(1000 * (time.perf_counter() - start))
        plt.close("all")
    return median(times[1:])


def _grid_line(model: Any, window: Window, steps: int) -> Array:
    x, y, places = window.grid(steps, steps)
    return contour(model.predict(places).reshape(steps, steps), 0.5, x, y)


def _blur(line: Array, truth: Array, window: Window) -> float:
    drawn, true = (
        each[~np.isnan(each[:, 0])] / np.ptp([window.x, window.y], axis=1) for each in (line, truth)
    )
    return float(_PIXELS * KDTree(true).query(drawn)[0].mean())


def _display(model: Any, X: Array, y: Array, steps: int) -> None:
    DecisionBoundaryDisplay.from_estimator(
        model, X, response_method="predict", grid_resolution=steps, eps=0.3
    )
    plt.scatter(X[:, 0], X[:, 1], c=y)


def main() -> None:
    use_one_thread()
    plt.switch_backend("agg")
    for rows in (300, 3000):
        X, y = make_moons(rows, noise=0.3, random_state=7)
        window = Window.around(X, same_units=False)
        for model in (
            LogisticRegression(),
            KNeighborsClassifier(),
            SVC(),
            RandomForestClassifier(random_state=0),
        ):
            truth = _grid_line(model.fit(X, y), window, _FINEST)
            line = mlviz.plot(model, X, y).data[1]
            blur = _blur(np.column_stack([line.x, line.y]), truth, window)
            sharp = (
                n for n in _GRIDS if _blur(_grid_line(model, window, n), truth, window) <= blur
            )
            steps, ours = next(sharp, _GRIDS[-1]), _ms(partial(mlviz.plot, model, X, y))
            as_sharp, usual = (_ms(partial(_display, model, X, y, n)) for n in (steps, _GRIDS[0]))
            theirs = _ms(partial(plot_decision_regions, X, y, model))
            print(
                f"{type(model).__name__}, {rows} rows: {ours:.0f} ms, off by {blur:.2f} px;",
                f"scikit-learn ×{as_sharp / ours:.1f} with {steps} steps,",
                f"×{usual / ours:.1f} with its usual 100; mlxtend ×{theirs / ours:.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
