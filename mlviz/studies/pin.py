"""A pinned run on the same axes as the current one, with what differs."""

from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.engine.result import Result
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import dot_size, line, rings
from mlviz.figures.palette import COLOURS, tint
from mlviz.figures.regions import contour
from mlviz.studies.matching import same_cluster
from mlviz.tasks.shared.class_regions import regions_of
from mlviz.tasks.shared.curve import curve_grid, curve_window, has_curve
from mlviz.text.words import catalogue
from mlviz.views.numbers import percent, significant
from mlviz.views.panel import Grid, Panel
from mlviz.views.plane import window_of

_INK = COLOURS[6]
_MOST_CHANGES = 6


def pinned_run(result: Result) -> Result:
    resolved = result.resolved
    query = [*parse_qsl(resolved.experiment.view["pin"]), ("lang", result.context.say.lang)]
    query = [(key, text) for key, text in dict.fromkeys(query) if key not in ("pin", "reveal")]
    other = links.read(resolved.task.page, query, upload=resolved.offered)
    for problem in other.rejected.values():
        raise InputError(problem.key, **problem.values)
    return Result(other, result.executor.for_part("pinned"))


def changes(pinned: Result, now: Result) -> list[str]:
    say, page, algorithm = now.context.say, now.resolved.task.page, now.resolved.algorithm

    def label(key: str) -> str:
        """A library's name for a setting is short, and stands beside its control."""
        if any(param.key == key and not param.ours for param in algorithm.params):
            return key
        scopes = (f"{page}.{algorithm.name}", page, "param")
        names = (f"{scope}.{key}.label" for scope in scopes)
        return next((say(name) for name in names if name in catalogue()), key)

    def spelled(result: Result, key: str) -> str:
        control = result.resolved.controls.get(key)
        text = ", ".join(control.param.write(control.value)) if control else "–"
        if key in ("algo", "data"):
            return say(f"{page if key == 'algo' else key}.{text}.name")
        return text if len(text) <= 30 else text[:29] + "…"

    def is_set(result: Result, key: str) -> bool:
        control = result.resolved.controls[key]
        return control.group == "data" or bool(control.value != control.param.default)

    before, after = (
        each.resolved.settings("data", "algorithm", "scoring").without("reveal", "auto_features")
        for each in (pinned, now)
    )
    # Another algorithm has other settings altogether; listing each would say nothing.
    keys = (
        [k for k in after if k in before and (k == "algo" or is_set(pinned, k) or is_set(now, k))]
        if before["algo"] != after["algo"]
        else list({**after, **before})
    )
    return [
        f"{label(k)} {spelled(pinned, k)} → {spelled(now, k)}"
        for k in keys
        if before.get(k, ()) != after.get(k, ())
    ]


def _answers(result: Result, places: Array) -> Array:
    return np.asarray(result.context.fit.model.predict(result.context.data.transform(places)))


def _differences(pinned: Result, now: Result) -> tuple[list[Trace], str] | None:
    """Marks for the current figure, and how large the difference is. None if they share no axes."""
    goal, old, new, say = (
        now.resolved.task.goal,
        pinned.context.data,
        now.context.data,
        now.context.say,
    )
    if not goal or (old.features, old.target, old.classes) != (
        new.features,
        new.target,
        new.classes,
    ):
        return None
    shaded = {"fill": "toself", "fillcolor": tint(_INK, 0.35), "hoverinfo": "skip"}
    if goal == "classes" and new.plane.exact:
        window = window_of(now.context)
        before = regions_of(pinned.context, pinned.context.fit, window=window)
        differ = before.labels != regions_of(now.context, now.context.fit).labels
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
        low, high = window.core or window.y  # how much more is on show depends on the screen
        return marks, say("pin.area", share=percent(float(differ[(low <= y) & (y <= high)].mean())))
    if goal == "numbers" and has_curve(new):
        (x, _), (low, high) = curve_grid(new), curve_window(new).y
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
        or pinned.context.settings.pick("data", "points")
        != now.context.settings.pick("data", "points")
        or not np.array_equal(old.X.astype(str), new.X.astype(str))
    ):
        return None
    if goal == "classes":
        moved = pinned.context.fit.predicted != now.context.fit.predicted
    else:
        moved = ~same_cluster(pinned.context.fit.labels, now.context.fit.labels)
    marks = [rings(new.plane.points[moved], say("pin.differs"), dot_size(len(new)) + 11, _INK, 2)]
    return marks, say("pin.rows", count=int(moved.sum()), total=len(moved))


def _scores(pinned: Result, now: Result) -> list[list[str]]:
    before = {card.label: card.value for card in pinned.cards() if not card.locked}
    return [
        [card.label, before[card.label], card.value] for card in now.cards() if card.label in before
    ]


@quiet()
def stage(now: Result) -> Panel:
    """The main figure, with the pinned run if there is one."""
    say, panel = now.context.say, now.stage()
    if not now.resolved.experiment.view["pin"]:
        return panel
    try:
        pinned = pinned_run(now)
    except InputError as error:
        return replace(panel, lines=[*panel.lines, say("pin.broken", why=error.message)])
    changed = changes(pinned, now)
    listed = "; ".join(changed[:_MOST_CHANGES]) + ("; …" if len(changed) > _MOST_CHANGES else "")
    scores = " · ".join(
        f"{label} {was} → {value}" for label, was, value in _scores(pinned, now)[:2]
    )
    figure = panel.figures[0]
    marks, extent = ("scene" not in figure["layout"] and _differences(pinned, now)) or (
        [],
        say("pin.see_view"),
    )
    lines = [
        say("pin.changed", changes=listed) if changed else say("pin.same"),
        f"{scores} · {extent}",
    ]
    drawn = {**figure, "data": [*figure["data"], *marks]}
    return now.drawable(replace(panel, figures=[drawn], lines=[*panel.lines, *lines]))


@quiet()
def side_by_side(now: Result) -> Panel:
    say, pinned = now.context.say, pinned_run(now)
    titles = [say("pin.pinned"), say("pin.current")]
    table = Grid([say("check.measure"), *titles], _scores(pinned, now))
    figures = [result.titled(title) for title, result in zip(titles, (pinned, now), strict=True)]
    return Panel(figures, say("pin.caption"), changes(pinned, now) or [say("pin.same")], table)
