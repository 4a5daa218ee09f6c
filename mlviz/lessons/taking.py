"""A step of a lesson at some settings: what is shown and said, and whether its goal is met."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from statistics import fmean
from string import Formatter

from simpleeval import AttributeDoesNotExist, InvalidExpression, NameNotDefined, simple_eval

from mlviz.base.arrays import without_noise
from mlviz.base.errors import InputError
from mlviz.base.params import Value, Values, listing
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.canvas import stacked
from mlviz.lessons.files import Lesson, Said, Step, fault
from mlviz.studies import bias_variance, folds
from mlviz.text.words import Message
from mlviz.views.numbers import significant
from mlviz.views.panel import Card, Panel

_FUNCTIONS = {function.__name__: function for function in (abs, len, max, min, round, sum)}
CLICKS = ("at", "point", "node", "cell", "branch")
"""Keys that a click on the figure sets. They change no number."""


def changed(query: Query, changes: Query) -> Query:
    return [*((key, text) for key, text in query if key not in dict(changes)), *changes]


def allowed(step: Step, asked: Query) -> Query:
    """Only the step's own controls count, so that a challenge cannot be met through the URL."""
    offered = {**dict.fromkeys((*CLICKS, "lang"), ()), **step.controls}
    return [(k, text) for k, text in asked if k in offered and text in (offered[k] or [text])]


def query_at(lesson: Lesson, step: Step, asked: Query) -> Query:
    """The workbench's query, with what the student has changed."""
    return changed(changed(lesson.query, step.start), allowed(step, asked))


@dataclass(frozen=True)
class Screen:
    """One run as a lesson shows it. `screen[name]` is a number that the lesson may quote."""

    lesson: Lesson
    result: Result

    @cached_property
    def _view(self) -> Panel | None:
        view = self.result.resolved.views.get(self.lesson.view)
        return self.result.panel(view) if view else None

    @property
    def shows_view(self) -> bool:
        return bool(self._view and self._view.figures)

    @cached_property
    def panel(self) -> Panel:
        """The stage, with the lesson's view in its place where this algorithm has that view."""
        stage, panel = self.result.stage(), self._view
        if panel is None:
            return stage
        facts = {**stage.facts, **panel.facts}
        if not panel.figures:
            return replace(stage, controls=panel.controls, lines=panel.lines, facts=facts)
        first, *more = panel.figures
        figure = stacked(first, more[0], 0.39, 0.22) if more else first
        return replace(panel, figures=[figure], facts=facts)

    @cached_property
    def _known(self) -> Values:
        resolved = self.result.resolved
        metrics = resolved.task.metrics(self.result.context, resolved.algorithm)
        return {**resolved.experiment.view, **resolved.experiment.settings, **metrics}

    def __getitem__(self, name: str) -> Value:
        resolved = self.result.resolved
        if name in self.lesson.runs:
            other = links.varied(resolved, self.lesson.runs[name])
            _refuse_rejected(self.lesson, f"runs.{name}", other)
            with _blaming(self.lesson, f"runs.{name}"):
                return Screen(self.lesson, Result(other))
        if name in ("cv_score", "fold_scores") and resolved.task.supervised:
            scores = self.result.context.remember(
                ("fold scores", folds.scoring(resolved)), lambda: folds.scores(resolved)
            )
            return scores if name == "fold_scores" else fmean(scores)
        if name in ("bias", "variance") and bias_variance.applies(resolved):
            return float(getattr(bias_variance.at_this_setting(self.result), name))
        if name == "given" and (homework := self.lesson.homework):
            return homework.given[(self.lesson.sample or 0) % len(homework.given)]
        return self._known[name] if name in self._known else self.panel.facts[name]

    @quiet()
    def value(self, said: Said, expression: str) -> Value:
        """None where a number is not defined at these settings."""
        try:
            return simple_eval(expression, names=self, functions=_FUNCTIONS)
        except (NameNotDefined, AttributeDoesNotExist) as error:
            name = getattr(error, "name", None) or getattr(error, "attr", "")
            known = listing([*self.panel.facts, *reversed(list(self._known))], 40)
            problem = Message("lesson.no_such_number", name=name, options=known)
        except InvalidExpression:
            problem = Message("lesson.syntax", text=expression)
        except (TypeError, IndexError, ZeroDivisionError):
            return None
        raise fault(self.lesson.file, said.key, problem)

    def holds(self, condition: Said | None) -> bool:
        return condition is None or bool(self.value(condition, condition["en"]))

    def words(self, said: Said, lang: str = "") -> str:
        """The text, with each {expression:format} worked out."""
        parts = []
        for text, blank, style, _ in Formatter().parse(said[lang or self.result.context.say.lang]):
            parts.append(text)
            if blank is not None:
                parts.append(self._written(said, self.value(said, blank), style or ""))
        return "".join(parts)

    def _written(self, said: Said, value: Value, style: str) -> str:
        if value is None or isinstance(value, str):
            say = self.result.context.say
            return say("text.undefined") if value is None else self.result.resolved.name(value)
        try:
            value = without_noise(value, 1) if isinstance(value, float) else value
            if "|" in style:
                return style.split("|")[int(value != 1)]
            text = format(value, style) if style or isinstance(value, int) else significant(value)
            return re.sub(r"^-(?=[0.]+%?$)", "", text)
        except (TypeError, ValueError):
            raise fault(self.lesson.file, said.key, Message("lesson.style", style=style)) from None

    def cards(self) -> list[Card]:
        own = [Card(self.words(label), self.words(value)) for label, value in self.lesson.cards]
        return own or self.result.cards()

    def expected(self) -> float | None:
        """The answer to the homework's question, if these settings have one."""
        said = self.lesson.homework.answer if self.lesson.homework else None
        value = self.value(said, said["en"]) if said else None
        return float(value) if isinstance(value, Real) and math.isfinite(value) else None

    def verdict(self, step: Step) -> tuple[bool, str]:
        """Whether the goal is met, and the first remark that these settings bear out."""
        if self.holds(step.goal):
            return True, self.words(step.say)
        fitting = (remark.say for remark in step.otherwise if self.holds(remark.when))
        return False, next(map(self.words, fitting), "")


def _refuse_rejected(lesson: Lesson, key: str, resolved: ResolvedLink) -> None:
    for problem in resolved.rejected.values():
        raise fault(lesson.file, key, problem)


@contextmanager
def _blaming(lesson: Lesson, key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise fault(lesson.file, key, error.message) from None


@quiet()
def reading_at(lesson: Lesson, key: str, query: Query, lang: str = "en") -> ResolvedLink:
    resolved = links.read(lesson.page, query, lang)
    _refuse_rejected(lesson, key, resolved)
    if isinstance(resolved.refusal, InputError):
        raise fault(lesson.file, key, resolved.refusal.message)
    return resolved


def screen_at(lesson: Lesson, step: Step, changes: Query, lang: str = "en") -> Screen:
    key = f"{step.name}.{'solution' if changes else 'start'}"
    resolved = reading_at(lesson, key, query_at(lesson, step, changes), lang)
    with _blaming(lesson, key):
        return Screen(lesson, Result(resolved))
