"""Apriori."""

from mlviz.algorithms.record import Algorithm
from mlviz.calls import Call

ALGORITHM = Algorithm(
    rank=10,
    params=(),
    # Without low_memory, one level's candidates can take gigabytes.
    build=lambda job: Call("mlxtend.frequent_patterns.apriori", low_memory=True),
)
