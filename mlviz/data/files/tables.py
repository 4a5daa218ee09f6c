"""A visitor's file as a table."""

import codecs
from dataclasses import dataclass
from typing import Any

import pandas as pd

from mlviz.calls import Call, Name, Script
from mlviz.data.files import cells as cutting
from mlviz.data.files.cells import DELIMITERS, ENCODINGS, Cells
from mlviz.data.files.kinds import column_kinds, set_aside
from mlviz.data.files.reading import to_table
from mlviz.data.files.shape import (
    TEXT_GAPS,
    Shape,
    find_shape,
    guess_header,
    lookalikes,
    titles_above,
)
from mlviz.data.files.upload import Upload
from mlviz.data.labels import MOST_CLASSES
from mlviz.data.sources import Source, Table
from mlviz.errors import InputError
from mlviz.experiment import Settings
from mlviz.params import Choice, Columns, Flag, Param, Values


@dataclass(frozen=True)
class Encoding(Choice):
    """The list offers the usual ones; a link may name any that Python knows."""

    def parse(self, text: str) -> Any:
        try:
            b"a".decode(text, "ignore")
        except (LookupError, ValueError):
            return super().parse(text)
        return text if text in self.options else codecs.lookup(text).name


def cutting_params(upload: Upload, delimiter: Any = cutting.guess_delimiter) -> tuple[Param, ...]:
    """The settings that decide a file's lines of cells, each starting at our guess."""
    remember = upload.store.remember

    def sheets(*_: Any) -> Values:
        names = remember("sheets", lambda: cutting.sheet_names(upload))
        return {"default": names[0], "options": names}

    def encodings(*_: Any) -> Values:
        guess = remember("encoding", lambda: cutting.guess_encoding(upload))
        return {
            "default": guess,
            "options": tuple(dict.fromkeys([guess, *ENCODINGS, "big5", "shift_jis"])),
        }

    def delimiters(_: None, settings: Values) -> Values:
        encoding = settings["encoding"]
        return {"default": remember((delimiter, encoding), lambda: delimiter(upload, encoding))}

    if upload.is_workbook:
        return (Choice("sheet", None, from_data=True, adapt=sheets),)
    return (
        Encoding("encoding", None, from_data=True, adapt=encodings),
        Choice("delimiter", None, tuple(DELIMITERS), adapt=delimiters),
    )


def looks_headed(upload: Upload, settings: Values) -> bool:
    cells = Cells.chosen(upload, settings)

    def guess() -> bool:
        if not (lines := cells.sample()):
            raise InputError("file.empty")
        return guess_header(lines[titles_above(lines) :])

    return upload.store.remember(("header", *cells.key), guess)


def column_names(upload: Upload, settings: Values) -> tuple[str, ...]:
    cells, header = Cells.chosen(upload, settings), settings["header"]
    return upload.store.remember(
        ("names", header, *cells.key), lambda: tuple(find_shape(cells, header).positions)
    )


@dataclass(frozen=True)
class Recipe:
    """Every decision about a file. The app and the exported script both read it from these."""

    first: int
    last: int
    columns: dict[str, tuple[int, str]]
    gaps: tuple[str, ...]

    @classmethod
    def of(cls, shape: Shape, kinds: dict[str, str], gaps: tuple[str, ...]) -> "Recipe":
        columns = {name: (position, kinds[name]) for name, position in shape.positions.items()}
        return cls(shape.rows[0][0], shape.rows[-1][0], columns, gaps)

    def frame(self, shape: Shape) -> pd.DataFrame:
        return to_table(iter(shape.rows), **vars(self))

    def write(self, script: Script) -> None:
        script.assign("table", Call(to_table, Name("lines"), **vars(self)))


def table_source(upload: Upload) -> Source:
    def understand(settings: Settings) -> tuple[Recipe, Table]:
        def read() -> tuple[Recipe, Table]:
            shape = find_shape(Cells.chosen(upload, settings), settings["header"])
            recipe = Recipe.of(shape, column_kinds(shape, settings), TEXT_GAPS)
            frame = recipe.frame(shape)
            aside = set_aside(frame, MOST_CLASSES)
            for name in [name for name, reason in aside.items() if reason == "file.id"]:
                position, mark = recipe.columns[name]
                if mark != "text" and any(mark in row[position] for _, row in shape.rows):
                    del aside[name]  # 1.0, 2.0, 3.0 are measurements
            worded = (
                name
                for name, kind in recipe.columns.items()
                if kind[1] == "text" and name not in aside
            )
            doubts = [
                doubt for name in worded for doubt in lookalikes(frame[name].dropna().unique())
            ]
            return recipe, Table(
                frame, None, own=True, set_aside=aside, notices=(*shape.notices, *doubts[:3])
            )

        # Every page reads the file the same way, so they share one reading.
        return upload.store.remember(
            ("table", Settings(settings.pick(*(p.key for p in params)))), read
        )

    def write(script: Script, settings: Settings) -> None:
        Cells.chosen(upload, settings).write(script)
        understand(settings)[0].write(script)

    def any_column(_: None, settings: Values) -> Values:
        return {"options": column_names(upload, settings)}

    params = (
        *cutting_params(upload),
        Flag("header", True, adapt=lambda _, settings: {"default": looks_headed(upload, settings)}),
        Choice("decimal", "guess", ("guess", "point", "comma")),
        Columns("as_text", (), adapt=any_column),
        Columns("as_number", (), adapt=any_column),
    )
    return Source("file", lambda settings: understand(settings)[1], write, params)
