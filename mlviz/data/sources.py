"""The two shapes of data, tables and baskets, and the record of a place to get one."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, TypeVar, cast

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.cache import Bulky
from mlviz.base.calls import Call
from mlviz.base.experiment import Settings
from mlviz.base.params import Param
from mlviz.base.script import Script
from mlviz.text.words import Message

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Table(Bulky):
    df: pd.DataFrame
    target: str | None
    plotted: tuple[str, ...] = ()
    """The columns that a page which plots its features starts on."""
    class_names: Mapping[int, str] = field(default_factory=dict)
    same_units: bool = False
    own: bool = False
    """A visitor's file, whose target and columns to plot have to be guessed."""
    set_aside: Mapping[str, str] = field(default_factory=dict)
    """Column -> why it is not a feature unless asked for, as a key under `aside`."""
    notices: tuple[Message, ...] = ()
    declared: str | None = None
    """The column that the file declares to be its target."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """Column -> its header cell as written, which may be blank or repeated."""
    dates: frozenset[str] = frozenset()
    """Number columns that count days since 1970, and are shown as dates."""
    units: Mapping[str, str] = field(default_factory=dict)
    doubts: tuple[str, ...] = ()
    """The keys that settle what the file left open, to be shown at first sight."""
    canvas: tuple[float, ...] | None = None
    """For drawn points: the left, right, bottom and top of the figure."""
    image_shape: tuple[int, int] | None = None
    """Set when each row's usable columns are the pixels of a picture."""
    texts: tuple[str, ...] = ()
    """Set when each row's usable columns count the words of a text."""
    truth: Callable[[Array], Array] | None = None
    """The function that generated the target from the first column, before noise."""
    _derived: dict[Hashable, object] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.df)

    def derive(self, name: Hashable, compute: Callable[[], T]) -> T:
        """Keep something small that depends on the table alone."""
        if name not in self._derived:
            self._derived[name] = compute()
        return cast(T, self._derived[name])

    @cached_property
    def distinct(self) -> dict[str, int]:
        return dict(self.df.nunique())

    @cached_property
    def with_gaps(self) -> frozenset[str]:
        return frozenset(self.df.columns[self.df.isna().any()])

    @cached_property
    def numeric(self) -> frozenset[str]:
        return frozenset(self.df.iloc[:0].select_dtypes("number").columns)

    @cached_property
    def whole(self) -> frozenset[str]:
        """The number columns without fractions."""
        return self._numbers_where(lambda values: not (values > np.floor(values)).any())

    @cached_property
    def huge(self) -> frozenset[str]:
        """The number columns whose squares would overflow."""
        return self._numbers_where(lambda values: (np.abs(values) > 1e30).any())

    def _numbers_where(self, holds: Callable[[Array], object]) -> frozenset[str]:
        return frozenset(name for name in self.numeric if holds(self.df[name].to_numpy(float)))

    @property
    def describable(self) -> list[str]:
        """The columns that a chart or a mean can describe: not IDs, constants or free text."""
        return [name for name in self.df if self.set_aside.get(name, "sparse") == "sparse"]

    def usable(self, target: str | None) -> tuple[str, ...]:
        """The columns that can be features."""
        others = [name for name in self.df.columns if name not in (target, self.target)]
        counted = [n for n in others if n in self.numeric and self.set_aside.get(n) == "id"]
        # With nothing else to go on, x = 1, 2, 3 is a feature after all.
        return tuple([name for name in others if name not in self.set_aside] or counted)


@dataclass(frozen=True, eq=False)
class Baskets(Bulky):
    matrix: pd.DataFrame
    """True where a basket (row) holds an item (column)."""
    notices: tuple[Message, ...] = ()

    def __len__(self) -> int:
        return len(self.matrix)

    @cached_property
    def items(self) -> tuple[str, ...]:
        return tuple(self.matrix.columns)

    @cached_property
    def commonest(self) -> list[str]:
        return list(self.matrix.sum().nlargest(100).index)

    @cached_property
    def together(self) -> Array:
        """How many baskets hold each pair of the commonest items."""
        commonest = self.matrix[self.commonest].to_numpy(np.float32)
        return np.asarray(commonest.T @ commonest, int)

    @property
    def few(self) -> bool:
        """So few baskets that supports are too coarse for a log scale."""
        return len(self.matrix) <= 30

    @classmethod
    def from_lists(cls, baskets: list[list[str]]) -> Self:
        from mlxtend.preprocessing import TransactionEncoder

        encoder = TransactionEncoder()
        return cls(pd.DataFrame(encoder.fit_transform(baskets), columns=encoder.columns_))


@dataclass(frozen=True)
class Source:
    """A data set. Its words are `data.<name>.name` and `.about`."""

    name: str
    load: Callable[[Settings], Table | Baskets]
    write: Callable[[Script, Settings], None]
    """Adds the lines that define `table` or `baskets`."""
    params: tuple[Param, ...] = ()
    generated: bool = False
    arrays: Callable[[Settings], Call] | None = None
    """A call that returns X and y whole, for a shorter script."""
    as_written: Callable[[Settings, int | None], pd.DataFrame] | None = None
    """For a file: the cells of its first so many rows, as text."""

    def fresh(self, settings: Settings, rows: int) -> pd.DataFrame:
        """More rows from the same generator, none of them in the data."""
        # The seed may also place the blobs, so keep it, and skip the rows that it has given.
        larger = self.load(Settings(settings, n=rows + 2 * settings["n"]))
        first = self.load(settings)
        assert isinstance(larger, Table) and isinstance(first, Table)
        new = ~larger.df.iloc[:, 0].isin(first.df.iloc[:, 0])
        return larger.df[new].sample(rows, random_state=0)

    def starting_at(self, **defaults: object) -> Self:
        params = (replace(p, default=defaults.get(p.key, p.default)) for p in self.params)
        return replace(self, params=tuple(params))
