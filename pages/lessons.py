from mlviz.ui import lessons

lessons.show()
