"""The parts of frames that belong to a whole assignment, and not to one run."""

from urllib.parse import urlencode

from mlviz.base.executor import Executor
from mlviz.base.params import listing, spell
from mlviz.data.labels import MOST_CLASSES
from mlviz.data.sources import Table
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.protocol.frames import (
    ViewContent,
)
from mlviz.protocol.link_keys import PROJECT, link_keys
from mlviz.studies import runs
from mlviz.tasks.registry import TASKS

MOST_ATTACHED = 2 * 2**20
"""Bytes. The browser sends them again whenever it asks how a slow download is getting on."""
RANKED = ("classification", "regression")
"""The pages that have a leaderboard."""


def pages_for(table: Table, target: str | None) -> list[str]:
    """Those that can work on a table with this target."""
    few, numbers = target and table.distinct[target] <= MOST_CLASSES, target in table.numeric
    suits = {"classes": few, "numbers": numbers, "none": target is None or few or numbers}
    return [page for page, task in TASKS.items() if task.reads == "table" and suits[task.predicts]]


def chosen(resolved: ResolvedLink) -> Query:
    """The target, and whichever other keys of the project the link gives."""
    # Each page makes its own choice of columns, until the visitor has made one.
    ours = {"features"} if resolved.settings("data").get("auto_features") else set()
    keys = set(PROJECT) - {*resolved.rejected, *ours, "auto_features"}
    given = (pair for pair in resolved.asked if pair[0] in keys)
    return [
        ("target", spell(resolved.controls["target"].value)),
        *(p for p in given if p[0] != "target"),
    ]


def carry(resolved: ResolvedLink, answered: bool) -> dict[str, str]:
    """Until it is `answered`, a label that was guessed for a picture is not taken for a target."""
    if not (resolved.upload and isinstance(table := resolved.loaded, Table)):
        return {}
    task, given = resolved.task, dict(resolved.asked)
    # The lock holds on every page, whatever is predicted there.
    locking = {key: given.get(key, "") for key in ("test", "seed")}
    if "stratify" in resolved.controls and resolved.controls["test"].value:
        locking["stratify"] = spell(resolved.controls["stratify"].value)
    lock = {"": urlencode(locking)} if task.supervised else {}
    if not answered and given.keys().isdisjoint(("features", "missing", "log")):
        return lock
    keys = (*link_keys()["judging"], "positive")
    judged = [(key, given[key]) for key in keys if key in given and key in resolved.controls]
    found = {
        page: urlencode([*chosen(resolved), *judged * (TASKS[page].predicts == task.predicts)])
        for page in pages_for(table, resolved.controls["target"].value)
        if answered or task.supervised or not TASKS[page].supervised
    }
    ranked = next((page for page in (task.page, *RANKED) if page in RANKED and page in found), None)
    if ranked is None:
        return {**lock, **found, "data": urlencode(chosen(resolved))}
    data = f"{found[ranked]}&task={ranked}"
    return {**lock, **found, "data": data, "compare": f"{data}&show=leaderboard"}


def scope_of(resolved: ResolvedLink) -> str:
    data = resolved.upload.digest[:12] if resolved.upload else resolved.source.name
    return f"{data} {resolved.settings('data').get('target')}"


def run_query(resolved: ResolvedLink) -> Query:
    """All that decides a run's numbers and its figure."""
    keys = resolved.settings("data", "algorithm", "scoring", "view").without("reveal")
    return [pair for pair in resolved.query if pair[0] in keys]


def kept_runs(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    say, page, cards = resolved.say, resolved.task.page, Result(resolved, executor).cards()
    revealed = [("reveal", "true")] * any(card.test and card.value for card in cards)
    shared = [
        pair
        for pair in resolved.query
        if pair[0] in {*resolved.settings("data", "scoring"), "lang"} - {"threshold", "reveal"}
    ]
    board = "compare?" + urlencode([("show", "leaderboard"), ("task", page), *shared])
    shown = [cards[0], *(card for card in cards if card.test)] if revealed else cards[:2]
    return {
        "run": {
            "link": f"{page}?{urlencode([*run_query(resolved), *revealed])}",
            "label": runs.label(resolved),
            "score": " · ".join(f"{card.label} {card.value}" for card in shown),
            "leaderboard": board if page in RANKED and resolved.source.name != "drawn" else None,
            "most": runs.MOST_RUNS,
        },
        "caption": say("runs.caption"),
    }


def second_file(resolved: ResolvedLink, executor: Executor) -> ViewContent:
    say, columns = resolved.say, Result(resolved, executor).context.data.columns
    return {
        "takesFile": MOST_ATTACHED,
        "lines": [say("predict.needs", names=listing(columns, 40))],
        "caption": say("predict.caption", most=MOST_ATTACHED // 2**20),
    }
