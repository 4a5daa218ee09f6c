"""The three trees of the blackboard. No library has the first two, so all are the textbook's."""

from dataclasses import dataclass
from typing import Literal

from mlviz.algorithms import costs
from mlviz.algorithms.families import tree
from mlviz.algorithms.families.supervised import Learner, TableJob
from mlviz.calls import Call
from mlviz.params import Float, Int, Param
from mlviz.textbook.table_trees import TableTree

_COST = costs.by_cells(2e-5, row=4e-4)


@dataclass(frozen=True, kw_only=True)
class Grower(Learner):
    engine: str = "textbook"
    most_rows: int = 5000
    cost: costs.Cost | None = _COST
    params: tuple[Param, ...] = (
        tree.max_depth(None),
        Int("min_samples_leaf", 1, 1, 100, main=True, window=(1, 30)),
        Float("ccp_alpha", 0.0, 0, 1, 0.002, main=True, window=(0, 0.2)),
    )
    measure: Literal["gain", "gain_ratio", "gini_decrease"]


def table_tree(job: TableJob, method: str) -> Call:
    limits = job.settings.pick("max_depth", "min_samples_leaf", "ccp_alpha")
    return Call(TableTree, method, job.data.is_number, **limits)
