"""A visitor's file as a table."""

from dataclasses import dataclass
from itertools import islice

import pandas as pd

from mlviz.base.calls import Call, Name
from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.base.params import Choice, Columns, Flag, Values, listing
from mlviz.base.script import Script
from mlviz.data.files.cells import Cells
from mlviz.data.files.delimiters import guess_delimiter
from mlviz.data.files.formats import FORMATS
from mlviz.data.files.headers import TEXT_GAPS, lookalikes, titles_above
from mlviz.data.files.kinds import TEXT, Kind, Kinds, column_kinds
from mlviz.data.files.plain import pandas_call
from mlviz.data.files.settings import Shapes, cutting_params, looks_headed
from mlviz.data.files.shape import Shape
from mlviz.data.files.values import to_table, typed
from mlviz.data.labels import MOST_CLASSES
from mlviz.data.sources import Source, Table
from mlviz.data.unusable import set_aside
from mlviz.data.upload import Upload
from mlviz.text.words import Message

_CELLS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Recipe:
    """Every decision about a file. The app and the exported script both read it from these."""

    first: int
    last: int
    columns: dict[str, tuple[int, str, tuple[str, ...]]]
    gaps: tuple[str, ...]

    @classmethod
    def of(cls, shape: Shape, kinds: dict[str, Kind], gaps: tuple[str, ...]) -> "Recipe":
        columns = {name: (position, *kinds[name]) for name, position in shape.positions.items()}
        first, last = shape.cells.index[[0, -1]].tolist()
        return cls(first, last, dict(columns), gaps)

    def df(self, shape: Shape) -> pd.DataFrame:
        return typed(shape.cells, self.columns, self.gaps)

    def write(self, script: Script) -> None:
        script.assign("table", Call(to_table, Name("lines"), **vars(self)))

    def as_written(self, cells: Cells, most: int | None) -> pd.DataFrame:
        rows = (
            [row[i] if i < len(row) else "" for i, *_ in self.columns.values()]
            for line, row in cells.call(cells.upload.raw, tidy=False).run()
            if self.first <= line <= self.last and any(map(str.strip, row))
        )
        wanted, names = islice(rows, most), list(self.columns)
        # In batches, since cells take ten times the room while they are Python objects.
        batches = iter(lambda: list(islice(wanted, 1 + _CELLS_AT_ONCE // len(names))), [])
        parts = [pd.DataFrame(batch, columns=names, dtype=str) for batch in batches]
        return pd.concat(parts or [pd.DataFrame(columns=names, dtype=str)], ignore_index=True)


def _table(df: pd.DataFrame, shape: Shape, kinds: Kinds) -> Table:
    if [*kinds.of.values()] == [TEXT] and df.iloc[:, 0].str.contains("[,;\t，、]").mean() > 0.5:
        raise InputError("file.only_lists", formats=FORMATS)
    aside = set_aside(df, shape, MOST_CLASSES) | dict.fromkeys(kinds.unclear_dates, "which_date")
    aside |= dict.fromkeys(kinds.mixed_units, "mixed_units")
    worded = [name for name, (kind, _) in kinds.of.items() if kind == "text" and name not in aside]
    doubts = [doubt for name in worded for doubt in lookalikes(df[name].dropna().unique())]
    notices = [*shape.notices, *doubts[:3]]
    if codes := [name for name, kind in kinds.of.items() if kind == ("text", ("NA",))]:
        notices.append(Message("file.na_is_code", names=listing(codes, 5)))
    return Table(
        df,
        None,
        own=True,
        set_aside=aside,
        notices=tuple(notices),
        declared=next(iter(shape.declares("label")), None),
        headings={
            name: shape.header[i] for name, i in shape.positions.items() if any(shape.header)
        },
        dates=frozenset(name for name, (kind, _) in kinds.of.items() if kind == "date"),
        units={
            name: how[1] for name, (kind, how) in kinds.of.items() if kind == "number" and how[1:]
        },
        doubts=(("na",) if kinds.na_codes else ()) + (("dates",) if kinds.unclear_dates else ()),
    )


def table_source(upload: Upload) -> Source:
    shapes = Shapes(upload)

    def understand(settings: Settings) -> tuple[Recipe, Table]:
        def read() -> tuple[Recipe, Table]:
            shape = shapes.take(settings)
            kinds = column_kinds(Cells.chosen(upload, settings), shape, settings)
            recipe = Recipe.of(shape, kinds.of, TEXT_GAPS)
            return recipe, _table(recipe.df(shape), shape, kinds)

        # Every page reads the file the same way, so they share one reading.
        return upload.cache.remember(
            ("table", Settings(settings.pick(*(p.key for p in params)))), read
        )

    def write(script: Script, settings: Settings) -> None:
        cells, (recipe, table) = Cells.chosen(upload, settings), understand(settings)
        used = [*settings["features"], *filter(None, [settings["target"]])]
        decimal = min(
            (how[0] for _, kind, how in recipe.columns.values() if kind == "number"), default="."
        )
        if call := pandas_call(cells, table, settings, used, decimal):
            script.assign("table", call)
        else:
            cells.write(script)
            recipe.write(script)

    def as_written(settings: Settings, most: int | None) -> pd.DataFrame:
        return understand(settings)[0].as_written(Cells.chosen(upload, settings), most)

    def any_column(_: None, settings: Values) -> Values:
        return {"options": shapes.names(settings)}

    params = (
        *cutting_params(upload, guess_delimiter, titles_above),
        Flag("header", True, adapt=lambda _, settings: {"default": looks_headed(upload, settings)}),
        Choice("decimal", "guess", ("guess", "point", "comma")),
        Choice("dates", "guess", ("guess", "day_first", "month_first")),
        Choice("na", "guess", ("guess", "gap", "code")),
        Columns("as_text", (), adapt=any_column),
        Columns("as_number", (), adapt=any_column),
    )
    return Source("file", lambda s: understand(s)[1], write, params, as_written=as_written)
