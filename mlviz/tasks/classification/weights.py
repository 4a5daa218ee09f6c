"""Class weights, for the algorithms whose library has them."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Choice, Values
from mlviz.views.context import TableInput

CLASS_WEIGHT = Choice("class_weight", None, (None, "balanced"))


def weighting(fit_input: TableInput) -> Values:
    """As a keyword argument, if there are weights."""
    return fit_input.settings.pick("class_weight") if fit_input.settings.get("class_weight") else {}


def row_weights(fit_input: TableInput) -> Array:
    """For each training row."""
    from sklearn.utils.class_weight import compute_sample_weight

    return np.asarray(
        compute_sample_weight(fit_input.settings.get("class_weight"), fit_input.data.y_train)
    )
