"""How far a homework answer can be off when it is worked out from the figures on the screen."""

import ast
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from numbers import Real
from string import Formatter

from mlviz.lessons.files import Homework, Said
from mlviz.lessons.taking import Screen

_FIGURE = re.compile(r"(\d[\d,]*(?:\.(\d+))?)(%?)")
_MOST_TERMS = 6


@dataclass(frozen=True)
class Printed:
    text: str
    error: float
    """The most that rounding to its last digit can have changed it."""
    shift: float
    """By how much it did."""


def _roundings(text: str, value: float) -> Iterator[Printed]:
    """The figures in a text that are this value, rounded, as it is or in per cent."""
    for found in _FIGURE.finditer(text):
        number, error = float(found[1].replace(",", "")), 0.5 * 10.0 ** -len(found[2] or "")
        for scale in (100,) if found[3] else (1, 100):
            if abs(number - scale * abs(value)) <= error * (1 + 1e-9):
                yield Printed(found[0], error / scale, math.copysign(number / scale, value) - value)
                break


def _quotes(screen: Screen, term: str) -> Iterator[str]:
    """Each blank of the challenge's own words that names this term, filled in."""
    lesson, step = screen.lesson, screen.lesson.challenge
    remarks = (step.say, *(each.say for each in step.otherwise))
    for said in (*remarks, *(value for _, value in lesson.cards)):
        for _, blank, style, _ in (part for t in said.versions for part in Formatter().parse(t)):
            if blank and re.search(rf"(?<![\w.]){re.escape(term)}(?!\w)", blank):
                yield screen.words(replace(said, versions=(f"{{{blank}:{style}}}",)))


def _on_stage(screen: Screen) -> str:
    """The numbers that the stage prints by itself."""
    resolved, panels = screen.result.resolved, [screen.panel]
    if beside := resolved.views.get(resolved.controls["view"].value):
        panels.append(screen.result.panel(beside))
    cards = [] if screen.lesson.cards else screen.cards()
    rows = (row for panel in panels if panel.table for row in panel.table.rows)
    lines = (line for panel in panels for line in panel.lines)
    return " ".join([*(f"{c.value} {c.note}" for c in cards), *lines, *map(str, rows)])


def _printed_terms(
    screen: Screen, said: Said, node: ast.AST, staged: str
) -> dict[str, list[Printed]]:
    """The parts of an answer that the lesson or the `staged` text prints, with their figures."""
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
        value = screen.value(said, term := ast.unparse(node))
        is_setting = term in screen.result.resolved.controls  # its control shows it exactly
        if isinstance(value, float) and math.isfinite(value) and not is_setting:
            quoted = [each for text in _quotes(screen, term) for each in _roundings(text, value)]
            # Among the stage's many numbers, a short one could be this value by chance.
            quoted += [each for each in _roundings(staged, value) if each.error < 0.01 * abs(value)]
            if quoted:
                return {term: quoted}
    parts = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    if isinstance(node, ast.IfExp):
        parts = [node.body if screen.value(said, ast.unparse(node.test)) else node.orelse]
    found = (_printed_terms(screen, said, part, staged) for part in parts)
    return dict(islice((pair for each in found for pair in each.items()), _MOST_TERMS))


class _Shifted(ast.NodeTransformer):
    def __init__(self, shifts: dict[str, float]) -> None:
        self.shifts = shifts

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.expr) and (shift := self.shifts.get(ast.unparse(node))):
            return ast.BinOp(node, ast.Add(), ast.Constant(shift))
        return self.generic_visit(node)


def _answers(screen: Screen, said: Said, shifts: dict[str, set[float]]) -> list[float]:
    """For every combination of these changes to its terms."""
    trees = (
        _Shifted(dict(zip(shifts, each, strict=True))).visit(said.expressions()[0])
        for each in product(*shifts.values())
    )
    values = (screen.value(said, ast.unparse(tree)) for tree in trees)
    return [float(value) for value in values if isinstance(value, Real)]


def from_printed_figures(screen: Screen) -> list[float]:
    """The answers of a student who takes the figures in the lesson's words as they stand."""
    if not (homework := screen.lesson.homework):
        return []
    terms = _printed_terms(screen, homework.answer, homework.answer.expressions()[0], "")
    shifts = {term: {each.shift for each in figures} for term, figures in terms.items()}
    return _answers(screen, homework.answer, shifts)


def worst_error(screen: Screen, homework: Homework) -> tuple[float, list[str]]:
    """For any student's rounding and `given`, with the printed figures that cause it."""
    said, errors = homework.answer, [0.0]
    terms = _printed_terms(screen, said, said.expressions()[0], _on_stage(screen))
    coarsest = {term: max(each, key=lambda figure: figure.error) for term, each in terms.items()}
    shifts = {term: {-each.error, each.error} for term, each in coarsest.items()}
    for sample in {0, len(homework.given) - 1}:
        theirs = replace(screen, lesson=replace(screen.lesson, sample=sample))
        if (expected := theirs.expected()) is not None:
            errors += [abs(typed - expected) for typed in _answers(theirs, said, shifts)]
    return max(errors), [each.text for each in coarsest.values()]
