"""A link with every key checked and its data prepared."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass
from urllib.parse import urlencode

from mlviz.base.cache import Compartment
from mlviz.base.cost import TooLong
from mlviz.base.errors import InputError
from mlviz.base.executor import INLINE, Executor
from mlviz.base.experiment import Experiment, Settings
from mlviz.data.dataset import Dataset
from mlviz.data.sources import Baskets, Source, Table
from mlviz.data.upload import Upload
from mlviz.engine.keys import Control, Group, Query, settings_of
from mlviz.tasks.record import SomeAlgorithm
from mlviz.tasks.task import SomeTask, SomeView
from mlviz.text.words import Message, Words
from mlviz.views.context import FitInput


@dataclass(frozen=True, kw_only=True)
class ResolvedLink:
    """A link, as far as it could be understood."""

    task: SomeTask
    """Its page."""
    algorithm: SomeAlgorithm
    """The chosen algorithm, on the chosen engine."""
    engines: Mapping[str, SomeAlgorithm]
    """The same algorithm on each of its engines."""
    source: Source
    """The chosen data set."""
    cache: Compartment
    """Where its results are kept."""
    offered: Upload | None
    """The visitor's file, whether or not this link uses it."""
    upload: Upload | None
    """The visitor's file, if this link uses it."""
    loaded: Table | Baskets | None
    """The data as its source gave it."""
    data: Dataset | Baskets | Table | None
    """The data as the task has prepared it. None after a refusal."""
    refusal: InputError | TooLong | None
    """Why the data could not be prepared."""
    asked: Query
    """The keys as they were given."""
    controls: Mapping[str, Control]
    """The keys that apply, in the order in which they were read."""
    rejected: Mapping[str, Message]
    """Keys with a bad value, which took their default."""
    notices: tuple[Message, ...]
    """What was guessed or substituted in reading it."""
    most_rows: int | None
    """A limit on rows in place of the algorithm's own."""

    @property
    def dataset(self) -> Dataset:
        """The prepared data, on a page that works on a table."""
        if self.refusal:
            raise self.refusal
        assert isinstance(self.data, Dataset)
        return self.data

    @property
    def say(self) -> Words:
        return Words(self.controls["lang"].value)

    @property
    def unread(self) -> bool:
        """The data is too large for a server's own thread, so only a worker can read the rest."""
        return isinstance(self.refusal, TooLong)

    def settings(self, *groups: Group) -> Settings:
        return settings_of(self.controls, *groups)

    @property
    def experiment(self) -> Experiment:
        fitted, shown = (
            self.settings("data", "algorithm"),
            self.settings("scoring", "view", "panel", "page", "pane"),
        )
        return Experiment(self.task.page, fitted, shown)

    @property
    def query(self) -> list[tuple[str, str]]:
        """Every key, so that a changed default never changes a shared link."""
        given = dict(self.asked)
        found = [
            (key, text)
            for key, control in self.controls.items()
            if control.group != "screen"
            if control.group != "pane" or control.value
            if not (self.upload and control.param.private and key not in given)
            for text in control.param.write(control.value)
        ]
        # Keep the keys that cannot be read until a file arrives, and those only the replay has.
        own = {param.key for param in self.algorithm.params}
        replayed = {param.key for engine in self.engines.values() for param in engine.params} - own
        replayed = set() if self.algorithm.engine == "textbook" else replayed
        kept = (pair for pair in self.asked if self.refusal or pair[0] in replayed)
        return found + [(key, text) for key, text in kept if key not in self.controls]

    def fit_input(self, executor: Executor = INLINE) -> FitInput[Sized]:
        """Raises the refusal, if there is one."""
        if self.refusal:
            raise self.refusal
        assert self.data is not None
        settings = self.experiment.settings
        return FitInput(self.task.page, self.data, settings, self.cache, executor=executor)

    @property
    def views(self) -> dict[str, SomeView]:
        """The algorithm's own and then its task's, by name."""
        declared = (*self.algorithm.views, *self.task.views(self.algorithm))
        return {v.name: v for v in declared if self.data is None or v.applies(self.data)}

    def name(self, raw: object) -> str:
        """A column, class or item as the visitor should read it. Their own are never translated."""
        made = self.data.derived.get(str(raw)) if isinstance(self.data, Dataset) else None
        if made and made.column != raw:
            return self.say(f"derived.{made.make.__name__}", name=self.name(made.column))
        return str(raw) if self.upload else self.say.name(raw)

    @property
    def link(self) -> str:
        return f"{self.task.page}?{urlencode(self.query)}"
