"""A live playground for classical machine learning. `run(link)` is the engine of its pages."""

from mlviz.base.errors import InputError
from mlviz.engine.result import Result, run

__all__ = ["InputError", "Result", "run"]
