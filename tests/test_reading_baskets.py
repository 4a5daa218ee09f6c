import random

import pytest

import mlviz
from tests.files import load, reading_of, run, workbook
from tests.test_export import assert_reproduces

BASKETS = [
    ["milk", "bread"],
    ["bread", "jam", "NA"],
    ["milk"],
    ["jam", "bread", "milk"],
    ["NA", "milk"],
]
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
    "padded": by_line(",", [[*basket, "", ""][:3] for basket in BASKETS]),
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


def test_any_table_becomes_column_equals_value(tmp_path):
    text = "id,sky,heat\n" + "".join(
        f"{i},{['sun', 'rain'][i % 2]},{i * 1.5 if i else ''}\n" for i in range(13)
    )
    first, second, *_ = contents(load(text, "rules"))
    assert (
        first == {"sky=sun"}
        and "sky=rain" in second
        and any(i.startswith("heat=(") for i in second)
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
    with pytest.raises(mlviz.InputError, match="Line 3 has “2”"):
        load("a,b\n1,0\n2,1\n1,1\n", "rules", layout="onehot")


def test_a_link_to_a_file_names_no_item():
    assert "milk" not in reading_of(by_line(","), "rules").link
    assert "milk" not in reading_of("a,b\n1,milk\n5,jam\n3,milk\n9,jam\n", "classification").link
