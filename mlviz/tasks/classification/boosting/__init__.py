"""Scikit-learn's gradient boosting classifier."""
