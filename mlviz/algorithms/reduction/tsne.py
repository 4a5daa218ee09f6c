"""t-SNE."""

from mlviz.algorithms import costs
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import GENERAL_LANE, MODEL_SEED
from mlviz.algorithms.reduction import DIMENSIONS, EmbeddingScene, Reducer, distinct_rows
from mlviz.algorithms.stepwise import embeddings
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.params import Choice, Float, Int, Values
from mlviz.textbook.tsne import TSNE
from mlviz.views import Card
from mlviz.views.numbers import decimal


def _within_rows(data: Dataset, _: Values) -> Values:
    most = len(data.Z) - 1
    return {"default": float(max(1, min(30, most // 3))), "window": (1, min(100, most))}


def _start_for(data: Dataset, settings: Values) -> Values:
    return {"default": "random"} if data.Z.shape[1] < settings["n_components"] else {}


def arguments(job: TableJob) -> Values:
    settings, (rows, columns) = job.settings, job.data.Z.shape
    distinct_rows(job.data, settings["n_components"] + 1)
    if settings["perplexity"] >= rows:
        raise InputError("tsne.too_perplexed", perplexity=settings["perplexity"], rows=rows)
    if settings["init"] == "pca" and columns < settings["n_components"]:
        raise InputError("tsne.narrow", count=settings["n_components"])
    return {**settings.pick("n_components", "perplexity", "max_iter", "init"), **settings.seeded()}


def cards(scene: EmbeddingScene) -> list[Card]:
    return [
        Card(
            scene.say("tsne.divergence"), decimal(scene.fit.loss), scene.say("tsne.divergence_note")
        )
    ]


_LIBRARY = Reducer(
    rank=30,
    traits=("sorting", "neighbours", "yes", "yes", "robust"),
    most_rows=2_500,
    params=(
        Float("perplexity", 30.0, 1, 200, 1, main=True, adapt=_within_rows),
        DIMENSIONS,
        Int("max_iter", 1000, 300, 2000, 50),
        Choice("init", "pca", ("pca", "random"), adapt=_start_for),
        MODEL_SEED,
    ),
    cost=costs.negligible,
    build=lambda job: Call("sklearn.manifold.TSNE", **arguments(job)),
    live=False,
    library="scikit-learn",
    lane=GENERAL_LANE,
    loss="kl_divergence_",
    cards=cards,
)
ALGORITHM = _LIBRARY.with_textbook(
    own=[Float("learning_rate", 50.0, 1, 1000, log=True, main=True)],
    cost=costs.by_cells(0, "max_iter", row=3e-6),
    build=lambda job: Call(TSNE, **arguments(job), **job.settings.pick("learning_rate")),
    most_rows=400,
    replay=embeddings.tsne_replay,
    agreement=embeddings.LAYOUT_AGREEMENT,
)
