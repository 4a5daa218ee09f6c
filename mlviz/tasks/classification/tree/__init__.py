"""One CART decision tree."""
