"""A vote among the k nearest training rows."""

from mlviz.algorithms.classification import Classifier
from mlviz.algorithms.families import neighbours

ALGORITHM = Classifier(
    rank=70,
    most_rows=10_000,
    params=neighbours.PARAMS,
    build=lambda job: neighbours.build(job, "sklearn.neighbors.KNeighborsClassifier"),
    views=(neighbours.ERROR_CURVE,),
)
