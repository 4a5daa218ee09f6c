"""A vote among the k nearest training rows."""

from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.families.neighbours import search
from mlviz.tasks.families.neighbours.explain import explain_vote
from mlviz.tasks.families.neighbours.replay import KNN_AGREEMENT, knn_replay
from mlviz.tasks.record import Tile
from mlviz.textbook.knn import NeighbourVote

_LIBRARY = ClassificationAlgorithm(
    rank=70,
    family="similarity",
    tile=Tile(20),
    traits=("asking", "medium", "yes", "yes", "robust", "thousands"),
    tip_needs="boundary",
    most_rows=10_000,
    params=search.PARAMS,
    cost=search.cost,
    build=lambda fit_input: search.build(fit_input, "sklearn.neighbors.KNeighborsClassifier"),
    views=(search.ERROR_CURVE,),
    explain=explain_vote,
    replay=knn_replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=search.textbook_cost,
    build=lambda fit_input: search.build(fit_input, NeighbourVote),
    most_rows=1000,
    views=(),
    agreement=KNN_AGREEMENT,
    agrees_on=("p=3&weights=distance",),
)
