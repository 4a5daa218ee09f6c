"""The ideas under the algorithms, one small figure each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from mlviz.algorithms import costs
from mlviz.algorithms.record import Algorithm
from mlviz.calls import Call
from mlviz.data.sources import Table
from mlviz.views import Job, Panel, Scene
from mlviz.views.numbers import significant

IdeaScene: TypeAlias = Scene[Table, dict[str, Any]]
"""Its fit is what the idea's function returned."""


@dataclass(frozen=True, kw_only=True)
class Idea(Algorithm):
    """`build` calls a function that returns a dict; an exported script copies that function."""

    cost: costs.Cost | None = costs.negligible
    headline: tuple[str, ...]
    """The entries that are its metrics. Each is a card, worded `idea.<entry>`."""
    draw: Callable[[IdeaScene], Panel]
    note: Callable[[IdeaScene, str], str] = lambda scene, entry: ""
    """What to say under an entry's card."""


def from_settings(function: Callable[..., dict[str, Any]]) -> Callable[[Job[Any]], Call]:
    """Its arguments are named after the link keys."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    return lambda job: Call(function, **job.settings.pick(*names))


def short(number: float, figures: int = 6) -> str:
    """For a formula, where a negative number needs brackets."""
    text = significant(number, figures)
    return f"({text})".replace("-", "−", 1) if text.startswith("-") else text


def padded(*labels: str) -> list[str]:
    """Clear of the handle at an arrow's tip, whichever side they fall on."""
    return [f"\u2003{label}\u2003" for label in labels]
