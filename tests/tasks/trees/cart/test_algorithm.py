import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import mlviz
from mlviz.textbook.table_trees import TableTree
from tests.tasks.trees.test_task import TENNIS


def test_cart_puts_categories_in_two_groups():
    model = mlviz.run(TENNIS + "cart").context.fit.model
    assert model.root.split.groups == [["overcast"], ["rain", "sunny"]]
    assert model.root_score == pytest.approx(90 / 196 - 10 / 14 * 0.5)


@pytest.mark.parametrize("seed", range(10))
def test_cart_on_numbers_finds_the_librarys_root(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(80, 3))
    y = (X[:, 0] + X[:, 1] + rng.normal(size=80) > 0) * 1 + (X[:, 2] > 1)
    ours = TableTree("cart", [True] * 3, min_samples_leaf=4).fit(X, y).root.split
    theirs = DecisionTreeClassifier(min_samples_leaf=4).fit(X, y).tree_
    assert (ours.column, ours.threshold) == (theirs.feature[0], pytest.approx(theirs.threshold[0]))
