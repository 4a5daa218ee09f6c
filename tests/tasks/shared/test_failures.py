"""A library's ValueError is explained only where the numbers bear the explanation out."""

import numpy as np
import pytest

import mlviz
from mlviz.tasks.shared.failures import failure_explained


def failing(link, before):
    resolved = mlviz.run(link).resolved
    with failure_explained(resolved.fit_input(), resolved.algorithm):
        before()
        raise ValueError("Input contains NaN or infinity")


def test_an_error_after_an_overflow_is_the_settings_fault():
    with pytest.raises(mlviz.InputError) as caught:
        failing("regression", lambda: np.float64(1e300) ** 2)
    assert caught.value.message.key == "fit.overflow"


def test_any_other_error_stays_ours_whatever_its_text():
    with pytest.raises(ValueError) as caught:
        failing("regression", lambda: None)
    assert not isinstance(caught.value, mlviz.InputError)
