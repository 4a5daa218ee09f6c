"""The screen of every algorithm page: the live stage, then tabs."""

from mlviz.ui import shell, tabs
from mlviz.ui.component import live, page_query
from mlviz.ui.frames import stage_frame


def show(page: str) -> None:
    say = shell.open_page(page)
    live(
        "stage",
        f"stage {page}",
        lambda query: stage_frame(shell.read(page, query)),
        **shell.stage_setup(page, say),
    )
    tabs.show(shell.read(page, page_query()), say)
    shell.freeze_imports()
