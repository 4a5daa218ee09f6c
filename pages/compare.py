from mlviz.ui import compare

compare.show()
