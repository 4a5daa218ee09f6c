"""A vote among the k nearest training rows."""

from mlviz.algorithms.classification import Classifier
from mlviz.algorithms.families import neighbours
from mlviz.algorithms.stepwise import lookups
from mlviz.algorithms.why import evidence
from mlviz.textbook.knn import NeighbourVote

_LIBRARY = Classifier(
    rank=70,
    traits=("asking", "medium", "yes", "yes", "robust"),
    tip_needs="boundary",
    most_rows=10_000,
    params=neighbours.PARAMS,
    cost=neighbours.cost,
    build=lambda job: neighbours.build(job, "sklearn.neighbors.KNeighborsClassifier"),
    views=(neighbours.ERROR_CURVE,),
    explain=evidence.neighbours,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=neighbours.textbook_cost,
    build=lambda job: neighbours.build(job, NeighbourVote),
    most_rows=1000,
    views=(),
    replay=lookups.knn_replay,
    agreement=lookups.KNN_AGREEMENT,
)
