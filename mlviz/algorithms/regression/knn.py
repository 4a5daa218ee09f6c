"""The mean of the k nearest training rows."""

from mlviz.algorithms.families import neighbours
from mlviz.algorithms.regression import Regressor
from mlviz.algorithms.stepwise import lookups
from mlviz.algorithms.why import evidence
from mlviz.textbook.knn import NeighbourMean

_LIBRARY = Regressor(
    rank=60,
    traits=("asking", "medium", "yes", "yes", "sensitive"),
    tip_needs="curve",
    most_rows=10_000,
    params=neighbours.PARAMS,
    cost=neighbours.cost,
    build=lambda job: neighbours.build(job, "sklearn.neighbors.KNeighborsRegressor"),
    views=(neighbours.ERROR_CURVE,),
    explain=evidence.neighbours,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=neighbours.textbook_cost,
    build=lambda job: neighbours.build(job, NeighbourMean),
    most_rows=1000,
    views=(),
    replay=lookups.knn_replay,
    agreement=lookups.KNN_AGREEMENT,
)
