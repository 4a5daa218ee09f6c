"""The mean of the k nearest training rows."""
