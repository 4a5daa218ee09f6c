import pytest

import mlviz


def test_tsne_refuses_identical_rows_before_they_can_crash_it():
    with pytest.raises(mlviz.InputError, match="Every row is the same"):
        mlviz.run("reduction?algo=tsne&data=digits&features=pixel_0_0&features=pixel_4_0")
