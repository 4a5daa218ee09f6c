"""One regression tree."""
