"""One offline page for an assignment: notes, data, runs, figures and code."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import urljoin

from mlviz.base.errors import InputError
from mlviz.base.quiet import quiet
from mlviz.data.dataset import Dataset
from mlviz.engine import links
from mlviz.engine.result import Result
from mlviz.export import pages
from mlviz.export.pages import panel_html, tagged
from mlviz.studies import first_look, listings, runs
from mlviz.views.panel import Grid, Panel

_FIRST_ROWS = 5
_INVITATIONS = ("explain.click", "confusion.click", "look.click")
"""Nothing in a report answers a click."""
_ALWAYS_SHOWN = (
    "confusion",
    "curves",
    "residuals",
    "errors",
    "permutation",
    "silhouette",
    "profile",
    "profile_table",
)
"""The views that a report has, where the run has them."""


@dataclass(frozen=True)
class Kept:
    """What the browser has of an assignment."""

    notes: str
    links: list[str]
    revealed: list[str]
    """The links of the runs whose test score was shown, in order."""

    @classmethod
    def read(cls, raw: bytes) -> "Kept":
        try:
            sent = json.loads(raw)
            return cls(
                str(sent["notes"]), *(list(map(str, sent[key])) for key in ("links", "revealed"))
            )
        except (ValueError, TypeError, KeyError):
            raise InputError("report.damaged") from None


def _data(result: Result) -> Iterator[str]:
    resolved, say = result.resolved, result.context.say
    yield tagged("h2", say("report.data")) + panel_html(
        replace(listings.columns(resolved), lines=())
    )
    first_rows = replace(listings.first_rows(resolved, _FIRST_ROWS), lines=(), caption="")
    yield tagged("h3", say("report.first_rows")) + panel_html(first_rows)
    if isinstance(resolved.data, Dataset):
        for name, view in (
            ("charts", first_look.charts),
            ("correlations", first_look.correlations),
        ):
            yield tagged("h3", say(f"view.{name}")) + panel_html(view(resolved))


def _run(now: Result, link: str) -> list[str]:
    """Fitted again, so that no score is taken on trust."""
    page, query = links.split(link)
    resolved = links.read(
        page, [p for p in query if p[0] != "lang"], now.context.say.lang, now.resolved.upload
    )
    try:
        scores = " · ".join(pages.headline(Result(resolved, now.executor)))
    except InputError as error:
        scores = now.context.say.message(error.message)
    return [runs.label(resolved), scores]


def _sections(result: Result, kept: Kept, site: str) -> Iterator[str]:
    resolved, say = result.resolved, result.context.say
    yield from _data(result)
    for title, listed in (("report.runs", kept.links), ("report.revealed", kept.revealed)):
        if rows := [
            [str(i), *_run(result, link)] for i, link in enumerate(listed[: runs.MOST_RUNS], 1)
        ]:
            grid = Grid(["", say("report.run"), say("report.scores")], rows)
            yield tagged("h2", say(title)) + pages.table(grid)
    if kept.revealed or resolved.settings("data").get("test"):
        yield tagged("p", say("report.reveals", count=len(kept.revealed)))
    yield tagged("h2", say("report.final")) + tagged("p", runs.label(resolved))
    yield pages.stage_html(result)
    for name in dict.fromkeys([*list(resolved.views)[:1], *_ALWAYS_SHOWN]):
        panel = result.panel(view) if (view := resolved.views.get(name)) else Panel()
        if panel.figures or panel.table or panel.sheet:
            yield tagged("h3", say(f"view.{name}")) + panel_html(panel)
    yield tagged("h2", say("report.code")) + tagged("pre", result.code())
    yield pages.anchor(urljoin(site, resolved.link))


@quiet()
def report(result: Result, kept: Kept, site: str) -> str:
    resolved, say = result.resolved, result.context.say
    name = resolved.upload.name if resolved.upload else say(f"data.{resolved.source.name}.name")
    title = say("report.title", name=name)
    notes = [tagged("h2", say("report.notes")), tagged("p", kept.notes.strip())] * bool(
        kept.notes.strip()
    )
    body = "".join(_sections(result, kept, site))
    for key in _INVITATIONS:
        body = body.replace(say(key), "")
    return pages.document(title, say.lang, [tagged("h1", title), *notes, body])
