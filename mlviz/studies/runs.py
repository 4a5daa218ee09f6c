"""Runs that a visitor keeps in the browser, each as its link."""

from mlviz.base.params import Columns, listing
from mlviz.engine.resolved import ResolvedLink

MOST_RUNS = 8
_FEW, _MOST_NAMED = 3, 10


def _columns(resolved: ResolvedLink) -> str:
    """By name, unless those that are left out are quicker to name."""
    say, control = resolved.say, resolved.controls["features"]
    assert isinstance(control.param, Columns)
    chosen, usable = control.value, control.param.usable
    left_out = [name for name in usable if name not in chosen]
    if len(chosen) <= _FEW or len(left_out) >= len(chosen) or not set(chosen) <= set(usable):
        return listing(list(map(resolved.name, chosen)), _MOST_NAMED)
    if not left_out:
        return say("runs.columns", count=len(chosen))
    return say("runs.all_but", names=listing(list(map(resolved.name, left_out)), _MOST_NAMED))


def label(resolved: ResolvedLink) -> str:
    """The algorithm, its columns, and whatever differs from the defaults."""
    say, controls = resolved.say, resolved.controls
    parts = [say(f"{resolved.task.page}.{resolved.algorithm.name}.name")]
    if resolved.settings("data").get("features"):
        parts.append(_columns(resolved))
    told = {"algo", "data", "target", "features", "auto_features", "metric", "reveal"}
    for key in resolved.settings("data", "algorithm", "scoring"):
        if key not in told and (control := controls[key]).value != control.param.default:
            parts.append(f"{key}={listing(control.param.write(control.value), _MOST_NAMED)}")
    return " · ".join(parts)
