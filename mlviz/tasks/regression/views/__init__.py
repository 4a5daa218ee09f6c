"""The views that every algorithm of the regression page has."""
