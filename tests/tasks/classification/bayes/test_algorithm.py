import numpy as np
import pytest

import mlviz


def test_gaussian_bayes_is_not_linear():
    metrics = mlviz.run("classification?algo=bayes&data=circles").summary()["metrics"]
    assert metrics["validation_accuracy"] > 0.98


def test_bayes_uses_counts_as_they_are_and_says_when_it_makes_them():
    counts = mlviz.run("classification?algo=bayes&variant=multinomial&data=messages")
    assert counts.summary()["notices"] == []
    data, model = counts.context.data, counts.context.fit.model
    np.testing.assert_array_equal(
        model.feature_count_[1], data.X[data.train][data.y_train == 1].sum(0)
    )
    assert (
        "ten equal bins" in mlviz.run("classification?algo=bayes&variant=multinomial").notices()[0]
    )


def test_a_prior_moves_the_bayes_boundary():
    models = [mlviz.run(f"classification?algo=bayes&prior={p}").context.fit for p in (0.1, 0.9)]
    assert models[0].model.class_prior_ == pytest.approx([0.1, 0.9])
    assert models[0].predicted.sum() > models[1].predicted.sum()
