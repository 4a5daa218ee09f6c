"""What a program or a notebook calls: `mlviz.run` and `mlviz.plot`."""
