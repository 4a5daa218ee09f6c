"""Linear and quadratic discriminant analysis."""

from itertools import compress

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Float, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.classification.discriminant.explain import explain_clouds
from mlviz.tasks.classification.discriminant.replay import AGREEMENT, replay
from mlviz.tasks.classification.discriminant.views import FISHER, overlay
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.textbook.discriminant import Discriminant
from mlviz.views.context import TableInput

_FLAT = 1e-10
"""A cloud is flat where its variance is below this share of its largest."""
_MOST_COLUMNS = 500


def _variances(data: Dataset) -> list[Array]:
    """For each class, along the axes of its cloud."""

    def find() -> list[Array]:
        clouds = (data.Z_train[data.y_train == k] for k in range(len(data.classes)))
        return [np.linalg.eigvalsh(np.atleast_2d(np.cov(Z.T, ddof=0))) for Z in clouds]

    return data.derive("variances by class", find)


def _flat_classes(data: Dataset, shrinkage: float) -> list[str]:
    shrunk = ((1 - shrinkage) * each + shrinkage * each.mean() for each in _variances(data))
    flat = (each.min() <= _FLAT * each.max() or each.max() < 1e-24 for each in shrunk)
    return list(compress(data.classes, flat))


def _needs_shrinking(data: Dataset, settings: Values) -> Values:
    checked = settings["variant"] == "quadratic" and data.Z.shape[1] <= _MOST_COLUMNS
    return {"default": 0.1} if checked and _flat_classes(data, 0) else {}


def _checked(fit_input: TableInput) -> tuple[str, float]:
    data, (variant, shrinkage) = (
        fit_input.data,
        fit_input.settings.pick("variant", "shrinkage").values(),
    )
    if (
        variant == "quadratic" or shrinkage or fit_input.settings["engine"] == "textbook"
    ) and data.Z.shape[1] > _MOST_COLUMNS:
        raise InputError("discriminant.too_wide", most=_MOST_COLUMNS, count=data.Z.shape[1])
    if not any(
        np.ptp(data.Z_train[data.y_train == k], axis=0).any() for k in range(len(data.classes))
    ):
        raise InputError("discriminant.no_spread")
    if variant == "quadratic" and (flat := _flat_classes(data, shrinkage)):
        hopeless = flat[0] in _flat_classes(data, 1)
        raise InputError(
            "discriminant.one_point" if hopeless else "discriminant.flat", name=flat[0]
        )
    return variant, shrinkage


def build(fit_input: TableInput) -> Call:
    (variant, shrinkage), module = _checked(fit_input), "sklearn.discriminant_analysis"
    if variant == "quadratic":
        # The library's own tolerance is absolute, and would call any small cloud flat.
        options = {
            "solver": "eigen",
            "shrinkage": shrinkage or None,
            "tol": 0,
            "store_covariance": True,
        }
        return Call(f"{module}.QuadraticDiscriminantAnalysis", **options)
    options = {"solver": "lsqr", "shrinkage": shrinkage} if shrinkage else {}
    return Call(f"{module}.LinearDiscriminantAnalysis", **options)


def cost(fit_input: TableInput) -> float:
    (rows, columns), classes = fit_input.data.Z.shape, len(fit_input.data.classes)
    return float(
        classes * (rows + min(columns, _MOST_COLUMNS)) * columns * min(rows, columns) * 1e-9
    )


_LIBRARY = ClassificationAlgorithm(
    rank=85,
    family="probability",
    traits=("linear", "high", "ellipses", "no", "sensitive", "millions"),
    tip_needs="boundary",
    most_rows=50_000,
    params=(
        Choice("variant", "linear", ("linear", "quadratic"), main=True, ours=True),
        Float("shrinkage", 0.0, 0, 1, 0.05, main=True, adapt=_needs_shrinking),
    ),
    cost=cost,
    build=build,
    overlay=overlay,
    views=(FISHER,),
    explain=explain_clouds,
)
ALGORITHM = _LIBRARY.with_textbook(
    build=lambda fit_input: Call(Discriminant, *_checked(fit_input)),
    most_rows=50_000,
    replay=replay,
    agreement=AGREEMENT,
    agrees_on=(
        "variant=linear",
        "variant=quadratic&data=wine&features=all",
        "variant=linear&shrinkage=0.3&data=penguins&features=all",
        "variant=quadratic&data=penguins&features=all",
    ),
)
