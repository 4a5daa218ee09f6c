"""A visitor's file as baskets."""
