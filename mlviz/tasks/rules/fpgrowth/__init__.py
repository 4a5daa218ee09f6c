"""FP-Growth."""
