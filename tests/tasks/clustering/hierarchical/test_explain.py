import numpy as np
import pytest

from tests.tasks.explaining import DATA, explained


@pytest.mark.parametrize("engine", ["library", "textbook"])
@pytest.mark.parametrize("data", DATA["clustering"])
def test_the_merges_add_up_to_the_cluster(engine, data):
    for context, point, explanation in explained("clustering", "hierarchical", engine, data):
        fit, total = context.fit, sum(explanation.terms)
        assert total == np.sum(fit.labels == fit.labels[point.row])
