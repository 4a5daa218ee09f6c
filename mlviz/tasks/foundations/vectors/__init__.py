"""The dot product and the norms of two vectors."""
