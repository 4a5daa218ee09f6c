"""The lines of a script that turn a table into features, draw them, and print the results."""

from collections.abc import Mapping, Sized
from itertools import compress

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.calls import Call, Name, pipeline
from mlviz.base.script import Script
from mlviz.data.dataset import Dataset
from mlviz.data.labels import Goal, labels_of, sample_rows, split_call
from mlviz.data.prepare.locking import parted, strata
from mlviz.data.sources import Source
from mlviz.tasks.record import SomeAlgorithm
from mlviz.views.context import FitInput, TableInput


def write_parting(
    script: Script,
    names: Mapping[str, str],
    labels: str,
    y: Array,
    goal: Goal,
    share: float,
    seed: int,
) -> None:
    """Split each variable in `names` into the two that it lists. `labels` is the source of y."""
    call = split_call(y, len(y), share, seed, goal)
    if isinstance(call.target, str):
        options = {
            **call.kwargs,
            **({"stratify": Name(labels)} if "stratify" in call.kwargs else {}),
        }
        script.assign(", ".join(names.values()), Call(call.target, *map(Name, names), **options))
        return
    codes = Name(labels if labels == "y" else f"pd.factorize({labels}, sort=True)[0]")
    script.assign("kept, apart", Call(call.target, codes, *call.args[1:]))
    for name, parts in names.items():
        script.add(f"{parts} = {name}.take(kept, axis=0), {name}.take(apart, axis=0)")


def _by_name(data: Dataset) -> bool:
    """Numbers and categories take different steps, which pick their columns by name."""
    return bool(data.steps) and not data.all_numeric


def matrix_of(table: str, data: Dataset) -> str:
    if _by_name(data):
        return f"{table}[numbers + categories]" if any(data.is_number) else f"{table}[categories]"
    return f"{table}[features].to_numpy({'float' if data.all_numeric else 'object'})"


def splits_first(data: Dataset) -> bool:
    """The validation rows were set apart before any rows were dropped or sampled."""
    return bool(data.choose_again and len(data.validation) and (data.dropped or data.sampled))


def _write_rows(script: Script, fit_input: TableInput) -> None:
    """Narrow `table` to the rows in use. Any test rows go to `locked`."""
    data, settings, df = fit_input.data, fit_input.settings, fit_input.data.table.df
    column = f"table[{data.target!r}]"
    if data.goal != "none" and df[data.target].hasnans:
        script.add(f"table = table.dropna(subset=[{data.target!r}])")
    seed = settings.get("seed", 42)
    if settings.get("test"):
        y, kind = strata(data.table, settings, data.goal)
        write_parting(script, {"table": "table, locked"}, column, y, kind, settings["test"], seed)
    if splits_first(data):
        rest = df.iloc[parted(data.table, settings, data.goal)[0]]
        y, _ = labels_of(data.table, rest, data.target, data.goal)
        names = {"table": "_, held_out"}
        write_parting(script, names, column, y, data.goal, settings["holdout"], seed)
    if settings.get("missing") == "drop":
        gappy = [name for name in settings["features"] if name in data.table.with_gaps]
        tables = ["table", *(["locked"] if settings.get("test") else [])]
        script.add(*(f"{name} = {name}.dropna(subset={gappy!r})" for name in tables))
    if data.sampled:
        count = len(data.rows)
        if data.table.own and data.classes:
            script.add(f"strata = pd.factorize({column}, sort=True)[0]")
            script.add(f"table = table.iloc[{script.use(sample_rows)}(strata, {count}, {seed})]")
        else:
            script.add(f"some = pd.Series(range(len(table))).sample({count}, random_state={seed})")
            script.add("table = table.iloc[np.sort(some)]")


def _write_features(script: Script, data: Dataset, features: tuple[str, ...]) -> None:
    columns = data.table.df.columns
    left_out = [name for name in columns if name not in features]
    in_order = [name for name in columns if name in features] == list(features)
    if _by_name(data):
        if any(data.is_number):
            script.assign("numbers", list(compress(features, data.is_number)))
        script.assign("categories", list(compress(features, np.logical_not(data.is_number))))
    elif in_order and len(left_out) < len(features) - 3 and not data.derived:
        script.add(f"features = table.columns.drop({left_out!r})")
    else:
        script.assign("features", list(features))


def write_arrays(script: Script, fit_input: TableInput, source: Source) -> None:
    """Define X, and y if there is a target."""
    data, settings = fit_input.data, fit_input.settings
    features = data.selection.names if data.selection else data.features
    whole = [*features, data.target] == list(data.table.df.columns) and len(data) == len(data.table)
    if source.arrays and whole and not data.axes:
        script.assign("X, y", source.arrays(settings))
        return
    source.write(script, settings)
    for name, each in data.derived.items():
        script.add(f"table[{name!r}] = {script.use(each.make)}(table[{each.column!r}])")
    _write_rows(script, fit_input)
    _write_features(script, data, features)
    script.add(f"X = {matrix_of('table', data)}")
    if data.classes:
        script.add(f"y, classes = pd.factorize(table[{data.target!r}], sort=True)")
    elif data.target is not None:
        script.add(f"y = table[{data.target!r}].to_numpy(float)")


def write_preprocessing(script: Script, data: Dataset) -> None:
    """Define Z, for the pages that have no held-out rows."""
    if data.steps:
        script.assign("preprocessing", pipeline(*data.steps))
    script.add("Z = preprocessing.fit_transform(X)" if data.steps else "Z = X")


def write_plane(script: Script, data: Dataset, of: str = "Z") -> None:
    """Define `points`, where the rows are drawn."""
    if data.plane.levels and len(data.plane.levels) == 2:
        axes = [
            f"pd.factorize(table[{name!r}], sort=True)[0]" if levels else f"table[{name!r}]"
            for name, levels in zip(data.axes or data.features, data.plane.levels, strict=True)
        ]
        script.add(f"points = np.column_stack([{', '.join(axes)}])")
    elif data.plane.exact:
        script.add("points = X")
    elif data.Z.shape[1] > 1:
        pca = script.source(Call("sklearn.decomposition.PCA", 2, random_state=0))
        script.add(f"points = {pca}.fit_transform({of})")
    else:
        script.add(f"points = np.column_stack([{of}, np.arange(len(X))])")


def write_results(
    script: Script, fit_input: FitInput[Sized], algorithm: SomeAlgorithm, **expressions: str
) -> None:
    for metric in algorithm.metrics:
        if metric.preamble:
            metric.preamble(script, fit_input)
    expressions |= {metric.name: metric.source for metric in algorithm.metrics}
    if expressions:
        script.add("", *(f"print('{name}:', {value})" for name, value in expressions.items()))
