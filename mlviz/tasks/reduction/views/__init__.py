"""The views that every algorithm of the reduction page has."""
