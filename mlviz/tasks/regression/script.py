"""The script that reproduces a screen of the regression page."""

from mlviz.base.script import Script
from mlviz.data.sources import Source
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.tasks.shared import table_script
from mlviz.tasks.shared.curve import has_curve
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised import script as supervised_script


def script(
    script: Script, context: TrainedContext, algorithm: RegressionAlgorithm, source: Source
) -> None:
    supervised_script.write_split(script, context, source)
    supervised_script.write_fit(script, context, algorithm)
    script.add("")
    if has_curve(context.data):
        script.add(
            "grid = np.linspace(np.nanmin(X), np.nanmax(X), 500)[:, None]",
            "plt.scatter(X, y)",
            "plt.plot(grid, model.predict(grid), color='tab:orange')",
        )
    else:
        script.add("plt.scatter(y, model.predict(X))")
    supervised_script.write_scores(script, context)
    table_script.write_results(script, context, algorithm)
