import pytest

from tests.tasks.explaining import DATA, explained


@pytest.mark.parametrize("engine", ["library", "textbook"])
@pytest.mark.parametrize("data", DATA["clustering"])
def test_the_terms_add_up_to_the_squared_distance(engine, data):
    for context, point, explanation in explained("clustering", "kmeans", engine, data):
        fit, total = context.fit, sum(explanation.terms)
        centre = fit.model.cluster_centers_[fit.labels[point.row]]
        assert total == pytest.approx(((point.z - centre) ** 2).sum())
