"""A visitor's own file. Guessing how to read it is kept apart from reading it."""
