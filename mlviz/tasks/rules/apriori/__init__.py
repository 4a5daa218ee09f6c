"""Apriori."""
