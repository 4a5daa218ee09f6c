"""The home page: a live figure, and a way into each page."""

from mlviz.links import Query
from mlviz.tasks import TASKS
from mlviz.ui import shell
from mlviz.ui.component import live, mount
from mlviz.ui.stage_frames import stage_frame

_DEMO = {"algo": "svm", "data": "moons", "gamma": "2"}
_SLIDERS = ("gamma", "noise")


def _demo_frame(query: Query) -> str:
    chosen = {key: text for key, text in query if key in (*_SLIDERS, "at", "lang")}
    return stage_frame(shell.read("classification", list({**_DEMO, **chosen}.items())))


def show() -> None:
    say = shell.open_page("")
    setup = shell.stage_setup("classification", say)
    intro = [say("home.title"), say("home.pitch")]
    live("stage", "stage home", _demo_frame, only=_SLIDERS, intro=intro, **setup)
    doors = [
        {
            "page": page,
            "name": say(f"page.{page}.name"),
            "pitch": say(f"page.{page}.pitch"),
            "points": shell.thumbnail(page, TASKS[page].sources[0].name)
            if page in TASKS
            else shell.thumbnail("classification", "circles" if page == "compare" else "xor"),
        }
        for page in shell.PAGES
    ]
    mount("doors", "doors", doors=doors)
    shell.freeze_imports()
