"""One regression tree."""

from mlviz.base.calls import Call
from mlviz.tasks.families.decision_trees import target_unit, tree
from mlviz.tasks.families.decision_trees.explain import explain_path
from mlviz.tasks.families.decision_trees.replay import TREE_AGREEMENT, tree_replay
from mlviz.tasks.record import MODEL_SEED
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.tasks.shared import costs
from mlviz.textbook.cart import RegressionTree
from mlviz.views.context import TableInput


def build(fit_input: TableInput) -> Call:
    chosen = fit_input.settings.pick("max_depth", "min_samples_split", "min_samples_leaf")
    return Call("sklearn.tree.DecisionTreeRegressor", **chosen, **fit_input.settings.seeded())


_LIBRARY = RegressionAlgorithm(
    rank=20,
    traits=("sorting", "high", "yes", "no", "sensitive", "large"),
    tip_needs="curve",
    most_rows=50_000,
    params=(tree.max_depth(None), *tree.LIMITS, MODEL_SEED),
    cost=costs.by_cells(1e-6, row=5e-6),
    build=build,
    fitter=target_unit.fitter(),
    metrics=(tree.LEAVES,),
    cards=tree.cards,
    views=(tree.DIAGRAM,),
    explain=explain_path,
    replay=tree_replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_cells(2e-5, row=2e-4),
    build=lambda fit_input: Call(RegressionTree, **build(fit_input).kwargs),
    fitter=lambda fit_input: None,
    agreement=TREE_AGREEMENT,
    agrees_on=("min_samples_leaf=3",),
)
