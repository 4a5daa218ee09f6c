import mlviz
from tests.reading import panel


def test_tree_thresholds_are_in_own_units():
    raw, scaled = (
        panel(mlviz.run(f"classification?algo=tree&data=wine&max_depth=2&scale={scale}"), "tree")
        for scale in ("none", "standard")
    )
    assert raw.figures[0]["layout"]["annotations"] == scaled.figures[0]["layout"]["annotations"]


def test_any_node_of_a_deep_tree_can_be_brought_into_a_readable_view():
    link = "classification?algo=tree&data=uniform&n=100"
    count = mlviz.run(link).context.fit.model.tree_.node_count
    for node in range(0, count, 5):
        figure = panel(mlviz.run(f"{link}&node={node}"), "tree").figures[0]
        assert str(node) in [note.get("name") for note in figure["layout"]["annotations"]]
        assert figure["layout"]["meta"]["min_width"] <= 1100
