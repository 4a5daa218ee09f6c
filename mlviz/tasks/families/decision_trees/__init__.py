"""What decision trees share, on any page."""
