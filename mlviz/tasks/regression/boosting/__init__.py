"""Scikit-learn's gradient boosting regressor."""
