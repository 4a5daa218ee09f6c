import numpy as np
import pytest

import mlviz
from tests.reading import panel, trace


def test_the_boundary_is_where_the_decision_value_is_zero():
    result = mlviz.run("classification?algo=logistic&data=linear")
    line, model = result.figure.data[1], result.context.fit.model
    places = np.column_stack([line.x, line.y])[:-1]
    distances = np.abs(model.decision_function(places)) / np.linalg.norm(model.coef_)
    assert distances.max() < np.ptp(result.figure.layout.xaxis.range) / 1000


def test_a_hard_margin_has_no_slack_where_one_exists():
    result = mlviz.run("classification?data=linear&noise=0&kernel=linear&hard_margin=true")
    assert result.summary()["notices"] == []
    assert panel(result, "margins").lines[0].startswith("0 training rows have slack")


@pytest.mark.parametrize("kernel", ["linear", "poly"])
def test_a_hard_margin_says_when_the_data_cannot_be_separated(kernel):
    result = mlviz.run(f"classification?n=100&noise=0.4&kernel={kernel}&hard_margin=true")
    assert "be separated" in result.summary()["notices"][0]


def test_slack_lines_end_on_the_margin():
    result = mlviz.run("classification?data=wine&features=alcohol&features=hue")
    assert not panel(result, "margins").lines  # three classes have no single margin
    result = mlviz.run("classification?kernel=linear&scale=standard")
    slack = trace(panel(result, "margins").figures[0], "Slack")
    ends = result.context.data.transform(np.column_stack([slack["x"], slack["y"]])[1::3])
    np.testing.assert_allclose(np.abs(result.context.fit.model.decision_function(ends)), 1)
