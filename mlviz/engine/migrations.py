"""Keeping the numbers of links that were shared before a key existed."""

from collections.abc import Sequence

_SHARED = {"algo", "data", "engine", "lang"}
_OF_A_RUN = {"data", "target", "holdout", "test", "seed", "features", "scale", "metric"}
"""Also in a kept run, a pin, and a link to Data or the leaderboard."""
_ADDED = (
    # The new key, what used to be in force, the keys that we wrote wherever it now applies, and
    # the page, if only one has changed.
    (
        "min_child_weight",
        "1",
        {*_SHARED, "max_depth", "colsample_bytree", "reg_lambda", "reg_alpha"},
        "",
    ),
    ("na", "gap", {*_SHARED, "header", "decimal", "target"}, ""),
    # A clicked place was on the PCA plane.
    ("across", "none", {*_SHARED, "at", "target", "scale"}, ""),
    ("stratify", "false", _OF_A_RUN, "regression"),
)


def migrated(page: str, query: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
    """Share writes every key, so a shared link that lacks one is older than it."""
    keys = {key for key, _ in query}
    older = [
        (key, value)
        for key, value, beside, on in _ADDED
        if key not in keys and beside <= keys and on in ("", page)
    ]
    return [*query, *older]
