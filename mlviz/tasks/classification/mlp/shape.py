"""The keys that shape a network: its layers, and its extra inputs."""

from dataclasses import dataclass

import numpy as np

from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Flag, Int, Numbers, Values, query_of
from mlviz.data.dataset import Dataset
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.plane import column_names

MOST_LAYERS, MOST_UNITS = 4, 100


@dataclass(frozen=True)
class Sizes(Numbers):
    def parse(self, text: str) -> tuple[int, ...]:
        sizes = super().parse(text)
        if len(sizes) > MOST_LAYERS or not all(size in range(1, MOST_UNITS + 1) for size in sizes):
            raise InputError("mlp.bad_sizes", text=text, layers=MOST_LAYERS, units=MOST_UNITS)
        return tuple(map(int, sizes))


def _evenly(settings: Values) -> bool:
    return not settings["hidden_layer_sizes"]


def _of_two_numbers(data: Dataset, _: Values) -> Values:
    return {"applies": data.all_numeric and len(data.features) == 2}


PARAMS = (
    Sizes("hidden_layer_sizes", ()),
    Int("units", 12, 1, MOST_UNITS, main=True, window=(1, 32), ours=True, when=_evenly),
    Int("layers", 1, 1, MOST_LAYERS, main=True, ours=True, when=_evenly),
    Flag("squares", False, ours=True, adapt=_of_two_numbers),
    Flag("product", False, ours=True, adapt=_of_two_numbers),
)


def sizes_of(settings: Values) -> tuple[int, ...]:
    return tuple(settings["hidden_layer_sizes"] or (settings["units"],) * settings["layers"])


def resized(sizes: list[int]) -> str:
    """The query for these layers. Equal ones get their two sliders back."""
    even = len(set(sizes)) == 1
    shape = {"units": sizes[0], "layers": len(sizes)} if even else {"units": "", "layers": ""}
    listed = "" if even else "_".join(map(str, sizes))
    return query_of({**shape, "hidden_layer_sizes": listed, "unit": "", "silence": ""})


def with_extra_inputs(X: np.ndarray, squares: bool, product: bool) -> np.ndarray:
    return np.column_stack([X, *[X**2] * squares, *[X[:, 0] * X[:, 1]] * product])


def extra_inputs(settings: Values) -> list[Call]:
    """The step of a pipeline, if it needs one."""
    chosen = {key: settings.get(key, False) for key in ("squares", "product")}
    step = Call("sklearn.preprocessing.FunctionTransformer", with_extra_inputs, kw_args=chosen)
    return [step] * any(chosen.values())


def input_names(context: TrainedContext) -> list[str]:
    names, settings = column_names(context), context.settings
    squares = [f"{name}²" for name in names] * settings.get("squares", False)
    return [*names, *squares, *([" · ".join(names)] * settings.get("product", False))]
