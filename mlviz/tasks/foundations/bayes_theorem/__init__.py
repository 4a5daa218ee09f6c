"""Bayes' theorem on a population of dots."""
