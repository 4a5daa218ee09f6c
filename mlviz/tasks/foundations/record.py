"""The ideas under the algorithms, one small figure each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from mlviz.base.calls import Call
from mlviz.base.params import Values
from mlviz.data.sources import Table
from mlviz.tasks.record import Algorithm
from mlviz.tasks.shared import costs
from mlviz.views.context import FitInput, ViewContext
from mlviz.views.numbers import significant
from mlviz.views.panel import Panel

IdeaContext: TypeAlias = ViewContext[Table, Values]
"""Its fit is what the idea's function returned."""


@dataclass(frozen=True, kw_only=True)
class Idea(Algorithm[Table, Values]):
    """`build` calls a function that returns a dict; an exported script copies that function."""

    cost: Callable[[FitInput[Table]], float] | None = costs.negligible
    headline: tuple[str, ...]
    """The entries that are its metrics. Each is a card, worded `idea.<entry>`."""
    draw: Callable[[IdeaContext], Panel]
    """The main figure."""
    note: Callable[[IdeaContext, str], str] = lambda context, entry: ""
    """What to say under an entry's card."""


def from_settings(function: Callable[..., Values]) -> Callable[[FitInput[Table]], Call]:
    """Its arguments are named after the link keys."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    return lambda fit_input: Call(function, **fit_input.settings.pick(*names))


def short(number: float, figures: int = 6) -> str:
    """For a formula, where a negative number needs brackets."""
    text = significant(number, figures)
    return f"({text})".replace("-", "−", 1) if text.startswith("-") else text
