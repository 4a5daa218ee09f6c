import numpy as np
import pytest

from tests.tasks.explaining import DATA, explained


@pytest.mark.parametrize("engine", ["library", "textbook"])
@pytest.mark.parametrize("data", DATA["classification"])
def test_the_factors_multiply_to_the_printed_product(engine, data):
    for context, point, explanation in explained("classification", "bayes", engine, data):
        fit, total = context.fit, sum(explanation.terms)
        best = fit.predicted[point.row]
        product = float(explanation.table.rows[-2][1 + best].replace(",", ""))
        assert np.exp(total) == pytest.approx(product, rel=1e-3)
