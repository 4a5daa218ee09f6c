"""What the pages that work on a table share: its summary, failures and lines of a script."""

from collections.abc import Sized

from mlviz.base.arrays import Model
from mlviz.base.calls import Call, pipeline
from mlviz.base.params import Values
from mlviz.base.script import Script
from mlviz.data.dataset import Dataset
from mlviz.data.labels import sample_rows
from mlviz.data.sources import Source
from mlviz.tasks.record import SomeAlgorithm
from mlviz.tasks.task import DataSummary
from mlviz.views.context import FitInput, TableInput


def describe(data: Dataset) -> DataSummary:
    return {
        "rows": len(data.table.df),
        "columns": list(data.table.df.columns),
        "rows_used": len(data.rows),
        "features": list(data.features),
        "target": data.target,
    }


def cost(fit_input: TableInput, compared: int = 0) -> float:
    """For scores that take every pair among so many rows."""
    rows, columns = fit_input.data.Z.shape
    return float(
        rows * (5e-6 + columns * 3e-7) + min(rows, compared) ** 2 * (5e-8 + columns * 1e-10)
    )


def own_metrics(fit_input: TableInput, algorithm: SomeAlgorithm, model: Model) -> Values:
    return {metric.name: metric.value(fit_input, model) for metric in algorithm.metrics}


def write_arrays(script: Script, fit_input: TableInput, source: Source) -> None:
    """Define X, and y if there is a target."""
    data, df = fit_input.data, fit_input.data.table.df
    features = data.selection.names if data.selection else data.features
    if source.arrays and [*features, data.target] == list(df.columns) and not data.sampled:
        script.assign("X, y", source.arrays(fit_input.settings))
        return
    source.write(script, fit_input.settings)
    if data.goal != "none" and df[data.target].hasnans:
        script.add(f"table = table.dropna(subset=[{data.target!r}])")
    if data.sampled:
        count, seed = len(data.rows), fit_input.settings.get("seed", 42)
        if data.table.own and data.classes:
            script.add(f"strata = pd.factorize(table[{data.target!r}], sort=True)[0]")
            script.add(f"table = table.iloc[{script.use(sample_rows)}(strata, {count}, {seed})]")
        else:
            script.add(f"table = table.sample({count}, random_state={seed}).sort_index()")
    left_out = [name for name in df.columns if name not in features]
    in_order = [name for name in df.columns if name in features] == list(features)
    if in_order and len(left_out) < len(features) - 3:
        script.add(f"features = table.columns.drop({left_out!r})")
    else:
        script.assign("features", list(features))
    script.add(f"X = table[features].to_numpy({'float' if data.all_numeric else 'object'})")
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
    if data.plane.exact:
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
    script.add("", *(f"print('{name}:', {value})" for name, value in expressions.items()))
