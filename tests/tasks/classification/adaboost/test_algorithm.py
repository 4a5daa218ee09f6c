import numpy as np
import pandas as pd
import pytest

import mlviz
from tests.reading import panel

TEN = pd.DataFrame({"x": np.arange(10.0), "label": list("pppnnnpppn")})
LINK = "classification?algo=adaboost&target=label&features=x&scale=none&holdout=0&n_estimators=3"


@pytest.mark.parametrize("engine", ["library", "textbook"])
def test_ten_points_by_hand(engine):
    result = mlviz.run(f"{LINK}&engine={engine}&round=2", TEN)
    model, second = result.context.fit.model, panel(result, "rounds")
    assert model.errors_ == pytest.approx([0.3, 0.2143, 0.1818], abs=5e-5)
    assert model.votes_ == pytest.approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert second.facts["weights"] == pytest.approx([1 / 14] * 6 + [1 / 6] * 3 + [1 / 14])
    assert (
        second.lines[0].endswith("½ ln(0.7857 / 0.2143) = 0.650.") and "x ≤ 8.5" in second.lines[0]
    )
    assert result.summary()["metrics"]["train_accuracy"] == 1


@pytest.mark.parametrize("query", ["n_estimators=7", "data=wine&max_depth=2&learning_rate=0.3"])
def test_the_quick_form_gives_the_librarys_probabilities(query):
    result = mlviz.run(f"classification?algo=adaboost&{query}")
    data = result.context.data
    assert result.context.fit.scores(data.Z) == pytest.approx(result.model.predict_proba(data.X))


def test_data_on_which_no_stump_helps_is_explained():
    xor = pd.DataFrame({"a": [0, 0, 1, 1.0], "b": [0, 1, 0, 1.0], "label": list("nppn")})
    with pytest.raises(mlviz.InputError, match="cannot start"):
        mlviz.run("classification?algo=adaboost&target=label&features=all", xor)
