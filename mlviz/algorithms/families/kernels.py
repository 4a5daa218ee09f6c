"""The kernel settings, and what the two support vector machines share."""

from typing import Any

from mlviz import memory
from mlviz.algorithms import costs
from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.record import unconverged
from mlviz.arrays import Model
from mlviz.cost import on_server
from mlviz.data.dataset import Dataset
from mlviz.params import Choice, Float, Int, Values
from mlviz.text import Message
from mlviz.views import Card


def library_gammas(data: Dataset, _: Any = None) -> dict[str, Any]:
    columns, variance = data.Z.shape[1], float(data.Z_train.var())
    scale = 1 / (columns * variance) if variance else 1.0
    return {"named": {"scale": scale, "auto": 1 / columns}, "window": (min(1e-3, scale / 100), 1e3)}


KERNEL = Choice("kernel", "rbf", ("linear", "poly", "rbf", "sigmoid"), main=True)
SHAPE = (
    Float(
        "gamma",
        "scale",
        1e-12,
        1e4,
        log=True,
        main=True,
        when=lambda s: s["kernel"] != "linear",
        adapt=library_gammas,
    ),
    Int("degree", 3, 1, 10, main=True, when=lambda s: s["kernel"] == "poly"),
    Float("coef0", 0.0, -10, 10, 0.1, when=lambda s: s["kernel"] in ("poly", "sigmoid")),
)


def arguments(job: TableJob) -> dict[str, Any]:
    # Some polynomial kernels never converge. An iteration costs about one pass over the rows.
    max_iter = min(1_000_000, max(20_000, 100_000_000 // len(job.data.train)))
    found = {**job.settings.pick("kernel", "C", "gamma", "degree", "coef0"), "max_iter": max_iter}
    # The solver keeps up to 200 MB of kernel values. Fewer change its speed, not its answer.
    room = memory.for_data() // 4
    if on_server() and room < min(4 * len(job.data.train) ** 2, 200 * memory.MEGABYTE):
        found["cache_size"] = room // memory.MEGABYTE
    return found


def _is_hard(settings: Values) -> bool:
    """Whether the solver may use up all its iterations."""
    steep = settings["kernel"] == "linear" and settings.get("C", 1) > 1
    unscaled = settings.get("scale") is None and settings["data"] == "file"
    strict = settings.get("hard_margin") or settings.get("C", 1) > 1000
    return bool(strict or unscaled or steep or settings["kernel"] == "poly")


def cost(job: TableJob) -> float:
    rows, columns = job.data.Z.shape
    kernels = (rows + costs.predictions(job)) * rows * (1.5e-8 + columns * 5e-10)
    hard = arguments(job)["max_iter"] * rows * 2e-9 * _is_hard(job.settings)
    return float(kernels + hard * max(1, len(job.data.classes) - 1))


def textbook_cost(job: TableJob) -> float:
    rows = len(job.data.train)
    return cost(job) + (20_000 if _is_hard(job.settings) else 5 * rows) * (5e-5 + rows * 5e-8)


def with_number_gamma(job: TableJob, arguments: Values) -> dict[str, Any]:
    """For an estimator that does not know the words "scale" and "auto"."""
    named = library_gammas(job.data)["named"]
    return {
        key: named.get(value, value) if key == "gamma" else value
        for key, value in arguments.items()
    }


def textbook_arguments(job: TableJob, arguments: Values) -> dict[str, Any]:
    pairs = max(1, len(job.data.classes) * (len(job.data.classes) - 1) // 2)
    arguments = {key: value for key, value in arguments.items() if key != "cache_size"}
    return {**with_number_gamma(job, arguments), "max_iter": max(1000, 20_000 // pairs)}


def notices(job: TableJob, model: Model) -> list[Message]:
    return unconverged(model.max_iter) if model.fit_status_ else []


def cards(scene: TrainedScene) -> list[Card]:
    note = scene.say("card.of_training", total=len(scene.data.train))
    return [Card(scene.say("svm.support_vectors"), str(len(scene.fit.model.support_)), note)]
