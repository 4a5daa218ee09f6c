"""The script that reproduces a screen of the classification page."""

from mlviz.base.script import Script
from mlviz.data.sources import Source
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.shared import tables, training
from mlviz.views.context import TableInput


def script(
    script: Script, fit_input: TableInput, algorithm: ClassificationAlgorithm, source: Source
) -> None:
    training.write_split(script, fit_input, source)
    training.write_fit(script, fit_input, algorithm)
    script.add("")
    if fit_input.data.plane.exact:
        display = script.use("sklearn.inspection.DecisionBoundaryDisplay")
        script.add(
            f"{display}.from_estimator(",
            "    model, X[~np.isnan(X).any(axis=1)], response_method='predict', alpha=0.3"
            if fit_input.data.has_gaps
            else "    model, X, response_method='predict', alpha=0.3",
            ")",
            "plt.scatter(*X.T, c=y, edgecolors='white')",
        )
    else:
        seen = f"model[:{len(fit_input.data.steps)}].transform(X)" if fit_input.data.steps else "X"
        tables.write_plane(script, fit_input.data, seen)
        script.add("plt.scatter(*points.T, c=model.predict(X), cmap='tab10')")
    tables.write_results(
        script, fit_input, algorithm, **training.score_expressions(fit_input, "accuracy")
    )
