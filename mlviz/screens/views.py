"""Every view that can stand beside the main figure, and the frame of the one that is open."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from operator import methodcaller
from typing import get_args

from mlviz.base.executor import Executor
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.protocol.encoding import EncodedFrame
from mlviz.protocol.frames import (
    ViewContent,
    ViewSurroundings,
)
from mlviz.protocol.specs import ViewLink
from mlviz.screens.building import build_frame
from mlviz.screens.jobs import HERE, Runner, Work
from mlviz.screens.parts import data_views, project
from mlviz.screens.parts.lesson_links import lesson_links, offered
from mlviz.screens.parts.shaping import highlight, pooled, shaped
from mlviz.studies import (
    bias_variance,
    first_look,
    listings,
    pin,
    preparations,
    stability,
    sweep,
    textbook,
)
from mlviz.studies.fold_picture import fold_picture
from mlviz.views.panel import Grid, Panel, ViewGroup


@dataclass(frozen=True)
class Entry:
    """`scoreless` and `under` are as in a `View`."""

    group: ViewGroup
    draw: Work[ViewContent]
    panel: Work[Panel] | None = None
    """For a program. None for a view that makes sense only on a page."""
    needs_fit: bool = True
    scoreless: bool = False
    under: bool = False


def _study(
    group: ViewGroup, study: Callable[[Result], Panel], scoreless: bool = False, under: bool = False
) -> Entry:
    """A view of the fit, which may highlight rows of the main figure."""

    def draw(resolved: ResolvedLink, executor: Executor) -> ViewContent:
        result = Result(resolved, executor)
        panel = result.drawable(study(result))
        parts = shaped(panel, resolved)
        if panel.highlighted is not None and (found := highlight(result, panel.highlighted)):
            parts["highlighted"] = found
        return parts

    return Entry(group, draw, lambda *run: study(Result(*run)), True, scoreless, under)


def _look(look: Callable[[ResolvedLink], Panel], listing: bool = False) -> Entry:
    """A view of the data alone. A listing is the data itself, so it has nothing to download."""

    def draw(resolved: ResolvedLink, _: Executor) -> ViewContent:
        exact = look is listings.first_rows and bool(resolved.upload)
        return shaped(look(resolved), resolved, downloads=not listing, exact=exact)

    return Entry("data", draw, lambda resolved, _: look(resolved), needs_fit=False, scoreless=True)


def _prepare(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    parts = shaped(preparations.prepare(resolved, executor), resolved)
    parts["tables"][0]["saves"] = False
    return parts


def _replay(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    panel, replay = textbook.replay(resolved, executor)
    return {**shaped(panel, resolved), "replay": pooled(replay)}


def _steps(resolved: ResolvedLink, executor: Executor) -> Panel:
    """A replay with no player: a figure, a sentence and a row of numbers for each step."""
    _, replay = textbook.replay(resolved, executor)
    labels = [card.label for card in replay.shots[-1].cards]
    return Panel(
        [shot.figures[0] for shot in replay.shots],
        replay.remark,
        [shot.sentence for shot in replay.shots],
        Grid(labels, [[card.value for card in shot.cards] for shot in replay.shots]),
    )


def _comparison(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    return shaped(textbook.comparison(resolved, executor), resolved)


@cache
def _as_mathml(latex: str) -> list[str]:
    """Equations that stand side by side are parted, so that a narrow pane can wrap them."""
    from latex2mathml.converter import convert

    return [convert(part, display="block") for part in re.split(r"\\qquad|,\s*\\quad", latex)]


def _idea(resolved: ResolvedLink, _: Executor) -> ViewContent:
    say, name = resolved.say, f"{resolved.task.page}.{resolved.algorithm.name}"
    idea, fails = say.glossed(say(f"{name}.idea"), say(f"{name}.fails"))
    return {
        "passages": [(say("ui.idea"), idea), (say("ui.fails"), fails)],
        "formulas": _as_mathml(say(f"{name}.formula")),
    }


def _lessons(resolved: ResolvedLink, _: Executor) -> ViewContent:
    say = resolved.say
    found = lesson_links(say, offered(resolved.task.page))
    rows = [[f"{each['number']} · {each['title']}"] for each in found]
    grid = Grid([say("page.lessons.name")], rows, [each["address"] for each in found])
    parts = shaped(Panel(table=grid), resolved)
    parts["tables"][0]["saves"] = False
    return parts


def _code(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    say = resolved.say
    return {
        "code": Result(resolved, executor).code(),
        "caption": say("ui.code_caption"),
        "downloads": [("script", say("save.script")), ("notebook", say("save.notebook"))],
    }


def _save(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    Result(resolved, executor)  # there is nothing to save of a refusal
    say, kinds = resolved.say, ("png", "svg", "html", "script", "notebook", "metrics")
    return {"lines": [say("save.caption")], "downloads": [(k, say(f"save.{k}")) for k in kinds]}


def entries(resolved: ResolvedLink) -> dict[str, Entry]:
    """Those that apply to this link, by name. The first is the one that the page opens on."""
    task, plain = resolved.task, partial(Entry, needs_fit=False, scoreless=True)
    table = task.reads == "table"
    own = {
        name: _study(view.group, methodcaller("panel", view), view.scoreless, view.under)
        for name, view in resolved.views.items()
    }
    common = {
        "idea": (True, plain("inside", _idea)),
        "charts": (table, _look(first_look.charts)),
        "correlations": (table, _look(first_look.correlations)),
        "prepare": (table, Entry("data", _prepare, preparations.prepare, needs_fit=False)),
        "columns": (task.reads, _look(listings.columns, listing=True)),
        "table": (task.reads, _look(listings.first_rows, listing=True)),
        "replay": (textbook.has_replay(resolved), Entry("steps", _replay, _steps)),
        "textbook": (
            textbook.has_comparison(resolved),
            Entry("steps", _comparison, textbook.comparison),
        ),
        "lessons": (offered(task.page), plain("steps", _lessons)),
        "sweep": (task.swept, _study("tune", sweep.sweep)),
        "folds": (task.supervised, _study("tune", fold_picture)),
        "bias_variance": (
            bias_variance.applies(resolved),
            _study("tune", bias_variance.bias_variance),
        ),
        "stability": (stability.applies(resolved), _study("tune", stability.stability)),
        "pinned": (resolved.controls["pin"].value, _study("tune", pin.side_by_side)),
        "save": (True, Entry("export", _save)),
        "runs": (task.reads, Entry("export", project.kept_runs)),
        "predict": (task.answers(resolved.algorithm), Entry("export", project.second_file)),
        "code": (True, Entry("export", _code)),
        "rows": (task.row_results, Entry("export", data_views.rows)),
        "new_row": (task.predict_row, Entry("inside", data_views.new_row)),
    }
    return own | {name: entry for name, (applies, entry) in common.items() if applies}


def first_view(resolved: ResolvedLink) -> str:
    """For a file that cannot be used, how it was read tells most."""
    misread = resolved.upload and resolved.loaded and resolved.refusal and not resolved.unread
    return "columns" if misread else next(iter(entries(resolved)))


def open_view(resolved: ResolvedLink) -> str:
    asked = resolved.controls["view"].value
    return str(asked) if asked in entries(resolved) else first_view(resolved)


def switcher(resolved: ResolvedLink) -> list[ViewLink]:
    return [
        {
            "name": name,
            "group": group,
            "label": resolved.say(f"view.{name}"),
            "needsFit": entry.needs_fit,
            "scoreless": entry.scoreless,
            "under": entry.under,
        }
        for found in [entries(resolved)]
        for group in get_args(ViewGroup)
        for name, entry in found.items()
        if entry.group == group
    ]


def surroundings(resolved: ResolvedLink) -> ViewSurroundings:
    say, name = resolved.say, open_view(resolved)
    problems = [resolved.rejected[key] for key in ("view", "wide") if key in resolved.rejected]
    return {
        "view": name,
        "scope": project.scope_of(resolved),
        "title": say(f"view.{name}"),
        "axes": repr(
            (
                name,
                resolved.source.name,
                resolved.settings("data").get("features", ())[:4],
                resolved.experiment.view["column"],
            )
        ),
        "notices": [f"{say.message(problem)} {say('ui.ignored')}" for problem in problems],
    }


def draw_view(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    return entries(resolved)[open_view(resolved)].draw(resolved, executor)


def view_frame(resolved: ResolvedLink, runner: Runner = HERE) -> EncodedFrame:
    lessons = offered(resolved.task.page) if (name := open_view(resolved)) == "lessons" else ()
    return build_frame(resolved, runner, f"view {name}", surroundings, draw_view, *lessons)
