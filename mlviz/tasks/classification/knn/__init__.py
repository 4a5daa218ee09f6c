"""A vote among the k nearest training rows."""
