"""Guessing what parts the cells of a text file."""

from collections import Counter

from mlviz.data.baskets.grouping import SEPARATORS
from mlviz.data.files.cells import DELIMITERS, Cells, usual_width
from mlviz.data.files.headers import is_number
from mlviz.data.files.parsers import Line
from mlviz.data.upload import Upload


def guess_delimiter(upload: Upload, encoding: str) -> str:
    """The one that gives the most lines the same number of cells."""
    marks = upload.raw[:200_000].decode(encoding, "ignore")
    samples, shares = {}, {}
    for name, mark in DELIMITERS.items():
        if mark in marks or name == "spaces" or (name == "tabs" and "\t" in marks):
            lines = Cells(upload, encoding, mark).sample()
            while len(lines) > 3 and name == "spaces" and len(lines[0][1]) != usual_width(lines)[0]:
                lines = lines[1:]  # a title has its own number of words
            samples[name], (width, share) = lines, usual_width(lines)
            if width > 1:
                shares[name] = share
    spaces = shares.pop("spaces", 0)
    best = max(shares, key=lambda name: shares[name], default="single")
    if best == "single":
        return "spaces" if spaces > 0.6 else "single"
    if spaces > 0.9 and _cuts_too_little(samples[best], samples["spaces"]):
        return "spaces"
    if best in ("tab", "tabs"):  # runs collapse only if that is what makes the rows equal
        options = ("tab", "tabs", "spaces")
        return next(
            (n for n in options if not _ragged(Cells(upload, encoding, DELIMITERS[n]))), "tab"
        )
    return best


def _cuts_too_little(lines: list[Line], by_spaces: list[Line]) -> bool:
    """Whether most lines keep several numbers in one cell, which the first line parts too."""

    def several(cell: str) -> bool:
        return sum(map(is_number, cell.split()[:20])) > 1 and not is_number(cell)

    width, first = usual_width(by_spaces)[0], next(cells for _, cells in lines if len(cells) > 1)
    return (
        usual_width(lines)[0] < width <= len(" ".join(first).split()) + 1
        and sum(any(map(several, cells[:20])) for _, cells in lines[:20]) > len(lines[:20]) / 2
    )


def _ragged(cells: Cells) -> bool:
    widths = [len(row) for _, row in cells.body().telling()]
    usual = Counter(widths).most_common(1)[0][0]
    return usual < 2 or len(set(widths[min(widths.index(usual), 10) :])) > 1


def guess_separator(upload: Upload, encoding: str) -> str:
    """Baskets are ragged, so equal rows prove nothing: take the mark that is on most lines."""
    lines = upload.raw[:200_000].decode(encoding, "ignore").splitlines()
    marks = {name: DELIMITERS[name] for name in ("tab", "semicolon", "bar", "comma")}
    counts = {name: sum(mark in line for line in lines) for name, mark in marks.items()}
    if max(counts.values()):
        regular = guess_delimiter(upload, encoding)
        mixed = regular == "spaces" and counts["tab"]
        return (
            regular if mixed or regular in (*marks, "tabs") else max(counts, key=counts.__getitem__)
        )
    if any(mark in line for line in lines for mark in SEPARATORS):
        return "chinese_comma"
    return "spaces"
