import pytest

import mlviz
from tests.reading import panel


@pytest.mark.parametrize(
    ("link", "view", "first", "last"),
    [
        ("classification?algo=knn&n_neighbors=", "error_by_k", 1, 193),
        ("clustering?algo=kmeans&n_clusters=", "elbow", 2, 10),
        ("clustering?algo=mixture&n_components=", "bic", 1, 8),
    ],
)
def test_the_label_of_a_guide_stands_on_the_side_with_room(link, view, first, last):
    charts = (panel(mlviz.run(f"{link}{k}"), view).figures[0] for k in (first, last))
    sides = [chart["layout"]["shapes"][0]["label"]["xanchor"] for chart in charts]
    assert sides == ["left", "right"]
