"""Distances bunching up as dimensions grow."""
