import numpy as np

REASONS = {"umap.too_many": lambda r, s: s["n_neighbors"] >= len(np.unique(r.data.Z, axis=0))}
