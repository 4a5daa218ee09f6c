"""Picking parts out of a result."""

from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.screens import views


def panel(result, name):
    return result.panel(result.resolved.views[name])


def trace(figure, name):
    return next(each for each in figure["data"] if name == ("name" in each and each["name"]))


def view_frame(resolved, name):
    """The frame of this view, for the same link."""
    query = [*(pair for pair in resolved.asked if pair[0] != "view"), ("view", name)]
    with quiet():
        opened = links.read(
            resolved.task.page, query, resolved.say.lang, resolved.offered, resolved.most_rows
        )
    assert views.open_view(opened) == name
    return views.view_frame(opened)
