import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import mlviz
from tests.reading import panel


@pytest.mark.parametrize("scale", ["standard", "minmax"])
def test_coefficients_in_own_units_give_the_models_log_odds(scale):
    result = mlviz.run(f"classification?algo=logistic&degree=3&scale={scale}")
    data, shown = result.context.data, panel(result, "coefficients")
    terms = PolynomialFeatures(3, include_bias=False).fit_transform(data.X)
    intercept, *weights = (float(row[-1]) for row in shown.table.rows)
    by_hand = terms @ weights + intercept
    np.testing.assert_allclose(
        by_hand, result.context.fit.model.decision_function(data.Z), atol=0.02
    )
