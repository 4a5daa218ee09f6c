"""The mean of the k nearest training rows."""

from mlviz.tasks.families.neighbours import search
from mlviz.tasks.families.neighbours.explain import explain_vote
from mlviz.tasks.families.neighbours.replay import KNN_AGREEMENT, knn_replay
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.textbook.knn import NeighbourMean

_LIBRARY = RegressionAlgorithm(
    rank=60,
    traits=("asking", "medium", "yes", "yes", "sensitive", "thousands"),
    tip_needs="curve",
    most_rows=10_000,
    params=search.PARAMS,
    cost=search.cost,
    build=lambda fit_input: search.build(fit_input, "sklearn.neighbors.KNeighborsRegressor"),
    views=(search.ERROR_CURVE,),
    explain=explain_vote,
    replay=knn_replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=search.textbook_cost,
    build=lambda fit_input: search.build(fit_input, NeighbourMean),
    most_rows=1000,
    views=(),
    agreement=KNN_AGREEMENT,
    agrees_on=("data=sine",),
)
