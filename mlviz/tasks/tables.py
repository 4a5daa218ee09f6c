"""What the pages that work on a table share: its summary, failures and lines of a script."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import Algorithm
from mlviz.arrays import Model
from mlviz.calls import Call, Script, pipeline
from mlviz.data.dataset import Dataset
from mlviz.data.labels import sample_rows
from mlviz.data.sources import Source
from mlviz.errors import InputError
from mlviz.views import Job

_FAILURES = {
    "ill-defined": "fit.collapsed",
    "zero-size array to reduction": "fit.nothing_similar",
    "singular matrix": "fit.collapsed",
    "did not converge": "fit.overflow",
    "eigenvalues": "fit.not_a_kernel",
    r"finite|infinity|overflow|\bnans?\b": "fit.overflow",
}


def describe(data: Dataset) -> dict[str, Any]:
    return {
        "rows": len(data.table.frame),
        "columns": list(data.table.frame.columns),
        "rows_used": len(data.rows),
        "features": list(data.features),
        "target": data.target,
    }


def cost(job: TableJob, compared: int = 0) -> float:
    """For scores that take every pair among so many rows."""
    rows, columns = job.data.Z.shape
    return float(
        rows * (5e-6 + columns * 3e-7) + min(rows, compared) ** 2 * (5e-8 + columns * 1e-10)
    )


def own_metrics(job: TableJob, algorithm: Algorithm, model: Model) -> dict[str, Any]:
    return {metric.name: metric.value(job, model) for metric in algorithm.metrics}


@contextmanager
def overflow_explained() -> Iterator[None]:
    """Scikit-learn reports a fit that blew up as a plain ValueError."""
    try:
        yield
    except ValueError as error:
        for pattern, key in _FAILURES.items():
            if re.search(pattern, str(error), re.IGNORECASE):
                raise InputError(key) from None
        raise


def write_arrays(script: Script, job: TableJob, source: Source) -> None:
    """Define X, and y if there is a target."""
    data, frame = job.data, job.data.table.frame
    features = data.selection.names if data.selection else data.features
    if source.arrays and [*features, data.target] == list(frame.columns) and not data.sampled:
        script.assign("X, y", source.arrays(job.settings))
        return
    source.write(script, job.settings)
    if data.goal != "none" and frame[data.target].hasnans:
        script.add(f"table = table.dropna(subset=[{data.target!r}])")
    if data.sampled:
        count, seed = len(data.rows), job.settings.get("seed", 42)
        if data.table.own and data.classes:
            script.add(f"strata = pd.factorize(table[{data.target!r}], sort=True)[0]")
            script.add(f"table = table.iloc[{script.use(sample_rows)}(strata, {count}, {seed})]")
        else:
            script.add(f"table = table.sample({count}, random_state={seed}).sort_index()")
    left_out = [name for name in frame.columns if name not in features]
    in_order = [name for name in frame.columns if name in features] == list(features)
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


def write_results(script: Script, job: Job[Any], algorithm: Algorithm, **expressions: str) -> None:
    for metric in algorithm.metrics:
        if metric.preamble:
            metric.preamble(script, job)
    expressions |= {metric.name: metric.source for metric in algorithm.metrics}
    script.add("", *(f"print('{name}:', {value})" for name, value in expressions.items()))
