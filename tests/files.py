"""Small files of our own, and ways to read them."""

from io import BytesIO

from openpyxl import Workbook

import mlviz
from mlviz import links
from mlviz.data.files.upload import Upload
from mlviz.quiet import quiet


def reading_of(content, page="clustering", **query):
    raw = content if isinstance(content, bytes) else content.encode()
    pairs = [
        (k, v)
        for k, values in query.items()
        for v in ([values] if isinstance(values, str) else values)
    ]
    with quiet():
        reading = links.read(page, [("data", "file"), *pairs], upload=Upload("mine.csv", raw))
    assert not reading.rejected
    return reading


def load(content, page="clustering", **query):
    reading = reading_of(content, page, **query)
    if reading.loaded is None:
        raise reading.refusal
    return reading.loaded


def run(folder, content, link):
    path = folder / "mine.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return mlviz.run(link + "&data=file", file=path)


def workbook(**sheets):
    book, saved = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()
