import json
import random

import pandas as pd
import pytest

import mlviz
from tests.engine.test_script import assert_reproduces
from tests.files import load, resolve, run, workbook

BASKETS = [
    ["milk", "bread"],
    ["bread", "jam", "NA"],
    ["milk"],
    ["jam", "bread", "milk"],
    ["NA", "milk"],
]
PADDED = [[*basket, "", ""][:3] for basket in BASKETS]
ITEMS = ["milk", "bread", "jam", "NA"]


def by_line(mark, baskets=BASKETS):
    return "".join(mark.join(basket) + "\n" for basket in baskets)


def by_row(header, baskets=BASKETS):
    return header + "".join(
        f"{100 + i},{item}\n" for i, basket in enumerate(baskets) for item in basket
    )


def as_matrix(yes, no, baskets=BASKETS):
    rows = ([f"T{i}", *(yes if item in b else no for item in ITEMS)] for i, b in enumerate(baskets))
    return by_line(",", [["id", *ITEMS], *rows])


def contents(baskets):
    return [set(baskets.matrix.columns[row]) for row in baskets.matrix.to_numpy()]


LAYOUTS = {
    **{repr(mark): by_line(mark) for mark in (",", ", ", "，", "、", "\t", " ", ";")},
    "mixed commas": by_line(",", BASKETS[:2]) + by_line("，", BASKETS[2:]),
    "padded": by_line(",", PADDED),
    "padded and headed": by_line(
        ",", [["item1", "item2", "item3"], *([*b, "", ""][:3] for b in BASKETS)]
    ),
    "numbered": by_line(",", [[f"T{i}", *basket] for i, basket in enumerate(BASKETS)]),
    "numbered and quoted": "TID,Items\n"
    + "".join(f'{i},"{", ".join(b)}"\n' for i, b in enumerate(BASKETS)),
    "title": "Till roll\n\n" + by_line(","),
    "comments and a fence": "# from the till\n```csv\n" + by_line(",") + "```\n",
    "long": by_row("order,product\n"),
    "long, with a key typed full-width": by_row("order,product\n").replace("100", "１００", 1),
    "long without a header": by_row(""),
    "0/1": as_matrix("1", "0"),
    "True/False": as_matrix("True", "False"),
    "workbook": workbook(sheet=BASKETS),
    "one quoted cell": "".join(f'"{",".join(b)}"\n' for b in BASKETS),
    "one quoted cell, headed": "Transaction\n" + "".join(f'"{",".join(b)}"\n' for b in BASKETS),
    **{
        f"labelled {label}": "".join(
            f"{label.format(i)}{', '.join(b)}\n" for i, b in enumerate(BASKETS)
        )
        for label in (
            "T{}: ",
            "T{}：",
            "{}. ",
            "T{} ",
            "Order {}: ",
            "T{}\t",
            "T{} - ",
            "T{}=",
            "- ",
            "• ",
        )
    },
    "in braces": "".join(f"T{i}: {{{', '.join(b)}}}\n" for i, b in enumerate(BASKETS)),
    "as sets": "".join(f"T{i} = {{{', '.join(b)}}}\n" for i, b in enumerate(BASKETS)),
    "one Python list": f"dataset = {BASKETS}".replace("], ", "],\n    "),
    "a bare Python list": str(BASKETS),
    "Markdown": "| TID | Items |\n|---|---|\n"
    + "".join(f"| T{i} | {', '.join(b)} |\n" for i, b in enumerate(BASKETS)),
    "Python lists": "".join(f"{b}\n" for b in BASKETS),
    "headed 0,1,2": pd.DataFrame(PADDED).to_csv(index=False),
    "headed 0,1,2 with an index": pd.DataFrame(PADDED).to_csv(),
    "counted": by_line(
        ",",
        [
            ["Item(s)", "Item 1", "Item 2", "Item 3"],
            *([str(len(b)), *b, "", ""][:4] for b in BASKETS),
        ],
    ),
    "long, by customer": by_row("customer,item\n"),
    "long, with a comma after each line": by_row("order,product\n").replace("\n", ",\n"),
    "quantities with exponents": as_matrix("2.0E+00", "0.0E+00"),
    "quantities and gaps": as_matrix("3", "n/a"),
    "quantities and a remark": as_matrix("3", "0")
    .replace("\n", ",seen\n")
    .replace("seen", "note", 1),
    "quantities": as_matrix("3", "0"),
    "quantities and blanks": as_matrix("2.0", ""),
    "JSON lists": json.dumps(BASKETS),
    "JSON records": json.dumps([{"id": i, "items": b} for i, b in enumerate(BASKETS)]),
    "ARFF": "@relation till\n"
    + "".join(f"@attribute '{item}' {{ t}}\n" for item in ITEMS)
    + "@data\n"
    + by_line(",", [["t" if item in b else "?" for item in ITEMS] for b in BASKETS]),
    "merged orders": workbook(
        merged=["A2:A3", "A4:A6", "A8:A10", "A11:A12"],
        sheet=[
            ["order", "item"],
            *([None if j else f"T{i}", x] for i, b in enumerate(BASKETS) for j, x in enumerate(b)),
        ],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_is_guessed_and_gives_the_same_baskets(layout, tmp_path):
    assert contents(load(LAYOUTS[layout], "rules")) == list(map(set, BASKETS))
    assert_reproduces(run(tmp_path, LAYOUTS[layout], "rules?exclude=jam"))


@pytest.mark.parametrize("seed", range(25))
def test_random_baskets_survive_every_layout(seed):
    rng = random.Random(seed)
    baskets = [rng.sample(ITEMS, rng.randint(1, 4)) for _ in range(rng.randint(5, 40))]
    for text in (
        by_line(",", baskets),
        by_row("order,item\n", baskets),
        as_matrix("1", "0", baskets),
    ):
        assert contents(load(text, "rules")) == list(map(set, baskets))


def test_baskets_of_equal_length_are_not_mistaken_for_a_table():
    baskets = [["a", "b", "c"], ["b", "d", "a"], ["c", "d", "e"], ["a", "e", "b"]]
    assert contents(load(by_line(" ", baskets), "rules")) == list(map(set, baskets))


@pytest.mark.parametrize("seed", range(60))
def test_a_few_typed_lines_of_one_length_are_baskets(seed):
    rng, size = random.Random(seed), 2 + seed % 3
    shop = ["tea", "jam", "rye", "oats", "figs", "kale", "salt", "soap"]
    baskets = sorted(sorted(rng.sample(shop, size)) for _ in range(rng.randint(3, 10)))
    assert contents(load(by_line(", ", baskets), "rules")) == list(map(set, baskets))


def test_lines_that_repeat_a_value_are_rows_of_a_table():
    found = load("red,yes,no\nblue,no,no\nred,yes,yes\nblue,no,yes\nred,no,no\n", "rules")
    assert contents(found)[2] == {"x1=red", "x2=yes", "x3=yes"}


def test_any_table_becomes_column_equals_value(tmp_path):
    text = "id,sky,heat\n" + "".join(
        f"{i},{['sun', 'rain'][i % 2]},{i * 1.5 if i else ''}\n" for i in range(13)
    )
    first, second, *_ = contents(load(text, "rules"))
    assert (
        first == {"sky=sun"}
        and "sky=rain" in second
        and any(i.startswith("heat=[1.5, 6]") for i in second)
    )
    assert_reproduces(run(tmp_path, text, "rules?algo=fpgrowth"))


def test_several_key_columns_and_excluded_items():
    text = "day,till,item\n1,1,tea\n1,1,bun\n2,1,tea\n2,2,NONE\n2,1,\n"
    found = load(text, "rules", layout="long", basket=["day", "till"], item="item", exclude="NONE")
    assert contents(found) == [{"tea", "bun"}, {"tea"}]
    assert [notice.key for notice in found.notices] == ["file.no_item", "file.emptied"]


def test_two_spellings_stay_apart_and_are_pointed_out():
    assert load("tea,bun\nTea\ntea\n", "rules").notices[0].values == {"one": "tea", "other": "Tea"}
    assert load("a,b\n1,Yes\n5,yes\n3,No\n9,No\n").notices[0].key == "file.lookalikes"


def test_a_matrix_with_a_stray_cell_names_it():
    with pytest.raises(mlviz.InputError, match="Line 3 has “maybe”"):
        load("a,b\n1,0\nmaybe,1\n1,1\n", "rules", layout="onehot")


def test_a_link_to_a_file_names_no_item():
    assert "milk" not in resolve(by_line(","), "rules").link
    assert "milk" not in resolve("a,b\n1,milk\n5,jam\n3,milk\n9,jam\n", "classification").link
