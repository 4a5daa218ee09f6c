"""C4.5."""

from mlviz.algorithms.trees import Grower, table_tree

ALGORITHM = Grower(rank=20, measure="gain_ratio", build=lambda job: table_tree(job, "c45"))
