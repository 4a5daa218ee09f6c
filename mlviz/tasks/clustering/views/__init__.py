"""The views that every algorithm of the clustering page has."""
