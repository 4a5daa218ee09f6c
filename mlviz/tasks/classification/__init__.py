"""The classification page and its algorithms."""
