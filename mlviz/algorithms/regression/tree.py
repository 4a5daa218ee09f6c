"""One regression tree."""

from mlviz.algorithms import costs
from mlviz.algorithms.families import target_unit, tree
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import MODEL_SEED
from mlviz.algorithms.regression import Regressor
from mlviz.algorithms.stepwise import trees
from mlviz.algorithms.why import trees as why
from mlviz.calls import Call
from mlviz.textbook.cart import RegressionTree


def build(job: TableJob) -> Call:
    chosen = job.settings.pick("max_depth", "min_samples_split", "min_samples_leaf")
    return Call("sklearn.tree.DecisionTreeRegressor", **chosen, **job.settings.seeded())


_LIBRARY = Regressor(
    rank=20,
    traits=("sorting", "high", "yes", "no", "sensitive"),
    tip_needs="curve",
    most_rows=50_000,
    params=(tree.max_depth(None), *tree.LIMITS, MODEL_SEED),
    cost=costs.by_cells(1e-6, row=5e-6),
    build=build,
    fitter=target_unit.fitter(),
    metrics=(tree.LEAVES,),
    cards=tree.cards,
    views=(tree.DIAGRAM,),
    explain=why.path,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_cells(2e-5, row=2e-4),
    build=lambda job: Call(RegressionTree, **build(job).kwargs),
    fitter=lambda job: None,
    replay=trees.tree_replay,
    agreement=trees.TREE_AGREEMENT,
)
