import pytest

import mlviz
from tests.projects import customers
from tests.reading import panel

LINK = "clustering?target=none&features=spend&features=calls&n_clusters=4"


def test_the_profile_is_that_of_pandas_largest_first():
    result = mlviz.run(
        LINK, customers().assign(size=1.5, id=range(400)).assign(size=lambda df: df["age"] / 7)
    )
    groups, profile = result.rows().groupby("Cluster"), result.summary()["tables"]["profile"]
    assert [row["size"] for row in profile] == sorted(groups.size(), reverse=True)
    for row in profile:
        group = groups.get_group(str(row["cluster"]))
        assert (row["age"], row["size_"]) == pytest.approx(group[["age", "size"]].mean().tolist())
        assert row["plan"] == group["plan"].mode()[0] and "id" not in row


def test_a_name_reaches_the_legend_and_the_rows_and_stays_with_its_cluster():
    df = customers()
    start = panel(mlviz.run(LINK, df), "profile").controls[1].start
    named = mlviz.run(f"{LINK}&cluster_names={start}<i>Big", df)
    assert "&lt;i&gt;Big" in [trace.name for trace in named.figure.data]
    rows = named.rows()
    cluster, size = start.removesuffix("=").split("/")
    assert list(rows.loc[rows["Cluster name"] == "<i>Big", "Cluster"]) == [cluster] * int(size)
    assert "Big" in named.summary()["link"]
    other = mlviz.run(f"{LINK.replace('=4', '=2')}&cluster_names={start}<i>Big", df)
    assert "Cluster name" not in other.rows()
