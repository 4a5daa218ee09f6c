"""The home page: a live figure, and a way into each page."""

from mlviz.engine.keys import Query
from mlviz.frames.encoding import EncodedFrame
from mlviz.frames.schema import PageLink
from mlviz.frames.stage import stage_frame
from mlviz.frames.thumbnails import thumbnail
from mlviz.frames.visit import Visit
from mlviz.tasks.registry import TASKS
from mlviz.ui import shell
from mlviz.ui.component import PAGES, mount
from mlviz.ui.live import live

_DEMO = {"data": "moons", "gamma": "2", "margins": "false", "mistakes": "true"}
_PICTURES = {"lessons": "xor", "data": "penguins", "compare": "circles"}
_SLIDERS = ("gamma", "noise")


def _demo_frame(query: Query, visit: Visit) -> EncodedFrame:
    chosen = {key: text for key, text in query if key in (*_SLIDERS, "at", "lang")}
    return stage_frame(
        visit.read("classification", list({**_DEMO, **chosen}.items())), visit.executor
    )


def show() -> None:
    say = shell.open_page("")
    setup = shell.stage_setup("classification", say)
    intro = [say("home.title"), say("home.pitch")]
    live(
        "stage",
        "stage home",
        {"main": _demo_frame},
        {**setup, "only": list(_SLIDERS), "intro": intro},
    )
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
    mount("home", "pages", {"pageLinks": pages})
    shell.freeze_imports()
