from mlviz.ui import workbench

workbench.show("foundations")
