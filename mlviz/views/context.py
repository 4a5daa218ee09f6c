"""What a fit is given, and what a view is given."""

from collections.abc import Callable, Hashable, Sequence, Sized
from dataclasses import dataclass, field
from typing import Generic, TypeAlias, TypeVar

from mlviz.base.cache import Compartment
from mlviz.base.executor import INLINE, Executor, PoolSpec
from mlviz.base.experiment import Settings
from mlviz.data.dataset import Dataset
from mlviz.text.words import Words

D = TypeVar("D", bound=Sized, covariant=True)
F = TypeVar("F", covariant=True)
T = TypeVar("T")


@dataclass(frozen=True)
class FitInput(Generic[D]):
    """Data and the settings to fit it with."""

    page: str
    """The name of its task."""
    data: D
    """As the task has prepared it."""
    settings: Settings
    """The keys of the data and of the algorithm."""
    cache: Compartment
    """The shared compartment, or that of the upload."""
    executor: Executor = field(default=INLINE, kw_only=True)
    """Decides where `offload` runs its work."""

    def offload(self, pool: PoolSpec | None, work: Callable[[], T]) -> T:
        """On a server, run the fit in this pool. Raises Pending until it is done."""
        key = (self.cache, self.page, len(self.data), self.settings)
        return self.executor.run(pool, key, self.cache.owner, work)

    def remember(self, what: Hashable, compute: Callable[[], T], ignoring: Sequence[str] = ()) -> T:
        """Cache under these settings, less those that the value does not depend on."""
        return self.cache.remember(
            (self.page, what, len(self.data), self.settings.without(*ignoring)), compute
        )


@dataclass(frozen=True)
class ViewContext(FitInput[D], Generic[D, F]):
    """A finished fit, with how the visitor wants to see it."""

    fit: F
    """What the task's `fit` returned."""
    view: Settings
    """The keys that change the picture and never the fit."""
    say: Words
    """Text in the visitor's language."""
    name: Callable[[object], str]
    """A column, class or item as the visitor should read it."""

    @property
    def is_textbook(self) -> bool:
        return bool(self.settings["engine"] == "textbook")


TableInput: TypeAlias = FitInput[Dataset]
TableContext: TypeAlias = ViewContext[Dataset, object]
"""For a view that needs a table, and takes any fit."""
