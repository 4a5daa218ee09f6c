"""The clustering page and its algorithms."""
