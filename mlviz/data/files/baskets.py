"""A visitor's file as baskets, in one of four layouts."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from mlviz.calls import Call, Name, Script
from mlviz.data.files import layouts, reading
from mlviz.data.files.cells import Cells, Line, usual_width
from mlviz.data.files.kinds import column_kinds, set_aside
from mlviz.data.files.shape import Shape, find_shape, lookalikes, skipped_notices
from mlviz.data.files.tables import Recipe, column_names, cutting_params, looks_headed
from mlviz.data.files.upload import MOST_ROWS, Upload
from mlviz.data.sources import Baskets, Source
from mlviz.errors import InputError
from mlviz.experiment import Settings
from mlviz.params import Choice, Columns, Flag, Values
from mlviz.text import Message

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
    lines = layouts.without_titles(everything)
    skipped = skipped_notices(
        [line for line in everything if not lines or not lines[0][0] <= line[0] <= lines[-1][0]]
    )
    lines = lines[settings["header"] :]
    if not lines:
        raise InputError("file.empty")
    for line, row in lines:
        if not cells.sheet and any("\n" in cell for cell in row):
            raise InputError("file.open_quote", line=line)
    # With a basket's number in front, its items often share one quoted cell.
    packed = settings["numbered"] and all(len(row) == 2 for _, row in lines)
    separators = layouts.SEPARATORS + ",;" * bool(
        packed or (cells.sheet and usual_width(lines)[0] == 1)
    )
    arguments: Values = {
        "first": lines[0][0],
        "last": lines[-1][0],
        "separators": separators,
        "start": int(settings["numbered"]),
    }
    baskets = reading.baskets_by_line(iter(lines), **arguments)
    return _Plan(Call(reading.baskets_by_line, Name("lines"), **arguments), None, baskets, skipped)


def _from_table(shape: Shape, settings: Settings) -> _Plan:
    layout, notices = settings["layout"], list(shape.notices)
    kinds = dict.fromkeys(shape.positions, "text")
    if layout == "table":
        kinds = column_kinds(shape, {**settings, "as_text": (), "as_number": ()})
    recipe = Recipe.of(shape, kinds, ("",))
    frame = recipe.frame(shape)
    if layout == "long":
        keys, item = list(settings["basket"]), settings["item"]
        if item in keys:
            raise InputError("file.item_is_key", column=item)
        if gaps := int(frame[[*keys, item]].isna().any(axis=1).sum()):
            notices.append(Message("file.no_item", count=gaps))
        call = Call(reading.baskets_by_key, Name("table"), keys, item)
    else:
        if layout == "onehot":
            used = [
                name for name in frame if layouts.is_flags(frame[name].dropna().unique().tolist())
            ]
            for name in (name for name in frame if name not in used and not frame[name].is_unique):
                row = next(
                    r for r in shape.rows if not layouts.is_flags([r[1][shape.positions[name]]])
                )
                raise InputError(
                    "file.not_a_flag",
                    line=row[0],
                    column=name,
                    text=row[1][shape.positions[name]][:40],
                )
            call = Call(reading.baskets_by_flag, Name("table"), used, layouts.NO)
        else:
            aside = set_aside(frame, 100)
            used = [name for name in frame if name not in aside]
            call = Call(reading.baskets_by_value, Name("table"), used)
        if not used:
            raise InputError("file.no_items", layout=layout)
        if unused := [name for name in frame if name not in used]:
            notices.append(Message("file.unused", names=", ".join(unused[:8])))
    assert callable(call.target)
    return _Plan(call, recipe, call.target(frame, *call.args[1:]), notices)


def basket_source(upload: Upload) -> Source:
    def plan(settings: Values) -> _Plan:
        chosen = Settings(Settings(settings).pick(*(param.key for param in params[:-1])))

        def make() -> _Plan:
            cells = Cells.chosen(upload, chosen)
            if chosen["layout"] == "lines":
                return _by_line(cells, chosen)
            return _from_table(find_shape(cells, chosen["header"]), chosen)

        return upload.store.remember(("baskets", chosen), make)

    def load(settings: Settings) -> Baskets:
        made = plan(settings)
        baskets = reading.without_items(made.baskets, list(settings["exclude"]))
        items = len({item for basket in baskets for item in basket})
        if not items:
            raise InputError("file.no_items", layout=settings["layout"])
        if len(baskets) > MOST_ROWS:
            raise InputError("file.too_many_rows", most=MOST_ROWS)
        if items > _MOST_ITEMS or items * len(baskets) > _MOST_CELLS:
            raise InputError("file.too_many_items", items=items, baskets=len(baskets))
        emptied = [Message("file.emptied", count=len(made.baskets) - len(baskets))]
        notices = (
            *made.notices,
            *lookalikes(n for n in made.items if n not in settings["exclude"]),
            *emptied * (len(baskets) < len(made.baskets)),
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
                "baskets", Call(reading.without_items, Name("baskets"), list(settings["exclude"]))
            )

    def sample(settings: Values) -> list[Line]:
        if not (lines := layouts.without_titles(Cells.chosen(upload, settings).sample())):
            raise InputError("file.empty")
        return lines

    def layout(_: None, settings: Values) -> Values:
        key = ("layout", *Cells.chosen(upload, settings).key)
        return {
            "default": upload.store.remember(key, lambda: layouts.guess_layout(sample(settings)))
        }

    def header(_: None, settings: Values) -> Values:
        lined = settings["layout"] == "lines"
        return {
            "default": layouts.lines_headed(sample(settings))
            if lined
            else looks_headed(upload, settings)
        }

    def item(_: None, settings: Values) -> Values:
        names = column_names(upload, settings)
        likely = sorted(
            filter(layouts.ITEM.search, names), key=lambda name: bool(layouts.KEY.search(name))
        )
        return {"options": names, "default": [*likely, names[-1]][0]}

    def keys(_: None, settings: Values) -> Values:
        names = column_names(upload, settings)
        others = [name for name in names if name != settings["item"]] or list(names)
        key = next(filter(layouts.KEY.search, others), others[0])
        # A member's number names a basket only together with the day.
        days = [name for name in others if re.search("date|日期", name, re.I) and name != key]
        return {"options": names, "default": (key, *days[: "member" in key.lower()])}

    def items(_: None, settings: Values) -> Values:
        return {"options": plan(settings).items}

    params = (
        *cutting_params(upload, layouts.guess_separator),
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
