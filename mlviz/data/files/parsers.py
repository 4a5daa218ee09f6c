"""Each format as numbered lines of cells. Exported scripts copy these very functions."""

import ast
import csv
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

Line = tuple[int, list[str]]


class Stored(str):
    """A number that the file stored as a number, so its point is a decimal point."""


def as_cell(value: object) -> str:
    if isinstance(value, float):
        return Stored(int(value) if value.is_integer() else value)
    if isinstance(value, list):
        return ", ".join(as_cell(item) for item in value)
    if isinstance(value, str):
        return value if value == value.strip() else value.strip()  # keeps the type Stored
    return "" if value is None else str(value)


def plain_text(
    raw: bytes, encoding: str, delimiter: str, tidy: bool = True, most: int | None = None
) -> str:
    """With one mark between cells: "spaces" and "tabs" take a run of them as one.

    `most` is a number of characters, after which no further line is read.
    """
    if most is None:
        text = re.sub(r"\r\n?", "\n", raw.decode(encoding))
    else:
        text = "".join(TextIOWrapper(BytesIO(raw), encoding).readlines(most))
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if tidy:
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    if delimiter == "spaces":
        text = re.sub(r'(?<!\S)("[^"]*(?:""[^"]*)*")|[^\S\n]+', lambda found: found[1] or " ", text)
        text = re.sub(r"(?m)^ | $", "", text)
    elif delimiter == "tabs":
        text = re.sub(r"(?m)^\t|\t$", "", re.sub(r"\t+", "\t", text))
    elif delimiter == "|" and (
        rule := re.search(r"(?m)^\|?( *:?-{2,}:? *\|)+[ :-]*$", text)
    ):  # Markdown
        text = re.sub(r"(?m)^ *\||\| *$", "", text[: rule.start()] + text[rule.end() :])
    return text


def mark_of(delimiter: str) -> str:
    return {"spaces": " ", "tabs": "\t"}.get(delimiter, delimiter)


def text_lines(
    raw: bytes, encoding: str, delimiter: str, tidy: bool = True, most: int | None = None
) -> Iterator[tuple[int, list[str]]]:
    """(line number, cells) for each line."""
    text, delimiter = plain_text(raw, encoding, delimiter, tidy, most), mark_of(delimiter)
    # Where a space follows most delimiters, it is part of them.
    spaced = f'{delimiter} "' in text or 2 * text.count(f"{delimiter} ") > text.count(delimiter)
    lines = (found[0] for found in re.finditer(r".+\n?|\n", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=tidy or spaced)
    line = 1
    for cells in reader:
        yield line, [cell.strip() for cell in cells] if tidy else cells
        line = reader.line_num + 1


def sheet_lines(sheet: Any, merged: list[Any]) -> Iterator[tuple[int, list[str]]]:
    """A merged cell holds its value in every row that it spans."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in merged:
        if top < len(rows) and left < len(rows[top]):
            alone = sum(cell != "" for cell in rows[top]) == 1  # a title is not split at its spaces
            end = left + 1 if alone else min(right + 1, len(rows[top]))
            for row in rows[top : bottom + 1]:
                row[left:end] = [rows[top][left]] * (end - left)
    for line, row in enumerate(rows, 1):
        yield line, [as_cell(value) for value in row]


def excel_lines(raw: bytes, sheet: str) -> Iterator[tuple[int, list[str]]]:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(BytesIO(raw))
    found = book.get_sheet_by_name(sheet, load_merged_cells=True)
    return sheet_lines(found, found.merged_cell_ranges)


def ods_areas(raw: bytes) -> Iterator[tuple[str, bool, tuple[int, int], tuple[int, int]]]:
    """(sheet, whether it is merged, first cell, last cell) for whatever holds a value."""
    table, sheet, row, column, rows = (
        "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}",
        "",
        0,
        0,
        0,
    )
    with ZipFile(BytesIO(raw)) as archive, archive.open("content.xml") as content:
        for event, node in iterparse(content, ("start", "end")):
            tag, counts = node.tag.removeprefix(table), defaultdict(lambda: "1", node.attrib)
            if event == "start" and tag == "table":
                sheet, row, rows = node.attrib[f"{table}name"], 0, 0
            elif event == "start" and tag == "table-row":
                row, column, rows = row + rows, 0, int(counts[f"{table}number-rows-repeated"])
            elif event == "end" and tag.endswith("table-cell"):
                columns = int(counts[f"{table}number-columns-repeated"])
                down, across = (
                    int(counts[f"{table}number-{n}-spanned"]) for n in ("rows", "columns")
                )
                if len(node) or any(key.endswith("value-type") for key in node.attrib):
                    last = row + max(rows, down) - 1, column + max(columns, across) - 1
                    yield sheet, down * across > 1, (row, column), last
                column += columns
                node.clear()


def ods_lines(raw: bytes, sheet: str) -> Iterator[tuple[int, list[str]]]:
    """Calamine reads the cells of this format, but not which of them are merged."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(BytesIO(raw))
    merged = [area for name, is_merged, *area in ods_areas(raw) if is_merged and name == sheet]
    return sheet_lines(book.get_sheet_by_name(sheet, load_merged_cells=False), merged)


def arff_contents(raw: bytes, encoding: str) -> dict[str, Any]:
    """Numbers and dates are loaded as text, which keeps every digit."""
    import arff

    attribute = r"""(?im)^\s*?@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)[ \t]*"""
    text = re.sub(r"\r\n?", "\n", raw.decode(encoding).lstrip("\ufeff"))
    text = re.sub(attribute + r"(numeric|real|integer|date)\b.*", r"@attribute \1 string", text)
    text = re.sub(attribute + r"(\{.*\}).*", r"@attribute \1 \2", text)
    return dict(
        arff.loads(re.sub(r"(?im)^@relation.*", "@relation r", text), return_type=arff.DENSE_GEN)
    )


def arff_lines(raw: bytes, encoding: str) -> Iterator[tuple[int, list[str]]]:
    """Line 0 holds the names, and line n the nth record."""
    contents = arff_contents(raw, encoding)
    yield 0, [name for name, _ in contents["attributes"]]
    for line, values in enumerate(contents["data"], 1):
        yield line, ["?" if value is None else value.strip() for value in values]


def flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def json_lines(raw: bytes, encoding: str) -> Iterator[tuple[int, list[str]]]:
    """A list of records or of lists, a record on each line, or an object of columns."""
    decoder = json.JSONDecoder(parse_float=Stored, parse_int=Stored, parse_constant=str)
    text = raw.decode(encoding).lstrip("\ufeff").strip()
    if typed := re.match(r"\w+\s*=\s*(?=\[)|(?=\[\s*\[\s*')", text):  # baskets, as Python lists
        text = json.dumps(ast.literal_eval(text[typed.end() :]))
    found, end = decoder.raw_decode(text)
    if end < len(text):
        found = [decoder.decode(line) for line in text.split("\n") if line.strip()]
    if isinstance(found, dict):
        lists = [v for v in found.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        if len(lists) == 1:
            found = lists[0]
        elif {"columns", "data"} <= found.keys():
            found = [dict(zip(found["columns"], row, strict=True)) for row in found["data"]]
        elif all(key.isdecimal() and isinstance(row, dict) for key, row in found.items()):
            found = list(found.values())
        elif all(isinstance(column, dict | list) for column in found.values()):
            by_row: dict[object, dict[str, Any]] = defaultdict(dict)
            for name, column in found.items():
                for row, value in column.items() if isinstance(column, dict) else enumerate(column):
                    by_row[row][name] = value
            found = list(by_row.values())
    if all(isinstance(record, dict) for record in found):
        records = [dict(flattened(record)) for record in found]
        names = list(dict.fromkeys(name for record in records for name in record))
        yield 0, names
        found = ([record.get(name) for name in names] for record in records)
    for line, values in enumerate(found, 1):
        if not isinstance(values, list):
            raise TypeError("not a list of records")
        yield line, [as_cell(value) for value in values]


def parquet_lines(raw: bytes) -> Iterator[tuple[int, list[str]]]:
    from pyarrow import parquet, types

    file, line = parquet.ParquetFile(BytesIO(raw)), 0
    yield 0, file.schema_arrow.names
    for batch in file.iter_batches(256):
        columns = [
            [text and Stored(text) for text in column.cast("string").to_pylist()]
            if types.is_floating(column.type) or types.is_decimal(column.type)
            else column.to_pylist()
            for column in batch.columns
        ]
        for values in zip(*columns, strict=True):
            line += 1
            yield line, [as_cell(value) for value in values]
