"""CART."""
