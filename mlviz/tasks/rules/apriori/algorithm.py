"""Apriori."""

from mlviz.base.calls import Call
from mlviz.tasks.rules import replaying
from mlviz.tasks.rules.apriori.replay import replay
from mlviz.tasks.rules.mining import Miner
from mlviz.tasks.shared import costs
from mlviz.textbook.apriori import apriori

_LIBRARY = Miner(
    rank=10,
    default=True,
    params=(),
    # Without low_memory, one level's candidates can take gigabytes.
    cost=costs.negligible,
    build=lambda fit_input: Call("mlxtend.frequent_patterns.apriori", low_memory=True),
)
ALGORITHM = _LIBRARY.with_textbook(
    build=lambda fit_input: Call(apriori),
    replay=replay,
    agreement=replaying.AGREEMENT,
    agrees_on=("n=200",),
)
