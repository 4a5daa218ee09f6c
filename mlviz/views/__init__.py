"""What a view is given and returns, and helpers that many views use."""
