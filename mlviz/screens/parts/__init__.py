"""The pieces of frames that several screens share."""
