"""The reduction page and its algorithms."""
