"""The kernel settings."""

from mlviz.base.params import Choice, Float, Int, Value, Values
from mlviz.data.dataset import Dataset
from mlviz.views.context import TableInput


def library_gammas(data: Dataset, _: object = None) -> dict[str, Value]:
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


def with_number_gamma(fit_input: TableInput, arguments: Values) -> dict[str, Value]:
    """For an estimator that does not know the words "scale" and "auto"."""
    named = library_gammas(fit_input.data)["named"]
    return {
        key: named.get(value, value) if key == "gamma" else value
        for key, value in arguments.items()
    }
