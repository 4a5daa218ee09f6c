"""The foundations page and its algorithms."""
