"""The settings that cut a file into lines, for tables and baskets alike. Each starts at a guess."""

from collections.abc import Callable

from mlviz.base.params import Choice, Param, Typed, Value, Values
from mlviz.data.files.cells import DELIMITERS, Cells
from mlviz.data.files.declared import is_declared_header
from mlviz.data.files.encoding import Encoding, encoding_options
from mlviz.data.files.formats import format_of
from mlviz.data.files.headers import guess_header
from mlviz.data.files.packed import sheet_names
from mlviz.data.files.parsers import Line
from mlviz.data.files.shape import Shape, find_shape
from mlviz.data.upload import Upload


def cutting_params(
    upload: Upload, delimiter: Callable[[Upload, str], str], titles: Callable[[list[Line]], int]
) -> tuple[Param, ...]:
    """`delimiter` guesses that setting, and `titles` counts the lines above the data."""
    remember = upload.cache.remember

    def among(*formats: str) -> Callable[[Values], bool]:
        return lambda _: format_of(upload) in formats

    def sheets(*_: object) -> Values:
        names = remember("sheets", lambda: sheet_names(upload))
        return {"default": names[0], "options": names}

    def delimiters(_: None, settings: Values) -> Values:
        encoding = settings["encoding"]
        return {"default": remember((delimiter, encoding), lambda: delimiter(upload, encoding))}

    def first_lines(_: None, settings: Values) -> Values:
        cells = Cells.chosen(upload, settings)

        def guess() -> Values:
            lines = cells.start({})
            return {"default": lines[titles(lines)][0], "high": lines[-1][0]}

        return remember((titles, *cells.key), guess)

    return (
        Choice("sheet", None, from_data=True, when=among("excel", "ods"), adapt=sheets),
        Encoding(
            "encoding",
            None,
            from_data=True,
            when=among("text", "arff", "json"),
            adapt=lambda *_: encoding_options(upload),
        ),
        Choice("delimiter", None, tuple(DELIMITERS), when=among("text"), adapt=delimiters),
        Typed("first_line", 1, 1, 1, when=among("text", "excel", "ods"), adapt=first_lines),
    )


def looks_headed(upload: Upload, settings: Values) -> bool:
    cells = Cells.chosen(upload, settings)

    def guess() -> bool:
        lines = cells.start(settings)
        return is_declared_header(cells, lines) or guess_header(lines)

    return upload.cache.remember(("header", *cells.key, settings.get("first_line")), guess)


class Shapes:
    """Finds a file's table once while one link is read. Its lines are too large to cache."""

    def __init__(self, upload: Upload) -> None:
        self._upload = upload
        self._last: dict[tuple[Value, ...], Shape] = {}

    def _key(self, settings: Values) -> tuple[Value, ...]:
        cells = Cells.chosen(self._upload, settings)
        return (*cells.key, settings.get("first_line", 0), settings["header"])

    def _find(self, settings: Values) -> Shape:
        return find_shape(Cells.chosen(self._upload, settings), *self._key(settings)[-2:])

    def names(self, settings: Values) -> tuple[str, ...]:
        def find() -> tuple[str, ...]:
            self._last = {self._key(settings): (shape := self._find(settings))}
            return tuple(shape.positions)

        return self._upload.cache.remember(("names", *self._key(settings)), find)

    def take(self, settings: Values) -> Shape:
        return self._last.pop(self._key(settings), None) or self._find(settings)
