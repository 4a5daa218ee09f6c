"""What a visitor should know about the rows and columns behind a fit."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from mlviz.base.params import Values, listing
from mlviz.data.dataset import Dataset
from mlviz.data.labels import Goal, lone_classes
from mlviz.data.prepare.leaks import copies, features_for, giveaways
from mlviz.data.prepare.locking import guessed
from mlviz.data.sources import Table
from mlviz.text.words import Message


def set_aside(table: Table, settings: Values, goal: Goal) -> dict[str, str]:
    """Column -> why it is no feature by default, as a key under `aside`."""
    usable, target = features_for(table, settings, goal), settings["target"]
    others = (name for name in table.df if name != target and name not in usable)
    return {name: table.set_aside.get(name, "renames") for name in others} if table.own else {}


def aside_notice(table: Table, settings: Values, goal: Goal) -> Iterator[Message]:
    by_reason = defaultdict(list)
    for name, reason in set_aside(table, settings, goal).items():
        if name not in settings["features"]:
            by_reason[reason].append(name)
    parts = [
        Message("aside.part", names=listing(names, 6), reason=Message(f"aside.{reason}"))
        for reason, names in by_reason.items()
    ]
    if parts:
        yield Message("aside.notice", parts=parts)


def _about_rows(data: Dataset) -> Iterator[Message]:
    table, target = data.table, data.target
    unlabelled = int(table.df[target].isna().sum()) if target else 0
    if unlabelled and data.goal != "none":
        yield Message("data.dropped", count=unlabelled, target=target)
    if data.dropped:
        yield Message("data.gaps_dropped", count=data.dropped)
    if data.sampled:
        total = len(table) - unlabelled * (data.goal != "none") - data.dropped - len(data.locked)

        yield Message("data.sampled", count=len(data), total=total)
    if data.sampled and data.classes:
        whole = table.df[target].value_counts().sort_index().to_numpy()
        kept = np.bincount(data.y[data.labelled])
        if (
            len(kept) == len(whole)
            and (raised := kept > 1.5 * whole * len(data) / whole.sum()).any()
        ):
            yield Message(
                "data.rare_kept", names=listing(np.array(data.classes)[raised].tolist(), 5)
            )
    if len(data.validation) and len(lone := lone_classes(data.y, data.goal)):
        yield Message("data.lone_class", names=listing([data.classes[i] for i in lone], 5))


def _about_leaks(data: Dataset, settings: Values) -> Iterator[Message]:
    table, target = data.table, data.target
    if target in data.columns:
        yield Message("data.target_is_feature", target=target)
    if not table.own or target is None or data.goal == "none":
        return
    if len(table.usable(target)) > 1:  # the only feature is meant to predict the target
        found = guessed(
            table, settings, data.goal, "giveaways", lambda seen: giveaways(seen, target, data.goal)
        )
        if names := [name for name in found if name in data.columns]:
            yield Message("data.giveaway", names=listing(names), count=len(names), target=target)
    if count := copies(table, data.rows[data.validation], data.rows[data.train]):
        yield Message("data.copies", count=count, total=len(data.validation))


def notices_for(data: Dataset, settings: Values) -> tuple[Message, ...]:
    found = [*data.table.notices, *_about_rows(data), *_about_leaks(data, settings)]
    found += aside_notice(data.table, settings, data.goal)
    if (gaps := pd.isna(data.X).sum(axis=0)).any():
        names = [data.column_of(data.features[i]) for i in np.flatnonzero(gaps)]
        key = "data.imputed_from_all" if data.goal == "none" else "data.imputed"
        found.append(Message(key, count=int(gaps.sum()), names=listing(names, 6)))
    if selection := data.selection:
        how = "data.selected_before" if selection.peeks else "data.selected_inside"
        found.append(Message(how, count=len(data.features), total=len(selection.names)))
    return tuple(found)
