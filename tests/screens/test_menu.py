"""The views on offer, and the numbers in those that belong to no one algorithm."""

import numpy as np
import pytest

import mlviz
from mlviz.engine import links
from mlviz.screens import views
from mlviz.screens.stage import stage_frame
from tests.discovery import ALGORITHMS, resolve
from tests.reading import panel, view_frame
from tests.screens.checking import checked


def frame(link, name):
    return checked(view_frame(mlviz.run(link).resolved, name))


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("reduction", "loadings"),
        ("rules", "rules"),
        ("classification?algo=logistic", "sigmoid"),
        ("classification?algo=knn", "error_by_k"),
        ("classification?algo=forest", "members"),
        ("classification?algo=boosting", "loss_by_round"),
        ("trees", "candidates"),
        ("clustering", "elbow"),
        ("clustering?algo=dbscan", "k_distance"),
        ("clustering?algo=hierarchical", "dendrogram"),
    ],
)
def test_an_algorithm_opens_on_the_view_that_explains_it(link, name):
    assert views.open_view(links.read(*links.split(link))) == name


def test_a_link_can_name_every_view_and_no_other():
    offered = {
        each["name"]
        for page, algo in ALGORITHMS
        for data in ({}, {"data": "spheres"})
        for each in views.switcher(resolve(page, {"algo": algo, "pin": "x", **data}))
    }
    assert offered | {"none"} == set(links.pane_params()[0].options)


def test_only_a_librarys_names_stand_beside_labels():
    def symbols(link):
        controls = stage_frame(mlviz.run(link).resolved).decoded()["controls"]
        return {control.get("symbol") for control in controls} - {None}

    assert symbols("classification") == {"gamma", "C", "class_weight"}
    assert symbols("rules") == {"min_support", "max_len"} and not symbols("foundations")


def test_a_long_table_is_sorted_whole_and_then_paged():
    xs = np.sort(mlviz.run("classification").context.data.X[:, 0])[::-1]
    second = frame("classification?sort=-0&table_page=2", "table")
    assert [row[0] for row in second["tables"][0]["rows"]] == [f"{x:z.3f}" for x in xs[100:200]]
    assert second["controls"][0]["slider"]["high"] == 3


@pytest.mark.parametrize("keys", ["sort=99", "sort=x", "table_page=-1", "table_page=²", "sort=--1"])
def test_a_senseless_order_or_page_shows_the_first(keys):
    assert frame(f"trees?{keys}", "table")["tables"][0]["rows"][0][:2] == ["sunny", "hot"]


def test_gaps_sort_last_either_way():
    for sort in ("2", "-2"):
        rows = frame(f"trees?data=penguins&sort={sort}&table_page=4", "table")["tables"][0]["rows"]
        assert [row[2] == "–" for row in rows[-3:]] == [False, True, True]


def test_a_typed_row_gets_the_models_answer():
    typed = "&typed=outlook%3Dsunny&typed=humidity%3D"
    assert "play: no" in frame(f"trees?algo=id3{typed}high", "new_row")["lines"][0]
    assert "play: yes" in frame(f"trees?algo=id3{typed}normal", "new_row")["lines"][0]


@pytest.mark.parametrize(("page", "algo"), ALGORITHMS)
def test_every_formula_is_understood(page, algo):
    formulas = checked(view_frame(resolve(page, {"algo": algo}), "idea"))["formulas"]
    assert formulas and all(each.startswith("<math") and "\\" not in each for each in formulas)


def test_hover_names_the_columns_and_takes_no_template_from_them(tmp_path):
    (tmp_path / "t.csv").write_text("100%{y},age,k\n" + "1.5,2,a\n2.5,7,b\n4.5,1,a\n" * 9)
    result = mlviz.run("classification?algo=tree", tmp_path / "t.csv")
    points = next(t for t in result.figure.data if t.name == "a")
    assert "100&#37;{y}: %{x:.3~f}<br>age: %{y:.3~f}" in points.hovertemplate
    assert panel(result, "confusion").figures[0]["data"][0]["hovertext"][0][0].endswith("“a”")


def test_long_names_stay_apart_on_an_axis_and_whole_in_a_sentence(tmp_path):
    kinds = [f"Faculty of first choice in the {x} and applied sciences" for x in ("life", "earth")]
    rows = "".join(f"{i % 7}.5,{i % 5}.25,{kinds[i % 2]}\n" for i in range(40))
    (tmp_path / "t.csv").write_text("a,b,k\n" + rows)
    result = mlviz.run("classification?algo=tree", tmp_path / "t.csv")
    assert len(set(panel(result, "confusion").figures[0]["layout"]["yaxis"]["ticktext"])) == 2
    answer = view_frame(result.resolved, "new_row").decoded()
    assert any(kind in answer["lines"][0] for kind in kinds) and answer["highlighted"]["marks"]


def test_the_slider_of_an_explanation_shows_the_row_that_was_clicked():
    x, y = mlviz.run("classification").context.data.X[90]
    assert frame(f"classification?at={x}_{y}", "why")["controls"][0]["value"] == "91"
