"""The script that reproduces a screen of the trees page."""

from mlviz.base.script import Script
from mlviz.data.prepare.preprocessing import fill_gaps
from mlviz.data.sources import Source
from mlviz.tasks.shared import table_script
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised import script as supervised_script
from mlviz.tasks.trees.record import TreeAlgorithm


def script(
    script: Script, context: TrainedContext, algorithm: TreeAlgorithm, source: Source
) -> None:
    supervised_script.write_split(script, context, source)
    if context.data.has_gaps:
        for part in supervised_script.matrices(context):
            script.add(
                f"{part} = {script.use(fill_gaps)}({part}, X_train, {context.data.is_number})"
            )
    supervised_script.write_fit(script, context, algorithm)
    supervised_script.write_scores(script, context)
    table_script.write_results(
        script,
        context,
        algorithm,
        root="model.root.split and features[model.root.split.column]",
        root_score="model.root_score",
        n_leaves="len(model.leaves)",
    )
