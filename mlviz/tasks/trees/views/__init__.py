"""The views that every algorithm of the trees page has."""
