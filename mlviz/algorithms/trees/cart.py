"""CART."""

from mlviz.algorithms.trees import Grower, table_tree

ALGORITHM = Grower(rank=30, measure="gini_decrease", build=lambda job: table_tree(job, "cart"))
