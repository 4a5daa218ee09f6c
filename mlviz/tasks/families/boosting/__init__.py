"""What the boosters share."""
