"""Entropy and Gini against the mix of two classes."""
