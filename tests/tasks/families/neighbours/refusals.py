REASONS = {"knn.too_many": lambda r, s: s["n_neighbors"] > len(r.data.train)}
