"""One CART decision tree."""

from mlviz.base.calls import Call
from mlviz.base.params import Choice
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.weights import CLASS_WEIGHT, weighting
from mlviz.tasks.families.decision_trees import tree
from mlviz.tasks.families.decision_trees.explain import explain_path
from mlviz.tasks.families.decision_trees.replay import TREE_AGREEMENT, tree_replay
from mlviz.tasks.record import MODEL_SEED, Tile
from mlviz.tasks.shared import costs
from mlviz.textbook.cart import ClassificationTree
from mlviz.views.context import TableInput


def build(fit_input: TableInput) -> Call:
    chosen = fit_input.settings.pick(
        "criterion", "max_depth", "min_samples_split", "min_samples_leaf"
    )
    return Call(
        "sklearn.tree.DecisionTreeClassifier",
        **chosen,
        **weighting(fit_input),
        **fit_input.settings.seeded(),
    )


_LIBRARY = ClassificationAlgorithm(
    rank=20,
    family="trees",
    tile=Tile(40),
    traits=("sorting", "high", "yes", "no", "robust", "large"),
    tip_needs="validation",
    most_rows=50_000,
    params=(
        tree.max_depth(None),
        *tree.LIMITS,
        Choice("criterion", "gini", ("gini", "entropy"), main=True),
        CLASS_WEIGHT,
        MODEL_SEED,
    ),
    cost=costs.by_cells(1e-6, row=5e-6),
    build=build,
    stride=1,
    metrics=(tree.LEAVES,),
    cards=tree.cards,
    views=(tree.DIAGRAM,),
    explain=explain_path,
    replay=tree_replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["class_weight"],
    cost=costs.by_cells(2e-5, row=2e-4),
    build=lambda fit_input: Call(ClassificationTree, **build(fit_input).kwargs),
    agreement=TREE_AGREEMENT,
    agrees_on=(
        "max_depth=3",
        "data=blobs&spread=4&criterion=entropy&min_samples_leaf=8&max_depth=3",
    ),
)
