"""The home page: the first five minutes, and a way into each page."""

from mlviz.frames import welcome
from mlviz.frames.schema import PageLink
from mlviz.frames.thumbnails import thumbnail
from mlviz.tasks.registry import TASKS
from mlviz.ui import shell
from mlviz.ui.component import PAGES, mount
from mlviz.ui.live import live

_PICTURES = {"lessons": "xor", "data": "penguins", "compare": "circles"}


def show() -> None:
    say = shell.open_page("")
    setup = shell.panel_setup(say)
    setup["welcome"] = True
    live("stage", "stage home", {"main": lambda query, _: welcome.frame(query, say)}, setup)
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
    mount("home", "pages", {"pageLinks": pages, "intro": [say("home.direct")]})
    shell.freeze_imports()
