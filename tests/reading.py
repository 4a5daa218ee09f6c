"""Picking parts out of a result."""


def panel(result, name):
    tabs = result.resolved.task.tabs(result.resolved.algorithm)
    return result.panel(next(v for views in tabs.values() for v in views if v.name == name))


def trace(figure, name):
    return next(each for each in figure["data"] if name == ("name" in each and each["name"]))
