"""The pages, and the screen that each shows for a link."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from mlviz.data.upload import MOST_BYTES
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.figures.palette import DARK
from mlviz.protocol.encoding import EncodedFrame
from mlviz.protocol.link_keys import link_keys
from mlviz.protocol.messages import PageLink, ScreenSetup, Setup, UploaderSpec
from mlviz.screens import compare, course, data_page, welcome
from mlviz.screens.downloads import download
from mlviz.screens.jobs import Runner
from mlviz.screens.parts.thumbnails import thumbnail
from mlviz.screens.screen import Screen
from mlviz.screens.stage import stage_frame
from mlviz.screens.views import view_frame
from mlviz.screens.visit import FrameBuilder, Visit
from mlviz.tasks.registry import TASKS
from mlviz.text.words import Words, catalogue

PAGES = ("lessons", "data", *TASKS, "compare")
"""Any other name opens the home page."""
_PICTURES = {"lessons": "xor", "data": "penguins", "compare": "circles"}


def _uploader(reads: str, say: Words, **when: str) -> UploaderSpec:
    refusal = say("file.too_large", most=MOST_BYTES // 2**20)
    return {
        "reads": reads,
        "when": {"data": "file", **when},
        "most": MOST_BYTES,
        "refusal": refusal,
    }


def _stage_setup(page: str, sources: Iterable[str], say: Words, pins: bool) -> ScreenSetup:
    setup: ScreenSetup = {"tiles": {name: thumbnail(page, name) for name in sources}, "pins": pins}
    if reads := TASKS[page].reads:
        setup["uploader"] = _uploader(reads, say)
    return setup


def _workbench(page: str, say: Words) -> Screen:
    def of_link(frame: Callable[[ResolvedLink, Runner], EncodedFrame]) -> FrameBuilder:
        return lambda query, visit: frame(visit.read(page, query), visit.runner)

    sources = [source.name for source in TASKS[page].sources[:4]]
    panes: dict[str, FrameBuilder] = {
        "main": of_link(stage_frame),
        "view": of_link(view_frame),
        "download": partial(download, page),
    }
    return Screen("stage", page, partial(_stage_setup, page, sources, say, pins=True), panes)


def _home_setup(say: Words) -> ScreenSetup:
    pages: list[PageLink] = [
        {
            "page": page,
            "name": say(f"page.{page}.name"),
            "pitch": say(f"page.{page}.pitch"),
            "points": thumbnail(page, TASKS[page].sources[0].name)
            if page in TASKS
            else thumbnail("classification", _PICTURES[page]),
        }
        for page in PAGES
    ]
    return {"pageLinks": pages, "intro": [say("home.direct")]}


def screen_for(page: str, query: Query, say: Words) -> Screen:
    if page in TASKS:
        return _workbench(page, say)
    if page == "lessons":
        return course.screen(query, say)
    if page == "data":
        setup = partial(_stage_setup, "classification", data_page.SOURCES[:4], say, pins=False)
        return Screen(
            "stage", page, setup, {"main": data_page.main_frame, "view": data_page.view_frame}
        )
    if page == "compare":
        uploader = _uploader("table", say, show="leaderboard")
        return Screen("compare", page, lambda: {"uploader": uploader}, {"main": compare.frame})
    return Screen("home", "home", partial(_home_setup, say), {"main": welcome.frame})


@cache
def _browser_words(say: Words) -> dict[str, str]:
    return {key[3:]: say(key) for key in catalogue() if key.startswith("ui.")}


def setup_of(screen: Screen, link: str, visit: Visit) -> Setup:
    page, say = link.partition("?")[0], visit.say
    return {
        **screen.setup(),
        "link": link,
        "kind": screen.kind,
        "key": screen.key,
        "page": page if page in PAGES else "",
        "title": f"{say(f'page.{page}.name')} · mlviz" if page in PAGES else "mlviz",
        "lang": say.lang,
        "menu": [(name, say(f"page.{name}.name")) for name in PAGES],
        "keys": link_keys(),
        "words": _browser_words(say),
        "dark": DARK,
    }
