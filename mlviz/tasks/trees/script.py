"""The script that reproduces a screen of the trees page."""

from mlviz.base.script import Script
from mlviz.data.preprocessing import fill_gaps
from mlviz.data.sources import Source
from mlviz.tasks.shared import tables, training
from mlviz.tasks.trees.record import TreeAlgorithm
from mlviz.views.context import TableInput


def script(script: Script, fit_input: TableInput, algorithm: TreeAlgorithm, source: Source) -> None:
    training.write_split(script, fit_input, source)
    if fit_input.data.has_gaps:
        for part in (["X_valid"] if len(fit_input.data.validation) else []) + ["X_train"]:
            script.add(
                f"{part} = {script.use(fill_gaps)}({part}, X_train, {fit_input.data.is_number})"
            )
    training.write_fit(script, fit_input, algorithm)
    tables.write_results(
        script,
        fit_input,
        algorithm,
        root="model.root.split and features[model.root.split.column]",
        root_score="model.root_score",
        n_leaves="len(model.leaves)",
        **training.score_expressions(fit_input, "accuracy"),
    )
