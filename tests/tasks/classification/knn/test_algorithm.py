import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import mlviz
from tests.reading import panel


@pytest.mark.parametrize("data", ["iris", "breast_cancer"])
def test_the_error_curve_is_made_of_real_fits(data):
    result = mlviz.run(f"classification?algo=knn&data={data}&features=all&p=3")
    rows, curve = result.context.data, panel(result, "error_by_k").figures[0]["data"][1]
    for k, error in list(zip(curve["x"], curve["y"], strict=True))[::4]:
        model = make_pipeline(StandardScaler(), KNeighborsClassifier(k, p=3))
        model.fit(rows.X[rows.train], rows.y_train)
        assert 1 - model.score(rows.X[rows.validation], rows.y[rows.validation]) == pytest.approx(
            error
        )
