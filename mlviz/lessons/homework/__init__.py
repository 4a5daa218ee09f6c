"""A student's own sample, the file that they hand in, and its marking."""
