"""A folder for each page, and in it a folder for each of its algorithms."""
