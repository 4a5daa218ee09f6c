"""What a file says about its own columns: ARFF's attributes, and Orange's types and roles."""

import re

from mlviz.data.files.cells import Cells
from mlviz.data.files.parsers import Line, arff_contents

Declared = dict[int, set[str]]
"""A column's position -> any of "text", "label" and "aside"."""

_TYPES = re.compile(r"|[cdst]|continuous|discrete|string|text|time|\S+( \S+)+")
_TEXT = re.compile(r"[ds]|discrete|string|text|.+ .+")
_ROLES = {"class": "label", "c": "label"} | dict.fromkeys(
    ("meta", "m", "ignore", "i", "weight", "w"), "aside"
)
_PREFIX = re.compile(r"([cmi]?[CDST]|[cmi])#(?=.)")


def _roles(cell: str) -> list[str]:
    """A cell may also hold notes such as unit=cm."""
    return [word for word in re.split(r"(?<!\\) ", cell) if word and "=" not in word]


def _orange_lines(head: Line, rows: list[Line]) -> tuple[list[Line], Declared]:
    if len(rows) < 3 or not all(map(_TYPES.fullmatch, rows[0][1])):
        return [], {}
    types, roles = rows[0][1], rows[1][1]
    if rows[1][0] > head[0] + 2:  # the line of roles is blank
        roles = []
    # In a row of data, letters such as c and m would fill every cell.
    elif not all(word in _ROLES for cell in roles for word in _roles(cell)) or (
        len(roles) == len(types) and all(len(cell) == 1 for cell in roles)
    ):
        return [], {}
    if not roles and not any(cell and " " not in cell for cell in types):
        return [], {}
    declared: Declared = {i: {"text"} for i, cell in enumerate(types) if _TEXT.fullmatch(cell)}
    for i, cell in enumerate(roles):
        declared.setdefault(i, set()).update(_ROLES[word] for word in _roles(cell))
    return rows[: 1 + bool(roles)], declared


def declarations(cells: Cells, head: Line, rows: list[Line]) -> tuple[Line, list[Line], Declared]:
    """The header and the rows without any declarations, and what those said."""
    if cells.format == "arff":
        attributes = arff_contents(cells.upload.raw, cells.encoding)["attributes"]
        nominal = (i for i, (_, kind) in enumerate(attributes) if isinstance(kind, list))
        return head, rows, {i: {"text"} for i in nominal}
    if cells.holds_records:
        return head, rows, {}
    lines, declared = _orange_lines(head, rows)
    names = list(head[1])
    for i, name in enumerate(names):  # Orange's other header, such as cD#species
        if prefix := _PREFIX.match(name):
            names[i] = name[prefix.end() :]
            declared[i] = {_ROLES.get(c, "text") for c in prefix[1] if c not in "CT"}
    return (head[0], names), rows[len(lines) :], declared


def is_declared_header(cells: Cells, lines: list[Line]) -> bool:
    head, rows, _ = declarations(cells, lines[0], lines[1:])
    return head[0] == 0 or head != lines[0] or len(rows) < len(lines) - 1
