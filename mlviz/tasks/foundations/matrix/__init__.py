"""A 2 x 2 matrix bending the plane."""
