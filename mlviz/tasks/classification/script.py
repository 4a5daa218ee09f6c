"""The script that reproduces a screen of the classification page."""

from mlviz.base.script import Script
from mlviz.data.sources import Source
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.shared import table_script
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised import script as supervised_script


def _write_boundary(script: Script, context: TrainedContext) -> None:
    display = script.use("sklearn.inspection.DecisionBoundaryDisplay")
    rows = "X[~np.isnan(X).any(axis=1)]" if context.data.has_gaps else "X"
    how = "response_method='predict', alpha=0.3"
    if threshold := context.fit.threshold:
        # The display draws the second class's score.
        level = (
            threshold.level if threshold.positive else context.fit.probabilities - threshold.level
        )
        how = f"plot_method='contour', levels=[{level:g}]"
    script.add(
        f"{display}.from_estimator(",
        f"    model, {rows}, {how}",
        ")",
        "plt.scatter(*X.T, c=y, edgecolors='white')",
    )


def script(
    script: Script, context: TrainedContext, algorithm: ClassificationAlgorithm, source: Source
) -> None:
    data = context.data
    supervised_script.write_split(script, context, source)
    supervised_script.write_fit(script, context, algorithm)
    script.add("")
    if data.plane.exact:
        _write_boundary(script, context)
    else:
        seen = f"model[:{len(data.steps)}].transform(X)" if data.steps else "X"
        table_script.write_plane(script, data, seen)
        script.add(
            f"plt.scatter(*points.T, c={supervised_script.predictions(context, 'X')}, cmap='tab10')"
        )
    supervised_script.write_scores(script, context)
    table_script.write_results(script, context, algorithm)
