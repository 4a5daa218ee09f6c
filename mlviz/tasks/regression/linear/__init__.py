"""Least squares, plain or with a ridge or lasso penalty."""
