"""Lifting two rings into three dimensions, where a flat plane parts them."""
