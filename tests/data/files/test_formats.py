"""The formats that courses hand out, and how cells become numbers, dates and codes."""

import gzip
import json
import zipfile
from io import BytesIO

import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz.data.upload import Upload
from mlviz.engine import links
from tests.engine.test_script import assert_reproduces, defined, run_without_mlviz
from tests.files import load, ods, resolve, run, workbook

ROWS = [[1.001, 12, "flat one"], [2.5, None, "round"], [3.25, 7, "flat one"], [4.75, 30, "round"]]
TABLE = pd.DataFrame(ROWS, columns=["width", "depth", "sort"])
ARFF = (
    "% stones\n@RELATION my stones\n\n@attribute width REAL [0, 9]\n@attribute 'depth'\tinteger\n"
)
ARFF += "@attribute sort{'flat one', round}\n\n@data\n"
TABS = TABLE.to_csv(sep="\t", index=False, header=False)
FORMATS = {
    "ARFF": ARFF + "1.001,12,'flat one'\n2.5,?,round\n% more\n3.25, 7, 'flat one'\n4.75,30,round\n",
    "sparse ARFF": ARFF
    + "{0 1.001,1 12}\n{0 2.5,1 ?,2 round}\n{0 3.25,1 7}\n{0 4.75,1 30,2 round}",
    "Orange": "width\tdepth\tsort\nc\tcontinuous\td\n\t\tclass\n" + TABS,
    "Orange without roles": "width\tdepth\tsort\nc\tc\tflat\\ one round\n\t\t\n" + TABS,
    "Orange in one line": "C#width\tdepth\tcD#sort\n" + TABS,
    "spaces and tabs": 'width  depth\tsort\n1.001   12\t"flat one"\n2.5 NA\t"round"\n'
    '3.25   7\t"flat one"\n4.75  30\t"round"\n',
    "JSON records": TABLE.to_json(orient="records", indent=2),
    "JSON lines": TABLE.to_json(orient="records", lines=True),
    "JSON columns": TABLE.to_json(),
    "JSON index": TABLE.to_json(orient="index"),
    "JSON split": TABLE.to_json(orient="split"),
    "JSON in a wrapper": json.dumps({"n": 4, "data": json.loads(TABLE.to_json(orient="records"))}),
    "Parquet": TABLE.astype({"width": "float32", "sort": "category"}).to_parquet(),
    "ods": ods(list(TABLE), *([c or "" for c in row] for row in ROWS)),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_table_and_a_script(name, tmp_path):
    pd.testing.assert_frame_equal(load(FORMATS[name]).df, TABLE)
    result = run(tmp_path, FORMATS[name], "classification?algo=tree")
    assert result.summary()["data"]["target"] == "sort"
    assert result.rows(as_written=True)["width"].tolist() == ["1.001", "2.5", "3.25", "4.75"]
    assert_reproduces(result)


@pytest.mark.parametrize("names", ["1234", "3974", "abcd"])
def test_the_row_names_of_write_table_are_an_id(names):
    rows = zip(names, [1.5, 2.5, 0.5, 9], [4, 2, 8, 1], strict=True)
    table = load('"a" "b" "who"\n' + "".join(f'"{n}" {a} {b} "Li, {b % 2}"\n' for n, a, b in rows))
    assert list(table.df) == ["x1", "a", "b", "who"] and table.set_aside == {"x1": "id"}


def test_declared_types_and_roles_are_kept():
    rows = "".join(f"{i % 2}\t{i % 3}\t{i}.5\t{i * i}.5\n" for i in range(12))
    data = resolve("sick\tward\tage\tnote\nd\td\tc\tc\nclass\t\t\tmeta\n" + rows).data
    assert (data.target, data.features, data.is_number) == ("sick", ("ward", "age"), [False, True])


def test_letters_in_rows_are_not_taken_for_types():
    assert len(load("p,q,r\nc,d,s\nc,m,i\nd,d,c\ns,c,m\n").df) == 4


def zipped(name):
    saved = BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr(name, "a,b\n1,2\n")
    return saved.getvalue()


FOREIGN = {
    "PDF": b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n",
    "HTML": "<table>\n<tr><td>a, b</td></tr>\n<tr><td>1, 2</td></tr>\n</table>\n",
    "XML": '<?xml version="1.0"?>\n<rows>\n<row a="1" b="2"/>\n</rows>\n',
    "RTF": "{\\rtf1\\ansi a, b\\par\n1, 2\\par\n3, 4}",
    "SQL": "-- dump\nCREATE TABLE t (a, b);\nINSERT INTO t VALUES (1, 2);\n",
    "LIBSVM": "1 1:0.5 3:2\n-1 1:0.25 2:1\n1 2:1 3:7\n",
    "YAML": "- a: 1\n  b: 2\n- a: 3\n  b: 4\n",
    "notebook": '{\n "cells": [{"cell_type": "code"}, {"cell_type": "markdown"}], "nbformat": 4}',
    "script": "import pandas as pd\nx, y = 1, 2\nprint(x, y)\n",
    "zip": zipped("table.csv"),
    "Word": zipped("word/document.xml"),
    "gzip": gzip.compress(b"a,b\n1,2\n3,4\n", mtime=0),
    "JSON settings": '{"name": "x", "version": 2}',
    "cut Parquet": FORMATS["Parquet"][:200],
}


@pytest.mark.parametrize("page", ["classification", "rules"])
@pytest.mark.parametrize("name", FOREIGN)
def test_any_other_format_is_refused_with_the_list(name, page):
    with pytest.raises(mlviz.InputError, match=r"ARFF, Orange's \.tab, JSON records and Parquet"):
        load(FOREIGN[name], page)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (ARFF + "1,2,round\n1,2,square\n", "Record 2 after @data"),
        ('[{"a": 1}, {"a": oops}]', "broken near .*oops"),
        (json.dumps([{"a": a} for a in (1, 2, "x", 4, 5)]), "Record 3 has “x”"),
        (ods([(1, 'table:number-columns-repeated="20000000"')]), "stray cells"),
        (pd.DataFrame({"a": np.zeros(200_001)}).to_parquet(), "200,000 rows"),
    ],
    ids=range(5),
)
def test_a_fault_in_a_format_is_named(content, named):
    with pytest.raises(mlviz.InputError, match=named):
        load(content)


def test_a_merged_cell_holds_its_value_in_every_row():
    rows = [["Harvest"], ["site", "kg"], ["A", 1], [None, 2], ["B", 5], [None, 3]]
    down = 'table:number-rows-spanned="2"'
    for book in (
        workbook(merged=["A1:B1", "A3:A4", "A5:A6"], data=rows),
        ods(rows[1], [("A", down), 1], rows[3], [("B", down), 5], rows[5]),
    ):
        assert load(book).df.to_dict("list") == {"site": list("AABB"), "kg": [1, 2, 5, 3]}


def test_the_lower_of_two_header_lines_names_the_columns():
    rows = [["who", "form", "marks"], [None, None, "art", "sums"]]
    rows += [["a", "p", 1, 2], ["b", "p", 5, 3], ["c", "q", 4, 9]]
    assert list(load(workbook(merged=["A1:A2", "B1:B2", "C1:D1"], data=rows)).df) == [
        "who",
        "form",
        "art",
        "sums",
    ]


def test_a_workbooks_numbers_skip_the_decimal_guess():
    frame = load(workbook(data=[["w", "t"], [1.001, "0,5"], [2.002, 1.125], ["3,5", "2,5"]])).df
    assert frame.to_dict("list") == {"w": [1.001, 2.002, 3.5], "t": [0.5, 1.125, 2.5]}


def test_the_header_line_can_be_chosen():
    text = "made,by\nwhen,now\nsize,kind\n1.5,a\n2,b\n4,a\n"
    assert load(text, first_line="3").df.to_dict("list") == {
        "size": [1.5, 2, 4],
        "kind": list("aba"),
    }
    assert load("till,two\ntea,jam\ntea\n", "rules", first_line="2").items == ("jam", "tea")


def column(*cells, **settings):
    return load("n|v\n" + "".join(f"{i}.5|{cell}\n" for i, cell in enumerate(cells)), **settings)


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-01-02", "2024-03-13"),
        ("2024/1/2", "2024/3/13"),
        ("02/01/2024", "13/03/2024"),
        ("1/2/24", "3/13/24"),
        ("02.01.2024", "13.03.2024"),
        ("2024年1月2日", "2024年3月13日"),
        ("Jan 2, 2024", "Mar 13, 2024"),
        ("2024-01-02 00:00:00", "2024-03-13T00:00:00Z"),
    ],
)
def test_dates_are_days(cells):
    table = column(*cells, "")
    np.testing.assert_array_equal(table.df["v"], [19_724, 19_795, np.nan])
    assert table.dates == {"v"}


def test_dates_that_read_both_ways_wait_for_an_answer():
    cells = "01/02/2024", "03/02/2024", "05/02/2024"
    assert column(*cells).set_aside == {"v": "which_date"} and column(*cells).doubts == ("dates",)
    assert column(*cells, dates="day_first").df["v"].diff()[1] == 2
    assert column(*cells, dates="month_first").df["v"].diff()[1] == 60


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (("4.5 cm", "12 cm", "?"), [4.5, 12, np.nan]),
        (("4,5kg", "-3kg", "7kg"), [4.5, -3, 7]),
        (("1 year", "2 years", "30 years"), [1, 2, 30]),
        (("80m2", "95m2", "61m2"), [80, 95, 61]),
        (("25°C", "−3°C", "0°C"), [25, -3, 0]),
        (("100元", "5元", "8元"), [100, 5, 8]),
        (("1.5", "inf", "-Infinity"), [1.5, np.nan, np.nan]),
    ],
)
def test_one_unit_leaves_a_number_and_infinity_a_gap(cells, numbers):
    np.testing.assert_array_equal(column(*cells).df["v"], numbers)


@pytest.mark.parametrize(
    "cells",
    [
        ("4 cm", "9 mm", "2 m"),
        ("1st", "2nd", "3rd"),
        ("1班", "2班", "3班"),
        ("00100", "20000", "00107"),
    ],
)
def test_mixed_units_and_padded_codes_stay_text(cells):
    assert column(*cells).df["v"].tolist() == list(cells)


def test_a_cell_in_another_unit_sets_its_column_aside():
    cells = "4 cm", "5 cm", "9 mm", "6 cm"
    assert column(*cells).set_aside == {"v": "mixed_units"}
    np.testing.assert_array_equal(column(*cells, as_number="v").df["v"], [4, 5, np.nan, 6])


def test_na_among_codes_is_a_code_unless_numbers_have_it_too():
    text = "region,size\nEU,1.5\nNA,2\nAPAC,{}\nNA,4\n"

    def gaps(size, **settings):
        return load(text.format(size), **settings).df["region"].isna().sum()

    assert (gaps(""), gaps("NA"), gaps("", na="gap"), gaps("NA", na="code")) == (0, 2, 2, 0)
    assert column("YES", "NA", "NO").df["v"].isna().sum() == 1


def test_the_pages_language_settles_a_few_chinese_labels_once():
    raw = ("a,b,y\n" + "1.5,2,男\n2.5,7,女\n" * 20).encode("gbk")

    def read(upload, lang):
        return links.read("classification", [("data", "file")], lang, upload)

    chinese = Upload("mine.csv", raw, "zh")
    assert read(chinese, "zh").data.classes == read(chinese, "en").data.classes == ("女", "男")
    unsure = read(Upload("mine.csv", raw), "en")
    assert unsure.notices[0].values == {"words": "ÄÐ, Å®", "encoding": "cp1252"}
    assert "gb18030: 男, 女" in unsure.controls["encoding"].param.labels


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
@pytest.mark.slow
def test_the_script_for_a_chinese_file_runs_from_disk(encoding, tmp_path):
    text = "颜色,重量,好吃\n青绿,1.5,是\n乌黑,2.5,否\n浅白,2,是\n青绿,3,否\n"
    result = run(tmp_path, text.encode(encoding), "classification?algo=tree")
    assert run_without_mlviz(result.code(), tmp_path) == pytest.approx(
        defined(result.summary()["metrics"])
    )


def test_the_whole_file_decides_the_encoding():
    assert resolve("a,b\n1,2\n3,5\n").controls["encoding"].value == "utf-8"
    late = "a,b\n" + "1.5,plain\n" * 30_000 + "2.5,café\n"
    assert load(late.encode("cp1252")).df["b"].iloc[-1] == "café"
