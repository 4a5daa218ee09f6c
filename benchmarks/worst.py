"""For each algorithm, the costliest request that we know of within the stated limits."""

from functools import partial

from benchmarks import tables

FILES = {
    "pixels": partial(tables.pixels, 4000),
    "wide": partial(tables.numbers, 1300, 1999),
    "long": partial(tables.numbers, 200_000, 12, classes=30),
    "words": partial(tables.words, 5000, 300),
    "baskets": partial(tables.baskets, 200_000, 290),
}
_ALL = "classification?features=all&algo="
_NUMBERS = "regression?features=all&algo="
WORST = [
    (_ALL + "knn&p=3&holdout=0.5", "pixels"),
    (_ALL + "knn&p=10&n_neighbors=300", "wide"),
    (_ALL + "logistic&l1_ratio=0.5&C=10000&degree=2", "long"),
    (_ALL + "tree", "long"),
    (_ALL + "forest&n_estimators=60", "long"),
    (_ALL + "boosting&max_depth=10&n_estimators=5", "wide"),
    (_ALL + "xgboost&max_depth=12", "pixels"),
    (_ALL + "lightgbm&num_leaves=128", "wide"),
    (_ALL + "svm&kernel=poly&degree=10&C=10000", "pixels"),
    (_ALL + "bayes", "long"),
    (_ALL + "mlp&units=100&layers=4&max_iter=60", "pixels"),
    (_NUMBERS + "linear&penalty=lasso&alpha=0.000001", "long"),
    (_NUMBERS + "tree", "long"),
    (_NUMBERS + "forest", "long"),
    (_NUMBERS + "boosting&max_depth=10&n_estimators=5", "wide"),
    (_NUMBERS + "svm&kernel=linear&C=100000", "wide"),
    (_NUMBERS + "knn&p=1&n_neighbors=500", "long"),
    ("trees?algo=c45", "wide"),
    ("trees?algo=cart", "long"),
    ("trees?algo=id3", "words"),
    ("clustering?algo=kmeans&n_clusters=30&n_init=30", "pixels"),
    ("clustering?algo=hierarchical", "pixels"),
    ("clustering?algo=divisive&n_clusters=30&n_init=10", "wide"),
    ("clustering?algo=dbscan&eps=1000000", "long"),
    ("clustering?algo=hdbscan&min_samples=100", "pixels"),
    ("clustering?algo=mixture&n_components=12", "wide"),
    ("clustering?algo=mixture&n_components=12&covariance_type=full", "wide"),
    ("reduction?algo=pca&n_components=200", "wide"),
    ("reduction?algo=kernel_pca", "pixels"),
    ("reduction?algo=tsne&perplexity=200&n_components=3&max_iter=2000", "pixels"),
    ("reduction?algo=umap&n_neighbors=200", "pixels"),
    ("rules?algo=apriori&min_support=0.002", "baskets"),
    ("rules?algo=fpgrowth&min_support=0.000001", "baskets"),
]
"""A link, and the file for it."""
