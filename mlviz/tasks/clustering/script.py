"""The script that reproduces a screen of the clustering page."""

from mlviz.base.calls import Call, Name
from mlviz.base.script import Script
from mlviz.data.sources import Source
from mlviz.tasks.clustering.record import ClusteringAlgorithm
from mlviz.tasks.clustering.scores import cluster_scores, silhouettes
from mlviz.tasks.shared import table_script
from mlviz.views.context import TableInput


def script(
    script: Script, fit_input: TableInput, algorithm: ClusteringAlgorithm, source: Source
) -> None:
    table_script.write_arrays(script, fit_input, source)
    table_script.write_preprocessing(script, fit_input.data)
    script.add("")
    script.assign("estimator", algorithm.build(fit_input))
    script.add("labels = estimator.fit_predict(Z)")
    widths, truth = Call(silhouettes, Name("Z"), Name("labels")), Name("y")
    script.assign(
        "scores",
        Call(cluster_scores, Name("labels"), widths, truth if fit_input.data.classes else None),
    )
    script.add("", "kept = labels >= 0  # noise is not a cluster")
    table_script.write_plane(script, fit_input.data)
    script.add(
        "plt.scatter(*points[kept].T, c=labels[kept], cmap='tab10')",
        "plt.scatter(*points[~kept].T, c='grey', marker='x')",
    )
    names = ("n_clusters", "n_noise", "silhouette", "ari")
    table_script.write_results(
        script, fit_input, algorithm, **{name: f"scores[{name!r}]" for name in names}
    )
