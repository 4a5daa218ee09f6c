REASONS = {
    "clustering.too_many": lambda r, s: any(
        (s.get(key) or 0) > len(r.data) for key in ("n_clusters", "min_cluster_size", "min_samples")
    )
}
