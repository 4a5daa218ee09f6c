"""The scores of a clustering. An exported script copies these functions."""

import numpy as np


def silhouettes(Z: np.ndarray, labels: np.ndarray) -> np.ndarray | None:
    """One for each row that is not noise. They need two clusters, and more rows than clusters."""
    from sklearn.metrics import silhouette_samples

    kept = labels >= 0
    if not 1 < len(set(labels[kept])) < kept.sum():
        return None
    return np.asarray(silhouette_samples(Z[kept], labels[kept]))


def cluster_scores(
    labels: np.ndarray, widths: np.ndarray | None, y: np.ndarray | None
) -> dict[str, float | None]:
    """`widths` are the silhouettes, and `y` any true classes, with -1 where one is unknown."""
    from sklearn.metrics import adjusted_rand_score

    return {
        "n_clusters": len(set(labels[labels >= 0])),
        "n_noise": int(np.sum(labels < 0)),
        "silhouette": None if widths is None else float(widths.mean()),
        "ari": None if y is None else adjusted_rand_score(y[y >= 0], labels[y >= 0]),
    }
