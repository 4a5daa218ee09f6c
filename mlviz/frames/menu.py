"""Every view that can stand beside the main figure, and the frame of the one that is open."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import get_args

from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.frames import data_views, project
from mlviz.frames.building import build_frame
from mlviz.frames.encoding import EncodedFrame
from mlviz.frames.jobs import Work
from mlviz.frames.offers import lesson_links, offered
from mlviz.frames.schema import Parts, ViewLink
from mlviz.frames.shaping import lit, pooled, shaped
from mlviz.runtime.executor import INLINE, Executor
from mlviz.studies import bias_variance, first_look, pin, preparations, stability, sweep, textbook
from mlviz.studies.fold_picture import fold_picture
from mlviz.views.panel import Grid, Panel, ViewGroup


@dataclass(frozen=True)
class Entry:
    """`scoreless` and `under` are as in a `View`."""

    group: ViewGroup
    draw: Work[Parts]
    needs_fit: bool = True
    scoreless: bool = False
    under: bool = False


def _own_view(name: str, resolved: ResolvedLink, executor: Executor) -> Parts:
    result = Result(resolved, executor)
    return _lighting(result, result.panel(resolved.views[name]))


def _lighting(result: Result, panel: Panel) -> Parts:
    parts = shaped(panel, result.resolved)
    if panel.lit is not None and (found := lit(result, panel.lit)):
        parts["lit"] = found
    return parts


def _study(study: Callable[[Result], Panel], resolved: ResolvedLink, executor: Executor) -> Parts:
    result = Result(resolved, executor)
    return _lighting(result, result.drawable(study(result)))


def _look(look: Callable[[ResolvedLink], Panel], resolved: ResolvedLink, _: Executor) -> Parts:
    return shaped(look(resolved), resolved)


def _prepare(resolved: ResolvedLink, executor: Executor) -> Parts:
    parts = shaped(preparations.prepare(resolved, executor), resolved)
    parts["tables"][0]["saves"] = False
    return parts


def _replay(resolved: ResolvedLink, executor: Executor) -> Parts:
    panel, replay = textbook.replay(resolved, executor)
    return {**shaped(panel, resolved), "replay": pooled(replay)}


def _comparison(resolved: ResolvedLink, executor: Executor) -> Parts:
    return shaped(textbook.comparison(resolved, executor), resolved)


@cache
def _as_mathml(latex: str) -> list[str]:
    """Equations that stand side by side are parted, so that a narrow pane can wrap them."""
    from latex2mathml.converter import convert

    return [convert(part, display="block") for part in re.split(r"\\qquad|,\s*\\quad", latex)]


def _idea(resolved: ResolvedLink, _: Executor) -> Parts:
    say, name = resolved.say, f"{resolved.task.page}.{resolved.algorithm.name}"
    idea, fails = say.glossed(say(f"{name}.idea"), say(f"{name}.fails"))
    return {
        "passages": [(say("ui.idea"), idea), (say("ui.fails"), fails)],
        "formulas": _as_mathml(say(f"{name}.formula")),
    }


def _lessons(resolved: ResolvedLink, _: Executor) -> Parts:
    say = resolved.say
    found = lesson_links(say, offered(resolved.task.page))
    rows = [[f"{each['number']} · {each['title']}"] for each in found]
    grid = Grid([say("page.lessons.name")], rows, [each["address"] for each in found])
    parts = shaped(Panel(table=grid), resolved)
    parts["tables"][0]["saves"] = False
    return parts


def _code(resolved: ResolvedLink, executor: Executor) -> Parts:
    say = resolved.say
    return {
        "code": Result(resolved, executor).code(),
        "caption": say("ui.code_caption"),
        "downloads": [("script", say("save.script")), ("notebook", say("save.notebook"))],
    }


def _save(resolved: ResolvedLink, executor: Executor) -> Parts:
    Result(resolved, executor)  # there is nothing to save of a refusal
    say, kinds = resolved.say, ("png", "svg", "html", "script", "notebook", "metrics")
    return {"lines": [say("save.caption")], "downloads": [(k, say(f"save.{k}")) for k in kinds]}


def entries(resolved: ResolvedLink) -> dict[str, Entry]:
    """Those that apply to this link, by name. The first is the one that the page opens on."""
    task, plain = resolved.task, partial(Entry, needs_fit=False, scoreless=True)
    table = task.reads == "table"
    own = {
        name: Entry(view.group, partial(_own_view, name), True, view.scoreless, view.under)
        for name, view in resolved.views.items()
    }
    common = {
        "idea": (True, plain("inside", _idea)),
        "charts": (table, plain("data", partial(_look, first_look.charts))),
        "correlations": (table, plain("data", partial(_look, first_look.correlations))),
        "prepare": (table, Entry("data", _prepare, needs_fit=False)),
        "columns": (task.reads, plain("data", data_views.columns)),
        "table": (task.reads, plain("data", data_views.table)),
        "replay": (textbook.has_replay(resolved), Entry("steps", _replay)),
        "textbook": (textbook.has_comparison(resolved), Entry("steps", _comparison)),
        "lessons": (offered(task.page), plain("steps", _lessons)),
        "sweep": (task.swept, Entry("tune", partial(_study, sweep.sweep))),
        "folds": (task.supervised, Entry("tune", partial(_study, fold_picture))),
        "bias_variance": (
            bias_variance.applies(resolved),
            Entry("tune", partial(_study, bias_variance.bias_variance)),
        ),
        "stability": (
            stability.applies(resolved),
            Entry("tune", partial(_study, stability.stability)),
        ),
        "pinned": (
            resolved.controls["pin"].value,
            Entry("tune", partial(_study, pin.side_by_side)),
        ),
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


def around_view(resolved: ResolvedLink) -> Parts:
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


def draw_view(resolved: ResolvedLink, executor: Executor) -> Parts:
    return entries(resolved)[open_view(resolved)].draw(resolved, executor)


def view_frame(resolved: ResolvedLink, executor: Executor = INLINE) -> EncodedFrame:
    lessons = offered(resolved.task.page) if (name := open_view(resolved)) == "lessons" else ()
    return build_frame(resolved, executor, f"view {name}", around_view, draw_view, *lessons)
