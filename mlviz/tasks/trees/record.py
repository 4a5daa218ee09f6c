"""The record of ID3, C4.5 and CART on whole tables. All three are textbook versions."""

from dataclasses import dataclass
from typing import Literal

from mlviz.base.calls import Call
from mlviz.base.params import Float, Int, Param
from mlviz.tasks.families.decision_trees import tree
from mlviz.tasks.shared import costs
from mlviz.tasks.shared.trained import SupervisedAlgorithm
from mlviz.textbook.table_trees import TableTree
from mlviz.views.context import TableInput

_COST = costs.by_cells(2e-5, row=4e-4)


@dataclass(frozen=True, kw_only=True)
class TreeAlgorithm(SupervisedAlgorithm):
    """Its model is the textbook's `TableTree`."""

    engine: str = "textbook"
    most_rows: int = 5000
    cost: costs.Cost | None = _COST
    params: tuple[Param, ...] = (
        tree.max_depth(None),
        Int("min_samples_leaf", 1, 1, 100, main=True, window=(1, 30)),
        Float("ccp_alpha", 0.0, 0, 1, 0.002, main=True, window=(0, 0.2)),
    )
    measure: Literal["gain", "gain_ratio", "gini_decrease"]
    """What a split is chosen by."""


def table_tree(fit_input: TableInput, method: str) -> Call:
    limits = fit_input.settings.pick("max_depth", "min_samples_leaf", "ccp_alpha")
    return Call(TableTree, method, fit_input.data.is_number, **limits)
