REASONS = {"id3.only_numbers": lambda r, s: r.loaded.numeric.issuperset(r.data.features)}
