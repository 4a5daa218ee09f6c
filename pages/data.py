from mlviz.ui import data_page

data_page.show()
