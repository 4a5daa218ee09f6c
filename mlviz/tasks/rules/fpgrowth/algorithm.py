"""FP-Growth."""

from mlviz.base.calls import Call
from mlviz.tasks.rules import replaying
from mlviz.tasks.rules.fpgrowth.replay import replay
from mlviz.tasks.rules.mining import Miner
from mlviz.tasks.shared import costs
from mlviz.textbook.fpgrowth import fpgrowth

_LIBRARY = Miner(
    rank=20,
    params=(),
    cost=costs.negligible,
    build=lambda fit_input: Call("mlxtend.frequent_patterns.fpgrowth"),
)
ALGORITHM = _LIBRARY.with_textbook(
    build=lambda fit_input: Call(fpgrowth),
    replay=replay,
    agreement=replaying.AGREEMENT,
    agrees_on=("n=200",),
)
