import numpy as np
import pytest

import mlviz
from mlviz.textbook.table_trees import TableTree, entropy
from tests.reading import panel

TENNIS = "trees?data=tennis&algo="


def test_tennis_gains_and_ratios_by_hand():
    root = mlviz.run(TENNIS + "c45").context.fit.model.root
    assert entropy(root.counts) == pytest.approx(0.9403, abs=1e-4)
    found = [(split.gain, split.gain_ratio) for split in root.candidates]
    by_hand = [(0.2468, 0.1564), (0.0292, 0.0188), (0.1518, 0.1518), (0.0481, 0.0488)]
    np.testing.assert_allclose(found, by_hand, atol=1e-4)


def test_the_sums_on_screen_have_the_nodes_numbers():
    lines = panel(mlviz.run(TENNIS + "id3"), "candidates").lines
    assert lines[0].endswith("−5/14·log₂(5/14) − 9/14·log₂(9/14) = 0.9403")
    assert lines[1] == "Gain(outlook) = 0.9403 − (4/14·0.0000 + 5/14·0.9710 + 5/14·0.9710) = 0.2467"


def test_tennis_as_rules():
    rows = panel(mlviz.run(TENNIS + "id3"), "if_then").table.rows
    assert {row[0]: row[1] for row in rows} == {
        "outlook: overcast": "yes",
        "outlook: rain and wind: strong": "no",
        "outlook: rain and wind: weak": "yes",
        "outlook: sunny and humidity: high": "no",
        "outlook: sunny and humidity: normal": "yes",
    }


@pytest.mark.parametrize("method", ["id3", "c45", "cart"])
def test_identical_rows_with_different_labels_and_unseen_values(method):
    X = np.array([["a"], ["a"], ["a"], ["b"], ["b"], ["b"], ["b"]], object)
    tree = TableTree(method, [False]).fit(X, np.array([0, 0, 1, 1, 1, 1, 0]))
    assert tree.predict(np.array([["a"], ["b"], ["new"]], object)).tolist() == [0, 1, 1]


def test_pruning_removes_a_branch_exactly_when_it_stops_paying():
    # Four more leaves remove all five errors in fourteen rows: 5 / 14 / 4 = 0.0893 each.
    leaves = [
        mlviz.run(f"{TENNIS}id3&ccp_alpha={alpha}").summary()["metrics"]["n_leaves"]
        for alpha in (0, 0.089, 0.09)
    ]
    assert leaves == [5, 5, 1]
