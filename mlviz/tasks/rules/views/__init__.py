"""The views that every algorithm of the rules page has."""
