"""What a textbook version hands to the player, and to the comparison with its library."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from mlviz.figures.canvas import Figure
from mlviz.views import Scene


@dataclass(frozen=True)
class Shot:
    """One frame: its figures, and a sentence with that step's own numbers."""

    sentence: str
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Check:
    name: str
    """Its words are `check.<name>`."""
    gap: float
    tolerance: float

    @property
    def holds(self) -> bool:
        return bool(self.gap <= self.tolerance)


@dataclass(frozen=True)
class Agreement:
    kind: Literal["exact", "up_to_ties", "comparable"]
    checks: Callable[[Scene[Any, Any], Any], Sequence[Check]]
    """(the textbook's scene, the library's fit)"""
