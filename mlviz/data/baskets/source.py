"""A visitor's file as baskets, in one of four layouts."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from mlviz.base import cost
from mlviz.base.calls import Call, Name
from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.base.params import Choice, Columns, Flag, Values, listing
from mlviz.base.script import Script
from mlviz.data.baskets import grouping, layouts
from mlviz.data.files.cells import Cells
from mlviz.data.files.declared import is_declared_header
from mlviz.data.files.delimiters import guess_separator
from mlviz.data.files.headers import is_decoration, lookalikes, skipped_notices
from mlviz.data.files.kinds import TEXT, column_kinds
from mlviz.data.files.parsers import Line
from mlviz.data.files.settings import Shapes, cutting_params, looks_headed
from mlviz.data.files.shape import Shape
from mlviz.data.files.tables import Recipe
from mlviz.data.sources import Baskets, Source
from mlviz.data.unusable import set_aside
from mlviz.data.upload import MOST_ROWS, Upload
from mlviz.text.words import Message

_MOST_CELLS = 60_000_000
_MOST_ITEMS = 10_000


@dataclass(frozen=True)
class _Plan:
    """The baskets, with the call and the table that a script makes them from."""

    call: Call
    recipe: Recipe | None
    baskets: list[list[str]]
    notices: list[Message]

    @cached_property
    def items(self) -> tuple[str, ...]:
        counts = Counter(item for basket in self.baskets for item in basket)
        return tuple(item for item, _ in counts.most_common(_MOST_ITEMS))


def _by_line(cells: Cells, settings: Values) -> _Plan:
    everything = cells.every_line()
    lines = [line for line in everything if line[0] >= settings.get("first_line", 0)]
    above, below = everything[: len(everything) - len(lines)], list[Line]()
    while lines and is_decoration(lines[-1]):
        below.insert(0, lines.pop())
    if not (lines := lines[settings["header"] :]):
        raise InputError("file.empty")
    for line, row in lines:
        if cells.delimiter and any("\n" in cell for cell in row):
            raise InputError("file.open_quote", line=line)
    numbered = settings["numbered"]
    listed = [[*filter(None, grouping.without_label(r) if numbered else r)] for _, r in lines]
    packed = all(len(row) <= 1 for row in listed)  # a whole basket in one cell
    wrapped = all(row[0].strip()[:1] in "[{(" and row[-1][-1] in "]})" for row in listed if row)
    bulleted = all(re.match(r"[-*](\s|$)|[•·]", row[0]) for _, row in lines)
    arguments: Values = {
        "first": lines[0][0],
        "last": lines[-1][0],
        "separators": grouping.SEPARATORS + (",;" if packed else ""),
        "numbered": numbered,
        "wrapping": ("[]{}()'\" " if wrapped else "") + ("-*•· " if bulleted else ""),
    }
    call = Call(grouping.baskets_by_line, Name("lines"), **arguments)
    baskets = grouping.baskets_by_line(iter(lines), **arguments)
    return _Plan(call, None, baskets, skipped_notices([*above, *below]))


def _item_columns(cells: Cells, shape: Shape, df: pd.DataFrame) -> list[str]:
    """The columns of a matrix that are items, and not the baskets' names."""
    used = []
    for name, position in shape.positions.items():
        values = df[name].dropna()
        stray = next((cell for cell in values.unique() if not layouts.is_amount(cell)), None)
        first_or_long = len(values) > 4 or (not position and len(values) > 2)
        remarks = stray and layouts.is_remarks(df[name].fillna("").tolist())
        if remarks or (df[name].is_unique and (stray or first_or_long)):
            continue
        if stray:
            line = shape.line_with(name, stray)
            raise InputError("file.not_a_flag", at=cells.place(line), column=name, text=stray[:40])
        used.append(name)
    return used


def _from_table(cells: Cells, shape: Shape, settings: Settings) -> _Plan:
    layout, notices = settings["layout"], list(shape.notices)
    kinds = dict.fromkeys(shape.positions, TEXT)
    if layout == "table":
        found = column_kinds(cells, shape, settings).of
        kinds |= {name: kind for name, kind in found.items() if kind[0] == "number"}
    recipe = Recipe.of(shape, kinds, ("", "?") if shape.declared else ("",))
    df = recipe.df(shape)
    if layout == "long":
        keys, item = list(settings["basket"]), settings["item"]
        if item in keys:
            raise InputError("file.item_is_key", column=item)
        if gaps := int(df[[*keys, item]].isna().any(axis=1).sum()):
            notices.append(Message("file.no_item", count=gaps))
        call = Call(grouping.baskets_by_key, Name("table"), keys, item)
    else:
        if layout == "onehot":
            used = _item_columns(cells, shape, df)
            call = Call(grouping.baskets_by_flag, Name("table"), used, layouts.NO)
        else:
            # One value among gaps still says something about a basket.
            aside = set_aside(df, shape, 100)
            used = [
                name
                for name in df
                if name not in aside or (aside[name] in ("constant", "sparse") and df[name].hasnans)
            ]
            call = Call(grouping.baskets_by_value, Name("table"), used)
        if not used:
            raise InputError("file.no_items", layout=layout)
        if unused := [name for name in df if name not in used]:
            notices.append(Message("file.unused", names=listing(unused, 8)))
    return _Plan(call, recipe, Call(call.target, df, *call.args[1:]).run(), notices)


def basket_source(upload: Upload) -> Source:
    shapes = Shapes(upload)

    def plan(settings: Values) -> _Plan:
        chosen = Settings(Settings(settings).pick(*(param.key for param in params[:-1])))

        def make() -> _Plan:
            cells = Cells.chosen(upload, chosen)
            if chosen["layout"] == "lines":
                return _by_line(cells, chosen)
            return _from_table(cells, shapes.take(chosen), chosen)

        return upload.cache.remember(("baskets", chosen), make)

    def load(settings: Settings) -> Baskets:
        made = plan(settings)
        baskets = grouping.without_items(made.baskets, list(settings["exclude"]))
        items = len({item for basket in baskets for item in basket})
        if not items:
            raise InputError("file.no_items", layout=settings["layout"])
        if len(baskets) > MOST_ROWS:
            raise InputError("file.too_many_rows", most=MOST_ROWS)
        if items > _MOST_ITEMS or items * len(baskets) > _MOST_CELLS:
            raise InputError("file.too_many_items", items=items, baskets=len(baskets))
        cost.expect(items * len(baskets) * 2e-7)
        emptied = [Message("file.emptied", count=len(made.baskets) - len(baskets))]
        notices = (
            *made.notices,
            *lookalikes(n for n in made.items if n not in settings["exclude"]),
            *(emptied if len(baskets) < len(made.baskets) else []),
        )
        return replace(Baskets.from_lists(baskets), notices=notices)

    def write(script: Script, settings: Settings) -> None:
        made = plan(settings)
        Cells.chosen(upload, settings).write(script)
        if made.recipe:
            made.recipe.write(script)
        script.assign("baskets", made.call)
        if settings["exclude"]:
            script.assign(
                "baskets", Call(grouping.without_items, Name("baskets"), list(settings["exclude"]))
            )

    def sample(settings: Values) -> list[Line]:
        lines = Cells.chosen(upload, settings).start(settings)
        return [line for line in lines if not is_decoration(line)] or lines

    def layout(_: None, settings: Values) -> Values:
        cells = Cells.chosen(upload, settings)

        def guess() -> str:
            found = layouts.guess_layout(lines := sample(settings))
            columns = len(lines[0][1]) > 2 and is_declared_header(cells, lines)
            return "table" if columns and found == "lines" else found

        key = ("layout", *cells.key, settings.get("first_line"))
        chosen = upload.cache.remember(key, guess)
        name = Message(f"param.layout.{chosen}")
        return {"default": chosen, "guessed": Message("file.guessed_layout", layout=name)}

    def header(_: None, settings: Values) -> Values:
        lined = settings["layout"] == "lines"
        return {
            "default": layouts.lines_headed(sample(settings))
            if lined
            else looks_headed(upload, settings)
        }

    def item(_: None, settings: Values) -> Values:
        names = shapes.names(settings)
        likely = sorted(
            filter(layouts.ITEM.search, names), key=lambda name: bool(layouts.KEY.search(name))
        )
        return {"options": names, "default": [*likely, names[-1]][0]}

    def keys(_: None, settings: Values) -> Values:
        names = shapes.names(settings)
        others = [name for name in names if name != settings["item"]] or list(names)
        key = [*filter(layouts.KEY.search, others), *filter(layouts.BUYER.search, others), *others][
            0
        ]
        # A member's number names a basket only together with the day.
        days = [name for name in others if re.search("date|日期", name, re.I) and name != key]
        member = "member" in key.lower() or bool(layouts.BUYER.search(key))
        return {"options": names, "default": (key, *days[:member])}

    def items(_: None, settings: Values) -> Values:
        return {"options": plan(settings).items}

    params = (
        *cutting_params(upload, guess_separator, layouts.titles_above_baskets),
        Choice("layout", None, ("lines", "long", "onehot", "table"), main=True, adapt=layout),
        Flag("header", False, adapt=header),
        Flag(
            "numbered",
            False,
            when=lambda s: s["layout"] == "lines",
            adapt=lambda _, s: {"default": layouts.is_numbered(sample(s)[s["header"] :])},
        ),
        Choice(
            "decimal", "guess", ("guess", "point", "comma"), when=lambda s: s["layout"] == "table"
        ),
        Choice(
            "item",
            None,
            from_data=True,
            main=True,
            when=lambda s: s["layout"] == "long",
            adapt=item,
        ),
        Columns("basket", (), main=True, when=lambda s: s["layout"] == "long", adapt=keys),
        Columns("exclude", (), adapt=items),
    )
    return Source("file", load, write, params)
