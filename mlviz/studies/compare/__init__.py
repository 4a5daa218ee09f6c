"""The studies of the Compare page, which set algorithms side by side."""
