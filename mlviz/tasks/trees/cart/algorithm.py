"""CART."""

from mlviz.tasks.trees.record import TreeAlgorithm, table_tree

ALGORITHM = TreeAlgorithm(
    rank=30, measure="gini_decrease", build=lambda fit_input: table_tree(fit_input, "cart")
)
