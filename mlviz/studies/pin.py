"""A pinned run on the same axes as the current one, with what differs."""

from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np

from mlviz import links
from mlviz.algorithms.classification import regions_of
from mlviz.algorithms.regression import curve_window, has_curve, sweep
from mlviz.arrays import Array
from mlviz.errors import InputError
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import dot_size, line, rings
from mlviz.figures.palette import COLOURS, tint
from mlviz.figures.regions import contour
from mlviz.quiet import quiet
from mlviz.runner import Result
from mlviz.studies.luck import same_cluster
from mlviz.views import Grid, Panel
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import window_of

_INK = COLOURS[6]
_MOST_CHANGES = 6


def pinned_run(result: Result) -> Result:
    reading = result.reading
    query = [*parse_qsl(reading.experiment.view["pin"]), ("lang", result.scene.say.lang)]
    query = [(key, text) for key, text in dict.fromkeys(query) if key != "pin"]
    other = links.read(reading.task.page, query, upload=reading.offered)
    for problem in other.rejected.values():
        raise InputError(problem.key, **problem.values)
    other.visitor = reading.visitor and (reading.visitor, "pinned")
    return Result(other)


def changes(pinned: Result, now: Result) -> list[str]:
    def spelled(result: Result, key: str) -> str:
        control = result.reading.controls.get(key)
        text = ", ".join(control.param.write(control.value)) if control else "–"
        return text if len(text) <= 30 else text[:29] + "…"

    before, after = pinned.scene.settings, now.scene.settings
    # Another algorithm has other settings altogether; listing each would say nothing.
    keys = (
        [k for k in after if k in before]
        if before["algo"] != after["algo"]
        else list({**after, **before})
    )
    return [
        f"{k} {spelled(pinned, k)} → {spelled(now, k)}"
        for k in keys
        if before.get(k, ()) != after.get(k, ())
    ]


def _answers(result: Result, places: Array) -> Array:
    return np.asarray(result.scene.fit.model.predict(result.scene.data.transform(places)))


def _differences(pinned: Result, now: Result) -> tuple[list[Trace], str] | None:
    """Marks for the current figure, and how large the difference is. None if they share no axes."""
    goal, old, new, say = now.reading.task.goal, pinned.scene.data, now.scene.data, now.scene.say
    if not goal or (old.features, old.target, old.classes) != (
        new.features,
        new.target,
        new.classes,
    ):
        return None
    shaded = {"fill": "toself", "fillcolor": tint(_INK, 0.35), "hoverinfo": "skip"}
    if goal == "classes" and new.plane.exact:
        window = window_of(now.scene)
        before = regions_of(
            pinned.scene, pinned.scene.fit.model, pinned.scene.fit.predicted, window=window
        )
        differ = (
            before.labels
            != regions_of(now.scene, now.scene.fit.model, now.scene.fit.predicted).labels
        )
        x, y, _ = window.grid(*differ.shape[::-1])
        # Padding closes the outlines, and one path for all of them lets holes stay open.
        edges = (np.pad(side, 1, "reflect", reflect_type="odd") for side in (x, y))
        outline = contour(np.pad(differ, 1), 0.5, *edges)
        gaps = np.isnan(outline[:, 0])
        outline[gaps] = outline[:1]
        marks = [
            line(outline[:, 0], outline[:, 1], say("pin.differs"), _INK, 0, "solid", **shaded),
            line(before.boundary[:, 0], before.boundary[:, 1], say("pin.pinned"), _INK, 2, "dash"),
        ]
        return marks, say("pin.area", share=percent(float(differ.mean())))
    if goal == "numbers" and has_curve(new):
        (x, _), (low, high) = sweep(new), curve_window(new).y
        was, now_is = (_answers(result, x[:, None]) for result in (pinned, now))
        gap, reach = significant(float(np.abs(was - now_is).mean()), 3), 100 * (high - low)
        was, now_is = (heights.clip(low - reach, high + reach) for heights in (was, now_is))
        marks = [
            line(
                np.r_[x, x[::-1]],
                np.r_[was, now_is[::-1]],
                say("pin.differs"),
                _INK,
                0,
                "solid",
                **shaded,
            ),
            line(x, was, say("pin.pinned"), _INK, 2, "dash"),
        ]
        return marks, say("pin.gap", gap=gap)
    if (
        goal == "numbers"
        or pinned.scene.settings.pick("data", "points") != now.scene.settings.pick("data", "points")
        or not np.array_equal(old.X.astype(str), new.X.astype(str))
    ):
        return None
    if goal == "classes":
        moved = pinned.scene.fit.predicted != now.scene.fit.predicted
    else:
        moved = ~same_cluster(pinned.scene.fit.labels, now.scene.fit.labels)
    marks = [rings(new.plane.points[moved], say("pin.differs"), dot_size(len(new)) + 11, _INK, 2)]
    return marks, say("pin.rows", count=int(moved.sum()), total=len(moved))


def _scores(pinned: Result, now: Result) -> list[list[str]]:
    before = {card.label: card.value for card in pinned.cards()}
    return [
        [card.label, before[card.label], card.value] for card in now.cards() if card.label in before
    ]


@quiet()
def with_pin(now: Result, panel: Panel) -> Panel:
    say = now.scene.say
    try:
        pinned = pinned_run(now)
    except InputError as error:
        return replace(panel, lines=[*panel.lines, say("pin.broken", why=error.message)])
    changed = changes(pinned, now)
    listed = "; ".join(changed[:_MOST_CHANGES]) + "; …" * (len(changed) > _MOST_CHANGES)
    scores = " · ".join(
        f"{label} {was} → {value}" for label, was, value in _scores(pinned, now)[:2]
    )
    figure = panel.figures[0]
    marks, extent = ("scene" not in figure["layout"] and _differences(pinned, now)) or (
        [],
        say("pin.see_tab"),
    )
    lines = [
        say("pin.changed", changes=listed) if changed else say("pin.same"),
        f"{scores} · {extent}",
    ]
    drawn = {**figure, "data": [*figure["data"], *marks]}
    return now.drawable(replace(panel, figures=[drawn], lines=[*panel.lines, *lines]))


@quiet()
def side_by_side(now: Result) -> Panel:
    say, pinned = now.scene.say, pinned_run(now)
    titles = [say("pin.pinned"), say("pin.current")]
    table = Grid([say("check.measure"), *titles], _scores(pinned, now))
    figures = [result.titled(title) for title, result in zip(titles, (pinned, now), strict=True)]
    return Panel(figures, say("pin.caption"), changes(pinned, now) or [say("pin.same")], table)
