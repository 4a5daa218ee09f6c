"""The Data page's question, its charts and preparations, and what follows a file from it."""

from urllib.parse import parse_qsl

import numpy as np
import pytest

import mlviz
from mlviz.base.quiet import quiet
from mlviz.data.upload import Upload
from mlviz.engine import links
from mlviz.screens import data_page
from mlviz.screens.visit import Visit
from mlviz.studies import folds
from tests.projects import EVERYTHING, customers
from tests.screens.checking import checked


def frame(query, df=None, make=data_page.main_frame):
    visit = Visit(upload=None if df is None else Upload.from_frame(df))
    with quiet():
        return checked(make(parse_qsl(query), visit))


def control(shown, key):
    return next(each for each in shown["controls"] if each["key"] == key)


@pytest.mark.parametrize("source", data_page.SOURCES)
@pytest.mark.slow
def test_every_answer_on_every_set_has_its_charts_and_a_way_on(source):
    for target, _ in control(frame(f"data={source}"), "target")["options"]:
        query = f"data={source}&target={target}"
        shown = frame(query)
        assert shown["figures"] and not shown["rejected"], query
        assert control(shown, "target")["value"] == target
        for _, address in shown["onward"]:
            if not address.startswith("compare"):
                assert str(mlviz.run(address).summary()["data"]["target"]).lower() == target
        for view in shown["views"]:
            found = frame(f"{query}&view={view['name']}", make=data_page.view_frame)
            assert (found["view"], found["status"]) == (view["name"], "ready"), query


@pytest.mark.parametrize(
    ("query", "pages"),
    [
        ("", ["classification", "trees", "compare"]),
        ("target=spend", ["regression", "compare"]),
        ("target=calls&task=regression", ["regression", "compare"]),
        ("target=none", ["clustering", "reduction"]),
    ],
)
def test_the_answer_decides_where_a_file_goes_on(query, pages):
    shown = frame(f"data=file&{query}&features=age&features=plan&test=0.2", customers())
    assert [address.partition("?")[0] for _, address in shown["onward"]] == pages
    assert set(pages) - {"compare"} <= shown["carry"].keys()
    assert all(
        "features=age&features=plan&test=0.2" in each
        for page, each in shown["carry"].items()
        if page
    )
    assert ("regression" in shown["carry"]) == ("regression" in pages)


def test_bars_count_rows_and_correlations_are_those_of_pandas():
    result = mlviz.run(EVERYTHING, df := customers())
    chart = result.view("charts").figure
    place = [note.text for note in chart.layout.annotations].index(
        next(n.text for n in chart.layout.annotations if "plan" in n.text)
    )
    gone = next(t for t in chart.data if t.xaxis == f"x{place + 1}" and t.name == "gone")
    assert list(gone.y) == df[df["left"] == "gone"]["plan"].value_counts().sort_index().tolist()
    numbers = df.assign(left=df["left"] == "stays")[["left", "age", "spend", "calls"]]
    assert np.allclose(result.view("correlations").figure.data[0].z, numbers.corr().round(2))


@pytest.mark.parametrize("column", ["age", "spend", "calls"])
def test_each_preparation_scores_as_it_does_once_applied(column):
    from mlviz.studies import preparations

    df, link = customers(200), f"{EVERYTHING}&metric=roc_auc&column={column}"
    grid = preparations.prepare(mlviz.run(link, df).resolved).table
    assert len(grid.picks) >= 3
    for name, row in zip(grid.picks[1:], grid.rows[1:], strict=True):
        resolved = mlviz.run(f"{link}&preparation={name}", df).resolved
        (action,) = preparations.prepare(resolved).actions
        applied = links.edited(resolved, parse_qsl(action.query, keep_blank_values=True))
        assert applied.experiment.settings != resolved.experiment.settings
        assert row[1].startswith(f"{sum(folds.scores(applied)) / 5:.3f} ±")
