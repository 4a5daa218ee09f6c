import pytest

import mlviz


def test_id3_leaves_number_columns_out_and_says_so():
    summary = mlviz.run("trees?algo=id3&data=penguins").summary()
    assert summary["metrics"]["root"] == "island"
    assert "bill_length_mm" in summary["notices"][-1]
    with pytest.raises(mlviz.InputError, match="or CART"):
        mlviz.run("trees?algo=id3&data=iris")
