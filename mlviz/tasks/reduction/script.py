"""The script that reproduces a screen of the reduction page."""

from mlviz.base.script import Script
from mlviz.data.sources import Source
from mlviz.tasks.reduction.embedding import MOST_COMPARED, SAMPLE, neighbour_count
from mlviz.tasks.reduction.record import ReductionAlgorithm
from mlviz.tasks.shared import table_script
from mlviz.views.context import TableInput


def script(
    script: Script, fit_input: TableInput, algorithm: ReductionAlgorithm, source: Source
) -> None:
    table_script.write_arrays(script, fit_input, source)
    table_script.write_preprocessing(script, fit_input.data)
    script.add("")
    script.assign("estimator", algorithm.build(fit_input))
    shown, colours = (
        list(algorithm.shown(fit_input.settings)),
        ", c=y" if fit_input.data.target is not None else "",
    )
    script.add(
        f"picture = estimator.fit_transform(Z)[:, {shown}]",
        "",
        f"plt.scatter(picture[:, 0], picture[:, {min(1, len(shown) - 1)}]{colours})",
    )
    score, some = "None", ""
    if len(fit_input.data.Z) > MOST_COMPARED:
        script.add(f"some = np.random.default_rng(0).permutation(len(Z))[:{SAMPLE}]")
        some = "[some]"
    if k := neighbour_count(len(fit_input.data.Z)):
        function = script.use("sklearn.manifold.trustworthiness")
        score = f"{function}(Z{some}, picture{some}, n_neighbors={k})"
    table_script.write_results(script, fit_input, algorithm, trustworthiness=score)
