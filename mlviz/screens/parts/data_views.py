"""The views of the data itself, and of its rows with their results."""

import numpy as np
import pandas as pd

from mlviz.base.executor import Executor
from mlviz.base.params import Value
from mlviz.data.builtin.small_tables import word_counts
from mlviz.data.dates import date_text
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.marks import star
from mlviz.protocol.frames import (
    ViewContent,
)
from mlviz.protocol.specs import ControlSpec
from mlviz.screens.parts.shaping import shaped
from mlviz.studies import listings
from mlviz.tasks.shared.curve import has_curve
from mlviz.views.panel import Panel

_MOST_ASKED, _MOST_OPTIONS = 30, 200


def rows(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    result, say = Result(resolved, executor), resolved.say
    count, own = result.context.data.table.df.shape
    shown = result.rows(listings.most_rows(own))
    results = [name for name in shown.columns[own:] if shown[name].dtype.kind == "f"]
    shown[results] = shown[results].map(
        lambda x: float(f"{x:.0f}" if abs(x) >= 1e6 else f"{x:.6g}")
    )
    # A pane is narrow, so the row's number and results come first.
    shown = shown.iloc[:, [*range(own, shown.shape[1]), *range(own)]]
    caption = say("rows.caption", shown=len(shown), total=count)
    panel = Panel(caption=caption, sheet=listings.listed(shown, resolved))
    parts = shaped(panel, resolved, downloads=False, exact=bool(resolved.upload))
    return {**parts, "downloads": [("rows", say("ui.download_csv"))]}


def _parsed(text: str, is_date: bool) -> float | None:
    try:
        number = (np.datetime64(text, "s").astype(float) / 86_400) if is_date else float(text)
    except ValueError:
        return None
    return float(number) if abs(number) <= 1e15 else None


def _field(result: Result, name: str, typed: tuple[str, ...]) -> tuple[ControlSpec, Value]:
    """One feature's control and its value: what was typed, or else a typical one. None if bad."""
    context, data = result.context, result.context.data
    known = data.table.df[name].iloc[data.rows[data.train]].dropna()
    entry = f"{name}="
    text = next((each.removeprefix(entry) for each in typed if each.startswith(entry)), None)
    control: ControlSpec = {
        "kind": "number",
        "key": "typed",
        "entry": entry,
        "label": context.name(name),
        "help": "",
        "value": text or "",
    }
    if name in data.table.numeric:
        typical, is_date = 0.0 if known.empty else float(known.median()), name in data.table.dates
        text = text or (date_text(typical) if is_date else f"{typical:.6g}")
        return {**control, "value": text}, _parsed(text, is_date)
    seen = set(known)
    value = str(text if text in seen else known.mode()[0] if seen else "")
    options = [
        (each, context.name(each)) for each in sorted({*sorted(seen)[:_MOST_OPTIONS], value})
    ]
    return {**control, "kind": "list", "value": value, "options": options}, value


def _message(result: Result, typed: tuple[str, ...]) -> ViewContent:
    """Where the rows are texts, one is typed whole."""
    data, say, entry = result.context.data, result.context.say, "message="
    text = next((e.removeprefix(entry) for e in typed if e.startswith(entry)), data.table.texts[0])
    counts = dict(zip(data.columns, word_counts(text, data.columns), strict=True))
    found = ", ".join(f"{word} × {count}" for word, count in counts.items() if count)
    field: ControlSpec = {
        "kind": "text",
        "key": "typed",
        "entry": entry,
        "label": say("mistakes.message"),
        "help": "",
        "value": text,
    }
    return {
        "controls": [field],
        "lines": [
            result.predict_row(data.features_in(pd.DataFrame([counts]))),
            say("rows.words", words=found) if found else say("rows.no_words"),
        ],
        "caption": say("rows.message", words=", ".join(data.columns)),
    }


def new_row(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    """The prediction for a row that the visitor types."""
    result, say = Result(resolved, executor), resolved.say
    data, typed = result.context.data, resolved.experiment.view["typed"]
    if data.table.texts:
        return _message(result, typed)
    fields = [_field(result, name, typed) for name in data.columns]
    unasked = len(fields) - _MOST_ASKED
    parts: ViewContent = {
        "controls": [control for control, _ in fields[:_MOST_ASKED]],
        "caption": say("rows.rest_typical", count=unasked) if unasked > 0 else say("rows.new_row"),
        "lines": [
            say("rows.unreadable", name=control["label"], text=control["value"])
            for control, value in fields
            if value is None
        ],
    }
    if parts["lines"]:
        return parts
    row = data.features_in(pd.DataFrame([[value for _, value in fields]], columns=data.columns))
    parts["lines"] = [result.predict_row(row)]
    if pd.isna(row).any():
        return {**parts, "lines": [*parts["lines"], say("rows.no_log")]}
    if has_curve(data) and not data.classes:
        row = np.c_[row, result.context.fit.model.predict(data.transform(row))]
    elif not (resolved.task.places and data.plane.exact) or result.context.view.get("solid"):
        return parts
    parts["highlighted"] = {"points": [], "marks": [star(row, say("view.new_row"))]}
    return parts
