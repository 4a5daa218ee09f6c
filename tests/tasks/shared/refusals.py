import numpy as np

REASONS = {
    "boosting.too_few": lambda r, s: np.bincount(r.dataset.y_train).min() < 5,
    "data.select_numbers": lambda r, s: not r.loaded.numeric.issuperset(s["features"]),
    "ensemble.too_slow": lambda r, s: (
        s["n_estimators"] > r.controls["n_estimators"].param.window[1]
    ),
}
