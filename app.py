from mlviz.ui import home

home.show()
