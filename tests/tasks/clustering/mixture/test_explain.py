import numpy as np
import pytest

from tests.tasks.explaining import DATA, explained


@pytest.mark.parametrize("engine", ["library", "textbook"])
@pytest.mark.parametrize("data", DATA["clustering"])
def test_the_product_gives_the_largest_share(engine, data):
    for context, point, explanation in explained("clustering", "mixture", engine, data):
        fit, total = context.fit, sum(explanation.terms)
        row = point.z[None]
        share = np.exp(total - fit.model.score(row))
        assert share == pytest.approx(fit.model.predict_proba(row).max(), rel=1e-4)
