import numpy as np


def clouds(resolved):
    data = resolved.dataset
    return [data.Z_train[data.y_train == k] for k in range(len(data.classes))]


def is_flat(Z):
    return np.linalg.matrix_rank(Z - Z.mean(axis=0), rtol=1e-5) < Z.shape[1]


REASONS = {
    "discriminant.too_wide": lambda r, s: r.dataset.Z.shape[1] > 500,
    "discriminant.no_spread": lambda r, s: all(len(np.unique(Z, axis=0)) == 1 for Z in clouds(r)),
    "discriminant.one_point": lambda r, s: any(len(np.unique(Z, axis=0)) == 1 for Z in clouds(r)),
    "discriminant.flat": lambda r, s: not s["shrinkage"] and any(map(is_flat, clouds(r))),
}
