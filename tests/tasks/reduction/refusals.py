import numpy as np

REASONS = {
    "reduction.too_few": lambda r, s: len(np.unique(r.data.Z, axis=0)) < s["n_components"] + 3
}
