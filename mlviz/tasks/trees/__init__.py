"""The trees page and its algorithms."""
