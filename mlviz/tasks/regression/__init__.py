"""The regression page and its algorithms."""
