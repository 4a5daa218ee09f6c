from copy import deepcopy

import numpy as np
import pytest

from tests.tasks.explaining import DATA, explained


def duels(engine, model, row):
    if engine == "textbook":
        return model.sums(row)[0]
    return -deepcopy(model).set_params(decision_function_shape="ovo").decision_function(row)[0]


@pytest.mark.parametrize("engine", ["library", "textbook"])
@pytest.mark.parametrize("data", DATA["classification"][1:])
def test_with_many_classes_the_total_is_one_duel(engine, data):
    for context, point, explanation in explained("classification", "svm", engine, data):
        fit, total = context.fit, sum(explanation.terms)
        assert np.isclose(total, duels(engine, fit.model, point.z[None])).any()
