import mlviz


def test_textbook_umap_is_trustworthy_on_digits():
    summary = mlviz.run("reduction?algo=umap&engine=textbook&data=digits&scale=none").summary()
    assert summary["metrics"]["trustworthiness"] > 0.975
    assert "engine=textbook" in summary["link"]
