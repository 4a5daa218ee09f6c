"""One CART decision tree."""

from mlviz.algorithms import costs
from mlviz.algorithms.classification import Classifier
from mlviz.algorithms.families import tree
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import MODEL_SEED
from mlviz.algorithms.stepwise import trees
from mlviz.algorithms.why import trees as why
from mlviz.calls import Call
from mlviz.params import Choice
from mlviz.textbook.cart import ClassificationTree


def build(job: TableJob) -> Call:
    chosen = job.settings.pick("criterion", "max_depth", "min_samples_split", "min_samples_leaf")
    return Call("sklearn.tree.DecisionTreeClassifier", **chosen, **job.settings.seeded())


_LIBRARY = Classifier(
    rank=20,
    traits=("sorting", "high", "yes", "no", "robust"),
    tip_needs="validation",
    most_rows=50_000,
    params=(
        tree.max_depth(None),
        *tree.LIMITS,
        Choice("criterion", "gini", ("gini", "entropy"), main=True),
        MODEL_SEED,
    ),
    cost=costs.by_cells(1e-6, row=5e-6),
    build=build,
    stride=1,
    metrics=(tree.LEAVES,),
    cards=tree.cards,
    views=(tree.DIAGRAM,),
    explain=why.path,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_cells(2e-5, row=2e-4),
    build=lambda job: Call(ClassificationTree, **build(job).kwargs),
    replay=trees.tree_replay,
    agreement=trees.TREE_AGREEMENT,
)
