"""What the pages that work on a table share: its summary and its cost."""

from mlviz.base.arrays import Model
from mlviz.base.params import Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.record import SomeAlgorithm
from mlviz.tasks.task import DataSummary
from mlviz.views.context import TableInput


def describe(data: Dataset) -> DataSummary:
    return {
        "rows": len(data.table.df),
        "columns": list(data.table.df.columns),
        "rows_used": len(data.rows),
        "features": list(data.columns),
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
