"""The mean of the k nearest training rows."""

from mlviz.algorithms.families import neighbours
from mlviz.algorithms.regression import Regressor

ALGORITHM = Regressor(
    rank=60,
    most_rows=10_000,
    params=neighbours.PARAMS,
    build=lambda job: neighbours.build(job, "sklearn.neighbors.KNeighborsRegressor"),
    views=(neighbours.ERROR_CURVE,),
)
