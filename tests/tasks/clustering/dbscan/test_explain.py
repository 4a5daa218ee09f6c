import pytest

from tests.tasks.explaining import DATA, explained


@pytest.mark.parametrize("engine", ["library", "textbook"])
@pytest.mark.parametrize("data", DATA["clustering"])
def test_the_count_of_neighbours_decides_a_core_point(engine, data):
    for context, point, explanation in explained("clustering", "dbscan", engine, data):
        fit, total = context.fit, sum(explanation.terms)
        assert (total >= 5) == (point.row in fit.model.core_sample_indices_)
