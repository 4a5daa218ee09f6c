"""FP-Growth."""

from mlviz.algorithms.record import Algorithm
from mlviz.calls import Call

ALGORITHM = Algorithm(
    rank=20, params=(), build=lambda job: Call("mlxtend.frequent_patterns.fpgrowth")
)
