REASONS = {
    "data.select_numbers": lambda r, s: not r.loaded.numeric.issuperset(s["features"]),
    "ensemble.too_slow": lambda r, s: (
        s["n_estimators"] > r.controls["n_estimators"].param.window[1]
    ),
}
