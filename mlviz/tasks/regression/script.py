"""The script that reproduces a screen of the regression page."""

from mlviz.base.script import Script
from mlviz.data.sources import Source
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.tasks.regression.scores import SCORERS, defined, parts
from mlviz.tasks.shared import tables, training
from mlviz.tasks.shared.curve import has_curve
from mlviz.views.context import TableInput


def script(
    script: Script, fit_input: TableInput, algorithm: RegressionAlgorithm, source: Source
) -> None:
    training.write_split(script, fit_input, source)
    training.write_fit(script, fit_input, algorithm)
    script.add("")
    if has_curve(fit_input.data):
        script.add(
            "grid = np.linspace(np.nanmin(X), np.nanmax(X), 500)[:, None]",
            "plt.scatter(X, y)",
            "plt.plot(grid, model.predict(grid), color='tab:orange')",
        )
    else:
        script.add("plt.scatter(y, model.predict(X))")
    results = {}
    for (part, rows), short in zip(parts(fit_input).items(), ("train", "valid"), strict=True):
        for name, scorer in SCORERS.items():
            results[f"{part}_{name}"] = "None"
            if defined(name, fit_input.data.y[rows]):
                function = script.use(f"sklearn.metrics.{scorer}")
                results[f"{part}_{name}"] = f"{function}(y_{short}, model.predict(X_{short}))"
    tables.write_results(script, fit_input, algorithm, **results)
