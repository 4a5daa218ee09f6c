import random
import zipfile
from io import BytesIO
from itertools import product

import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz.data.upload import Upload
from tests.files import load, resolve, workbook

CLEAN = "size,price,kind\n1.5,1200,a\n2.25,,b\n-3,45000.5,a\n4,7,b\n"
QUIRKS = {
    "semicolons and decimal commas": "size;price;kind\n1,5;1200;a\n2,25;;b\n-3;45000,5;a\n4;7;b\n",
    "thousands": 'size,price,kind\n1.5,"1,200",a\n2.25,,b\n-3,"45,000.5",a\n4,7,b\n',
    "European thousands": "size;price;kind\n1,5;1.200;a\n2,25;;b\n-3;45.000,5;a\n4;7;b\n",
    "money and minus signs": "size|price|kind\n1.5|$1 200|a\n2.25||b\n−3|$45 000.50|a\n+4|$7|b",
    "tabs": CLEAN.replace(",", "\t"),
    "runs of tabs": "size\tprice\tkind\n1.5\t\t1200\ta\n2.25\tNA\tb\n-3\t45000.5\t\t\ta\n4\t7\tb\n",
    "runs of spaces": " size  price  kind\n 1.5  1200 a\n2.25  ? b\n  -3 45000.5 a\n 4  7 b \n",
    "Chinese commas": CLEAN.replace(",", "，"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "title": "Prices in the shop\n\n" + CLEAN,
    "title with a comma": "Prices, spring\n" + CLEAN,
    "padded title and note": "Prices,,\n,,\n" + CLEAN + ",,\nSource: our own,,\n",
    "units": CLEAN.replace("kind\n", "kind\n(cm),($),\n"),
    "a currency under the header": CLEAN.replace("kind\n", "kind\n,$,\n"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "total": CLEAN + "Total,46207.5,\n",
    "average and extremes": CLEAN + "Average,15402.5,\nMax,45000.5,\n最低分,7,\n",
    "Markdown": "".join(f"| {line.replace(',', ' | ')} |\n" for line in CLEAN.splitlines()).replace(
        "\n", "\n|---|--:|---|\n", 1
    ),
    "Excel's hint": "sep=,\n" + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n\n" for line in CLEAN.splitlines()),
    "trailing commas on rows only": "size,price,kind\n"
    + CLEAN.partition("\n")[2].replace("\n", ",\n"),
    "padded cells": CLEAN.replace(",", " , "),
    "quoted cells": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    **{f"{gap} for a number": CLEAN.replace(",,", f",{gap},") for gap in ("NA", "?", "-", "#N/A")},
    "workbook": workbook(
        blank=[],
        data=[
            ["Prices"],
            [],
            ["size", "price", "kind"],
            [1.5, 1200, "a"],
            [2.25, None, "b"],
            [-3, "45000.5", "a"],
            [4, 7, "b"],
        ],
    ),
}


@pytest.mark.parametrize("quirk", QUIRKS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(quirk):
    expected = {
        "size": [1.5, 2.25, -3, 4],
        "price": [1200, np.nan, 45000.5, 7],
        "kind": list("abab"),
    }
    pd.testing.assert_frame_equal(load(QUIRKS[quirk]).df, pd.DataFrame(expected))


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_chinese_names(encoding):
    text = "颜色,重量,好吃\n青绿,1.5,是\n乌黑,2.5,否\n浅白,2,是\n青绿,3,否\n"
    assert load(text.encode(encoding)).df["颜色"].tolist() == ["青绿", "乌黑", "浅白", "青绿"]


def test_no_header_repeated_and_reserved_names():
    assert list(load("1.5,2,a\n3,4.5,b\n5,6,a\n").df) == ["x1", "x2", "x3"]
    assert len(load("a,x\nb,y\na,y\n").df) == 3
    assert list(load("v,v,,all,v_2\n1,2,3,4,5\n6,7,8,9,0\n").df) == [
        "v",
        "v_3",
        "x3",
        "all_2",
        "v_2",
    ]
    assert list(load("2021,2022,2023\n1.5,2,3\n4,5.5,6\n").df) == ["2021", "2022", "2023"]


@pytest.mark.parametrize("seed", range(30))
def test_a_shuffled_table_of_categories_keeps_its_first_rows(seed):
    sizes, levels = ["2", "4", "more"], ["low", "med", "high"]
    rows = [",".join(row) + "\n" for row in product(levels, levels, sizes, sizes, ["ok", "bad"])]
    random.Random(seed).shuffle(rows)
    assert len(load("".join(rows))) == len(load("a,b,c,d,e\n" + "".join(rows))) == 162


def test_a_last_row_is_not_a_summary_for_its_first_word():
    assert len(load("who,mark\nAnn,1\nBo,5\nCy,4\nMax,3\n")) == 4
    assert len(load("grade,mark\ngood,1\naverage,5\ngood,4\naverage,3\n")) == 4


def test_the_size_line_of_scikit_learns_files_is_no_header():
    assert list(load("3,2,flat,round\n1.5,2,0\n2.5,7,1\n4,1,0\n").df) == ["x1", "x2", "x3"]


def test_a_skipped_line_is_reported():
    assert load(QUIRKS["padded title and note"]).notices[0].values == {"lines": "1, 9"}


def test_none_and_a_dash_are_categories_and_graded_numbers_are_too():
    frame = load("a,b,n\nNone,-,0\nMild,+,3+\nNone,-,3+\nNA,+,3+\nMild,+,1\nMild,-,2\n").df
    assert frame["a"].isna().sum() == 1 and frame["b"].nunique() == 2 and "3+" in set(frame["n"])


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("a,b,c\n1,2,3\n4,,5,6\n7,8,9\n", "Line 3 has 4 cells"),
        ("a,b,c\n1,2,3\n\n4,5\n7,8,9\n", "Line 4 has 2 cells"),
        ('a,b\n1,x\n2,"y\n3,z\n4,w\n', "line 3 is not closed"),
        ("a,b\n1,1\n2,2\n3,3o\n4,4\n5,5\n", "Line 4 has “3o” in “b”"),
        ("tea,jam,rye\ntea\njam,rye\ntea,jam,rye,oats\n", "use the Rules page"),
        ("a;b\n1,234;x\n2,500;y\n3;x\n", "Line 2 has “1,234”"),
        ("length\n1,5\n2,25\n3,5\n", "two columns or one number"),
        ("a,b\n1,2\n", "at least two"),
        (" \n\n", "empty"),
        (b"", "empty"),
        (bytes(range(256)) * 9, "format cannot be read"),
        (b"PK\x03\x04 broken", "not a workbook"),
        (b"\xd0\xcf\x11\xe0 broken", "not a workbook"),
        (("1," * 2001 + "1\n") * 3, "2,000 columns"),
        ("1\n" * 200_050, "200,000 rows"),
    ],
    ids=range(15),
)
def test_a_broken_or_ambiguous_file_is_refused_by_cause_and_line(content, named):
    with pytest.raises(mlviz.InputError, match=named):
        load(content)


def test_each_refusal_has_its_way_out():
    stray, doubtful = "a,b\n1,1\n2,2\n3,3o\n4,4\n5,5\n", "a;b\n1,234;x\n2,500;y\n3;x\n"
    assert load(stray, as_number="b").df["b"].isna().sum() == 1
    assert "3o" in set(load(stray, as_text="b").df["b"])
    assert [load(doubtful, decimal=mark).df["a"][0] for mark in ("comma", "point")] == [
        1.234,
        1234,
    ]
    assert load("length\n1,5\n2,25\n3,5\n", delimiter="single").df["length"][1] == 2.25
    assert list(load("größe,b\n1,2\n3,5\n".encode("cp850"), encoding="cp850").df) == [
        "größe",
        "b",
    ]
    with pytest.raises(mlviz.InputError, match="Line 1 is not valid utf-8"):
        load("größe,b\n1,2\n3,5\n".encode("cp850"), encoding="utf-8")


def test_a_sheet_can_be_chosen():
    book = workbook(first=[["a"], [1], [5]], second=[["b"], [2], [7]])
    assert list(load(book).df) == ["a"] and list(load(book, sheet="second").df) == ["b"]


def test_size_limits():
    with pytest.raises(mlviz.InputError, match="20 MB"):
        Upload("big.csv", bytes(20 * 2**20 + 1))
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(151 * 2**20))
    with pytest.raises(mlviz.InputError, match="unpacks"):
        load(packed.getvalue())
    far = workbook(data=[["a"], *([[]] * 20_000), {"XFD": 1}])
    with pytest.raises(mlviz.InputError, match="stray cells"):
        load(far)


def test_ids_constants_and_the_target_are_not_features():
    rows = "".join(f"{i + 7},n{i},same,{i}.0,{i * i % 5}.5,{'ab'[i % 2]}\n" for i in range(8))
    settings = resolve("id,name,fixed,time,value,kind\n" + rows).experiment.settings
    assert (settings["features"], settings["target"]) == (("time", "value"), "kind")


@pytest.mark.parametrize("remark", ["checked", "note {}", ""])
def test_a_last_column_of_remarks_does_not_move_the_target(remark):
    rows = "".join(f"{i}.5,{'xyz'[i % 3]},{'ab'[i % 2]},{remark.format(i)}\n" for i in range(12))
    assert resolve("size,town,kind,remarks\n" + rows).experiment.settings["target"] == "kind"


def test_the_columns_to_plot_are_chosen_on_training_rows_only():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(100, 6)), columns=list("abcdef")).assign(
        y=np.arange(100) % 2
    )
    table[["b", "e"]] += 1.5 * table[["y"]].to_numpy()
    first = resolve(table.to_csv(index=False), "classification")
    table.loc[first.data.validation, "a"] += 1000 * table["y"]
    second = resolve(table.to_csv(index=False), "classification")
    assert first.data.features == second.data.features == ("b", "e")


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_survive_any_usual_way_of_saving(seed):
    rng, count = random.Random(seed), 8 + seed
    words = ["red", "dark blue", 'say "hi"', "a,b", "x;y", "绿色", "=1+1"]
    table = pd.DataFrame({"colour": rng.choices(words, k=count)})
    for i in range(rng.randint(1, 4)):
        table[f"size {i}"] = [round(rng.uniform(-5e3, 5e3), 2) for _ in range(count)]
        table.loc[rng.randrange(1, count), f"size {i}"] = np.nan
    delimiter, decimal = rng.choice([",.", ";,", ";.", "\t.", "\t,", "|."])
    text = table.to_csv(
        index=False,
        sep=delimiter,
        decimal=decimal,
        na_rep=rng.choice(["", "NA", "?"]),
        lineterminator=rng.choice(["\n", "\r\n"]),
    )
    raw = (rng.choice(["", "My table\n"]) + text).encode(
        rng.choice(["utf-8", "utf-8-sig", "utf-16"])
    )
    pd.testing.assert_frame_equal(load(raw).df, table)


@pytest.mark.parametrize("page", ["classification", "rules"])
@pytest.mark.slow
def test_damaged_files_are_read_or_refused_but_never_crash(page):
    refused = 0
    for seed in range(300):
        rng, raw = random.Random(seed), bytearray(CLEAN.encode())
        for _ in range(rng.randint(1, 8)):
            at = rng.randrange(len(raw))
            raw[at : at + rng.randint(0, 3)] = rng.choices(
                b',;\t\n\r "\0\xffa1.-', k=rng.randint(0, 2)
            )
        refused += resolve(bytes(raw), page).refusal is not None
    assert 0 < refused < 300
