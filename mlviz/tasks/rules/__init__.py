"""The rules page and its algorithms."""
