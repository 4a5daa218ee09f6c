"""What the versions of one algorithm on different pages have in common."""
