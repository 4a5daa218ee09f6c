"""A live playground for classical machine learning. `run(link)` is the engine of its pages."""

from mlviz.errors import InputError
from mlviz.runner import Result, run

__all__ = ["InputError", "Result", "run"]
