"""Long files are cut by pyarrow, and judged by their two ends. Neither may change a result."""

import random

import numpy as np
import pytest

from mlviz import InputError
from mlviz.data.files.body import as_lines
from mlviz.data.files.cells import Cells
from mlviz.data.upload import Upload
from mlviz.engine import links

CELLS = ["1", "-2.5", "", " ", "a b", " x ", '"q"', ' "q,;"', '"a""b"', "5'1\"", '"l\n\nm"', "牛"]


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "，", "\0", "spaces", "tabs"])
def test_both_tokenisers_cut_a_file_alike(delimiter):
    rng, mark = random.Random(delimiter), {"spaces": "  ", "tabs": "\t\t"}.get(delimiter, delimiter)
    for _ in range(40):
        widths = rng.choices([3, 0, 1, 4], [12, 1, 1, 1], k=20)
        rows = (mark.join(rng.choices(CELLS, k=1 if mark == "\0" else n)) for n in widths)
        text = rng.choice(["\n", "\r\n"]).join(rows) + rng.choice(["", "\n", '\n"open,1'])
        cells = Cells(Upload("t.txt", text.encode()), "utf-8", delimiter)
        body = cells.body()
        assert sorted(as_lines(body.regular) + body.odd) == cells.every_line(), text


def loaded(lines):
    upload = Upload("t.csv", "\n".join(lines).encode())
    resolved = links.read("clustering", [("data", "file")], upload=upload)
    if resolved.refusal:
        raise resolved.refusal
    return resolved.loaded.df


def long_file(**changed):
    lines = ["a,b,name", *(f"{i / 7:.4f},{i * 3 % 1009},n{i % 3}" for i in range(3000))]
    for at, line in changed.items():
        lines[int(at.removeprefix("line")) - 1] = line
    return lines


@pytest.mark.parametrize(
    ("line", "named"),
    [("1,2", "Line 1500"), ("1,2,n,4", "Line 1500"), ("1O.5,2,n", "1O.5"), ('1,2,"n', "1500")],
)
def test_a_fault_in_the_middle_is_named(line, named):
    with pytest.raises(InputError, match=f"(?i){named}"):
        loaded(long_file(line1500=line))


def test_the_middle_is_read_like_the_ends():
    odd = {"line1500": ' "1,234.5" , ? ,"two\nlines"', "line1600": "1e3,$5,n1", "line1700": ",,"}
    frame = loaded(["Survey of 2020", *long_file(**odd), "Total,1,"])
    assert len(frame) == 2999
    np.testing.assert_equal(frame.iloc[1498].tolist(), [1234.5, np.nan, "two\nlines"])
    assert frame.iloc[1598].tolist() == [1000, 5, "n1"]


def test_a_word_for_a_total_that_is_also_in_the_middle_is_a_value():
    lines = [f"{'Mean' if i in (1500, 2999) else 'ab'[i % 2]},{i % 7},{i % 5}" for i in range(3000)]
    assert len(loaded(["kind,x,y", *lines])) == 3000


def test_a_padded_code_in_the_middle_keeps_its_column_text():
    assert "00501" in set(loaded(long_file(line1500="1,00501,n1"))["b"])
