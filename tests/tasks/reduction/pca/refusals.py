REASONS = {"pca.not_kept": lambda r, s: max(s["pc_x"], s["pc_y"]) > s["n_components"]}
