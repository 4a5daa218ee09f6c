"""The bytes of a file, and everything computed from them. Both live in memory, for one visitor."""

import hashlib
import weakref
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Self

import pandas as pd

from mlviz.base.cache import CACHE, Compartment
from mlviz.base.errors import InputError

MOST_BYTES = 20 * 2**20
MOST_ROWS = 200_000
MOST_COLUMNS = 2_000
MOST_CELLS = 12_000_000
MOST_UNPACKED = 150 * 2**20


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    """What an exported script opens."""
    raw: bytes = field(repr=False)
    lang: str = "en"
    """The language of the page when it arrived, which hints at its encoding."""
    cache: Compartment = field(default_factory=lambda: Compartment(lasting=True), repr=False)
    encoding: list[tuple[str, tuple[bytes, ...]]] = field(default_factory=list, repr=False)
    """The guess, once it is made. Unlike the cache, this is never dropped, and reaches workers."""

    fewest_rows: int = 2
    """Nothing can be learned from one row, but one can be predicted."""
    saved: bool = True
    """False for a DataFrame, whose size as text says little. Only the other limits hold."""
    digest: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if self.saved and len(self.raw) > MOST_BYTES:
            raise InputError("file.too_large", most=MOST_BYTES // 2**20)
        object.__setattr__(self, "digest", hashlib.sha256(self.raw).hexdigest())
        weakref.finalize(self, CACHE.abandoned.append, self.cache.owner)

    @classmethod
    def from_path(cls, path: str | PathLike[str], lang: str = "en") -> Self:
        try:
            with Path(path).open("rb") as file:
                return cls(str(Path(path).absolute()), file.read(MOST_BYTES + 1), lang)
        except OSError as error:
            raise InputError("file.unreadable", path=path, reason=error.strerror) from None

    @classmethod
    def from_frame(cls, df: pd.DataFrame) -> Self:
        """As if it had been saved, so that it is understood just as a file is."""
        if len(df) > MOST_ROWS:
            raise InputError("file.too_many_rows", most=MOST_ROWS)
        if df.size > MOST_CELLS:
            raise InputError("file.too_many_cells", most=MOST_CELLS)
        df = df.copy(deep=False)
        for at in (at for at, dtype in enumerate(df.dtypes) if dtype.kind == "m"):
            days = df.iloc[:, at] / pd.Timedelta(days=1)
            df.isetitem(at, days.map("{:.15g} days".format, na_action="ignore"))
        return cls("table.csv", df.to_csv(index=False, lineterminator="\n").encode(), saved=False)
