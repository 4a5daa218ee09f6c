"""Lessons: one TOML file each, built on ordinary links."""
