"""Notebooks, web pages and CSV files that work without mlviz."""
