"""Questions that take more than one fit: sweeps, resamples, pinned runs and comparisons."""
