"""What an algorithm hands to the player, and a textbook version to its comparison."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Figure
from mlviz.views.context import ViewContext
from mlviz.views.panel import Card


def relative_gap(ours: Array, theirs: Array) -> float:
    """The largest difference, as a share of the library's largest value."""
    if np.shape(ours) != np.shape(theirs):
        return np.inf
    return float(np.abs(np.subtract(ours, theirs)).max() / (np.abs(theirs).max() or 1))


D = TypeVar("D", bound=Sized)
F = TypeVar("F")


@dataclass(frozen=True)
class Shot:
    """One step of a replay: its figures, and a sentence with that step's own numbers."""

    sentence: str
    figures: Sequence[Figure]
    """The first is the model at this step, and takes the main figure's place."""
    fit: object = None
    """The task's fit as it stands at this step, for the headline. The last step needs none."""
    cards: Sequence[Card] = ()
    """Without a fit: those of the headline's numbers that are known by now."""


@dataclass(frozen=True)
class Replay:
    shots: Sequence[Shot]
    """Each with its whole headline in `cards`."""
    remark: str
    """Says so if the run that is played is not the link's own."""


@dataclass(frozen=True)
class Check:
    """One measure of the difference between the two, and the most that it may be."""

    name: str
    """Its words are `check.<name>`."""
    gap: float
    tolerance: float

    @property
    def holds(self) -> bool:
        return bool(self.gap <= self.tolerance)


@dataclass(frozen=True)
class Agreement(Generic[D, F]):
    """How a textbook version is compared with its library."""

    kind: Literal["exact", "same_steps", "up_to_ties", "comparable"]
    """How close the two can be. Its words are `agreement.<kind>`."""
    checks: Callable[[ViewContext[D, F], F], Sequence[Check]]
    """Is given the textbook's context and the library's fit."""
