"""The random forest regressor."""
