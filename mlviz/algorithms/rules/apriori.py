"""Apriori."""

from mlviz.algorithms import costs
from mlviz.algorithms.record import Algorithm
from mlviz.algorithms.stepwise import mining
from mlviz.calls import Call
from mlviz.textbook.apriori import apriori

_LIBRARY = Algorithm(
    rank=10,
    params=(),
    # Without low_memory, one level's candidates can take gigabytes.
    cost=costs.negligible,
    build=lambda job: Call("mlxtend.frequent_patterns.apriori", low_memory=True),
)
ALGORITHM = _LIBRARY.with_textbook(
    build=lambda job: Call(apriori),
    replay=mining.apriori_replay,
    agreement=mining.AGREEMENT,
)
