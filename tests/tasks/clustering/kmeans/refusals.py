REASONS = {
    "kmeans.bad_starts": lambda r, s: (
        len(s["starts"]) % 2
        or [name in r.loaded.numeric for name in r.data.features] != [True, True]
    )
}
