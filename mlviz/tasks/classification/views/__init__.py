"""The views that every algorithm of the classification page has."""
