"""Keeping the numbers of links that were shared before a key existed."""

from collections.abc import Sequence

_ADDED = (
    # The new key, what used to be in force, and keys that Share wrote wherever it now applies.
    ("min_child_weight", "1", {"max_depth", "colsample_bytree", "reg_lambda", "reg_alpha"}),
    ("na", "gap", {"header", "decimal", "target"}),
    ("across", "none", {"at", "target", "scale"}),  # a clicked place was on the PCA plane
)
_ALWAYS_SHARED = {"algo", "data", "engine", "lang"}


def migrated(query: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
    """Share writes every key, so a shared link that lacks one is older than it."""
    keys = {key for key, _ in query}
    older = [(k, v) for k, v, beside in _ADDED if k not in keys and beside | _ALWAYS_SHARED <= keys]
    return [*query, *older]
