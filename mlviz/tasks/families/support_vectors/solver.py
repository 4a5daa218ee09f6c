"""The solver's arguments, cost and notices."""

from mlviz.base import memory
from mlviz.base.arrays import Model
from mlviz.base.cost import on_server
from mlviz.base.params import Value, Values
from mlviz.tasks.families.kernels import with_number_gamma
from mlviz.tasks.record import unconverged
from mlviz.tasks.shared import costs
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.text.words import Message
from mlviz.views.context import TableInput
from mlviz.views.panel import Card


def arguments(fit_input: TableInput) -> dict[str, Value]:
    # Some polynomial kernels never converge. An iteration costs about one pass over the rows.
    max_iter = min(1_000_000, max(20_000, 100_000_000 // len(fit_input.data.train)))
    found = {
        **fit_input.settings.pick("kernel", "C", "gamma", "degree", "coef0"),
        "max_iter": max_iter,
    }
    # The solver keeps up to 200 MB of kernel values. Fewer change its speed, not its answer.
    room = memory.for_data() // 4
    if on_server() and room < min(4 * len(fit_input.data.train) ** 2, 200 * memory.MEGABYTE):
        found["cache_size"] = room // memory.MEGABYTE
    return found


def _is_hard(settings: Values) -> bool:
    """Whether the solver may use up all its iterations."""
    steep = settings["kernel"] == "linear" and settings.get("C", 1) > 1
    unscaled = settings.get("scale") is None and settings["data"] == "file"
    strict = settings.get("hard_margin") or settings.get("C", 1) > 1000
    return bool(strict or unscaled or steep or settings["kernel"] == "poly")


def cost(fit_input: TableInput) -> float:
    rows, columns = fit_input.data.Z.shape
    kernels = (rows + costs.predictions(fit_input)) * rows * (1.5e-8 + columns * 5e-10)
    hard = arguments(fit_input)["max_iter"] * rows * 2e-9 * _is_hard(fit_input.settings)
    return float(kernels + hard * max(1, len(fit_input.data.classes) - 1))


def textbook_cost(fit_input: TableInput) -> float:
    rows = len(fit_input.data.train)
    return cost(fit_input) + (20_000 if _is_hard(fit_input.settings) else 5 * rows) * (
        5e-5 + rows * 5e-8
    )


def textbook_arguments(fit_input: TableInput, arguments: Values) -> dict[str, Value]:
    pairs = max(1, len(fit_input.data.classes) * (len(fit_input.data.classes) - 1) // 2)
    arguments = {key: value for key, value in arguments.items() if key != "cache_size"}
    return {**with_number_gamma(fit_input, arguments), "max_iter": max(1000, 20_000 // pairs)}


def failure(fit_input: TableInput) -> Message:
    """The data is finite and the settings are in range, so only its own numbers can overflow."""
    return Message("fit.overflow")


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    return unconverged(model.max_iter) if model.fit_status_ else []


def cards(context: TrainedContext) -> list[Card]:
    note = context.say("card.of_training", total=len(context.data.train))
    return [Card(context.say("svm.support_vectors"), str(len(context.fit.model.support_)), note)]
