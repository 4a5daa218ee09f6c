"""Logistic regression, on the features or on their powers and products."""
