"""t-SNE."""

from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.executor import GENERAL_POOL
from mlviz.base.params import Choice, Float, Int, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.record import MODEL_SEED, Tile
from mlviz.tasks.reduction import replaying
from mlviz.tasks.reduction.record import (
    DIMENSIONS,
    EmbeddingContext,
    ReductionAlgorithm,
    distinct_rows,
)
from mlviz.tasks.reduction.tsne.replay import replay
from mlviz.tasks.shared import costs
from mlviz.textbook.tsne import TSNE
from mlviz.views.context import TableInput
from mlviz.views.numbers import decimal
from mlviz.views.panel import Card


def _within_rows(data: Dataset, _: Values) -> Values:
    most = len(data.Z) - 1
    return {"default": float(max(1, min(30, most // 3))), "window": (1, min(100, most))}


def _start_for(data: Dataset, settings: Values) -> Values:
    return {"default": "random"} if data.Z.shape[1] < settings["n_components"] else {}


def arguments(fit_input: TableInput) -> Values:
    settings, (rows, columns) = fit_input.settings, fit_input.data.Z.shape
    distinct_rows(fit_input.data, settings["n_components"] + 1)
    if settings["perplexity"] >= rows:
        raise InputError("tsne.too_perplexed", perplexity=settings["perplexity"], rows=rows)
    if settings["init"] == "pca" and columns < settings["n_components"]:
        raise InputError("tsne.narrow", count=settings["n_components"])
    return {**settings.pick("n_components", "perplexity", "max_iter", "init"), **settings.seeded()}


def cards(context: EmbeddingContext) -> list[Card]:
    return [
        Card(
            context.say("tsne.divergence"),
            decimal(context.fit.loss),
            context.say("tsne.divergence_note"),
        )
    ]


_LIBRARY = ReductionAlgorithm(
    rank=30,
    tile=Tile(30),
    traits=("yes", "order_tree", "low", "high", "use_look"),
    most_rows=2_500,
    params=(
        Float("perplexity", 30.0, 1, 200, 1, main=True, adapt=_within_rows),
        DIMENSIONS,
        Int("max_iter", 1000, 300, 2000, 50),
        Choice("init", "pca", ("pca", "random"), adapt=_start_for),
        MODEL_SEED,
    ),
    cost=costs.negligible,
    build=lambda fit_input: Call("sklearn.manifold.TSNE", **arguments(fit_input)),
    live=False,
    library="scikit-learn",
    pool=GENERAL_POOL,
    loss="kl_divergence_",
    reporting={"verbose": 2},
    cards=cards,
)
ALGORITHM = _LIBRARY.with_textbook(
    own=[Float("learning_rate", 50.0, 1, 1000, log=True, main=True)],
    cost=costs.by_cells(0, "max_iter", row=3e-6),
    build=lambda fit_input: Call(
        TSNE, **arguments(fit_input), **fit_input.settings.pick("learning_rate")
    ),
    most_rows=400,
    reporting={},
    replay=replay,
    agreement=replaying.LAYOUT_AGREEMENT,
    agrees_on=("data=s_curve&n=90&perplexity=15",),
)
