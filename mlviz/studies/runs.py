"""Runs that a visitor keeps in the browser, each as its link."""

from mlviz.base.params import listing
from mlviz.engine.resolved import ResolvedLink

MOST_RUNS = 8
_MOST_NAMED = 3


def label(resolved: ResolvedLink) -> str:
    """The algorithm, its columns, and whatever differs from the defaults."""
    say, controls = resolved.say, resolved.controls
    parts = [say(f"{resolved.task.page}.{resolved.algorithm.name}.name")]
    if columns := resolved.settings("data").get("features"):
        few = len(columns) <= _MOST_NAMED
        parts.append(
            listing(list(map(resolved.name, columns)))
            if few
            else say("runs.columns", count=len(columns))
        )
    told = {"algo", "data", "target", "features", "test", "metric", "reveal"}
    for key in resolved.settings("data", "algorithm", "scoring"):
        if key not in told and (control := controls[key]).value != control.param.default:
            parts.append(f"{key}={listing(control.param.write(control.value), _MOST_NAMED)}")
    return " · ".join(parts)
