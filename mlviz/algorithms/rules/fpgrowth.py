"""FP-Growth."""

from mlviz.algorithms import costs
from mlviz.algorithms.record import Algorithm
from mlviz.algorithms.stepwise import mining
from mlviz.calls import Call
from mlviz.textbook.fpgrowth import fpgrowth

_LIBRARY = Algorithm(
    rank=20,
    params=(),
    cost=costs.negligible,
    build=lambda job: Call("mlxtend.frequent_patterns.fpgrowth"),
)
ALGORITHM = _LIBRARY.with_textbook(
    build=lambda job: Call(fpgrowth),
    replay=mining.fpgrowth_replay,
    agreement=mining.AGREEMENT,
)
