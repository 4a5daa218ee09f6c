"""Every row comes back, as it was, with its result."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz.export.files import as_csv, grid_of
from tests.data.test_own_data import draw_everything
from tests.engine.test_script import assert_reproduces
from tests.files import run

LINES = [
    ["no", "card", "", "region", "income", "change", "share", "day", "income", "blank", "passed"]
]
LINES += [
    [
        f"{100 + 7 * i:05}",
        str(110101200301018271 + 1013 * i),
        f"Li {i} ",
        ["EU", "NA", "APAC"][i % 3],
        str(1989173 + 977 * i * i) if i != 4 else "",
        f"{i % 7 - 3.5:.2f}" if i not in (5, 6) else "- "[i - 5],
        f"{50 + i}%",
        f"2024-03-{i + 1:02}",
        "1,200.50" if i % 2 else "7",
        "",
        ["no", "yes"][i % 7 > 3] if i != 3 else "",
    ]
    for i in range(30)
]


def written():
    text = io.StringIO()
    csv.writer(text).writerows(LINES)
    return "Marks\n\n" + text.getvalue()


@pytest.mark.parametrize(
    "page", ["classification", "regression", "trees", "clustering", "reduction"]
)
def test_the_download_has_every_cell_as_written(page, tmp_path):
    frame = run(tmp_path, written(), f"{page}?").rows(as_written=True)
    saved = as_csv(frame.columns, grid_of(frame).rows, "link").decode("utf-8-sig")
    lines = list(csv.reader(io.StringIO(saved)))
    assert [line[:11] for line in lines] == LINES
    assert [line[11] for line in lines] == ["Row", *map(str, range(1, 31))]
    assert all(line[-2] for line in lines)


def test_numbers_stay_numbers_and_codes_stay_whole(tmp_path):
    rows = run(tmp_path, written(), "classification?algo=tree").rows()
    first = ["00100", "110101200301018271", "Li 0 ", "EU", 1989173, -3.5, 0.5, "2024-03-01", 7]
    assert rows.iloc[0, :9].tolist() == first and rows["region"][1] == "NA"
    assert rows["income"].dtype == "Int64" and rows["income"].isna().sum() == 1
    assert rows.loc[3, ["Row", "Used for", "Predicted"]].tolist() == [4, "No label", "no"]


@pytest.mark.parametrize("cell", ["=1+1", "+a", "-1+1", "@x", "-2|x"])
def test_a_formula_is_still_kept_as_text(cell):
    assert f"'{cell}" in as_csv(["a"], [[cell]], "").decode()


@pytest.mark.parametrize("page", ["clustering", "reduction"])
@pytest.mark.parametrize("target", ["passed", "share"])
def test_no_row_is_dropped_for_a_label_that_is_never_used(page, target, tmp_path):
    link = f"{page}?target={target}&engine=textbook&show_labels=true"
    result = run(tmp_path, written() + "00999,110101200301010001,x,EU,5,1,,2024-04-01,7,,\n", link)
    assert result.summary()["data"]["rows_used"] == 31
    assert "No label" in [trace.get("name") for trace in result.stage().figures[0]["data"]]
    draw_everything(result)
    assert_reproduces(result)
    assert mlviz.run(f"{page}?data=penguins&target=sex").summary()["data"]["rows_used"] == 344


def large(rows=30_000):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, 2)).round(3), columns=["a", "b"])
    table["kind"] = np.where(table["a"] > 0.5, "high", "low")
    table.loc[-7 + rows :, "kind"], table.loc[::2999, "b"] = "fraud", np.nan
    return table


def test_a_sample_keeps_every_class_and_the_other_rows_get_predictions(tmp_path):
    table = large()
    result = run(tmp_path, table.to_csv(index=False), "classification?algo=svm&kernel=linear")
    data, rows = result.context.data, result.rows()
    assert data.classes == ("fraud", "high", "low") and np.bincount(data.y)[0] == 7
    assert np.mean(data.y == 1) == pytest.approx(np.mean(table["kind"] == "high"), abs=0.001)
    assert "commoner in the sample than in the file: fraud" in " ".join(result.notices())
    others = rows[rows["Used for"] == "Not in the sample"]
    assert len(others) == 26_000 and np.mean(others["Predicted"] == others["kind"]) > 0.98
    assert_reproduces(result)


@pytest.mark.parametrize(
    ("link", "column", "answered"),
    [
        ("clustering?algo=kmeans&n_init=1", "Cluster", 21_000),
        ("clustering?algo=dbscan", "Cluster", 5000),
        ("reduction?algo=pca", "Dimension 1", 21_000),
    ],
)
def test_rows_outside_a_sample_get_a_result_where_the_model_has_one(
    link, column, answered, tmp_path
):
    result = run(tmp_path, large(21_000).to_csv(index=False), link)
    rows = result.rows()
    assert (len(rows), rows[column].count()) == (21_000, answered)
    assert (rows["Used for"] == "In the sample").sum() == len(result.context.data)


def test_a_point_is_the_row_of_that_number(tmp_path):
    result = run(tmp_path, written(), "classification?algo=knn&features=change&point=9")
    assert "Row 9" in result.stage().caption and "change = -2.5" in result.stage().caption
