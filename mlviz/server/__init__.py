"""Visitors, their turns, their files and the memory that they share. Only a host imports this."""
