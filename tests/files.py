"""Small files of our own, and ways to read them."""

import zipfile
from io import BytesIO

from openpyxl import Workbook

import mlviz
from mlviz.base.quiet import quiet
from mlviz.data.upload import Upload
from mlviz.engine import links


def resolve(content, page="clustering", **query):
    raw = content if isinstance(content, bytes) else content.encode()
    pairs = [
        (k, v)
        for k, values in query.items()
        for v in ([values] if isinstance(values, str) else values)
    ]
    with quiet():
        resolved = links.read(page, [("data", "file"), *pairs], upload=Upload("mine.csv", raw))
    assert not resolved.rejected
    return resolved


def load(content, page="clustering", **query):
    resolved = resolve(content, page, **query)
    if resolved.loaded is None:
        raise resolved.refusal
    return resolved.loaded


def run(folder, content, link):
    path = folder / "mine.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return mlviz.run(link + "&data=file", file=path)


def workbook(merged=(), **sheets):
    book, saved = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for area in merged:
            sheet.merge_cells(area)
    book.save(saved)
    return saved.getvalue()


def ods(*rows):
    """Each row is a list of cells, or of (cell, attributes). None is covered by a merged cell."""

    def cell(value, attributes=""):
        if value is None:
            return "<table:covered-table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        start = f"<table:table-cell office:value-type={kind} {attributes}>"
        return f"{start}<text:p>{value}</text:p></table:table-cell>"

    lines = ("".join(cell(*c) if isinstance(c, tuple) else cell(c) for c in row) for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    saved = BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="data">'
            + "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
            + "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return saved.getvalue()
