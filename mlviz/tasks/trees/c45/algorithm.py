"""C4.5."""

from mlviz.tasks.trees.record import TreeAlgorithm, table_tree

ALGORITHM = TreeAlgorithm(
    rank=20,
    default=True,
    measure="gain_ratio",
    build=lambda fit_input: table_tree(fit_input, "c45"),
)
