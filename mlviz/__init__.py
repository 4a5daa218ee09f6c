"""A live playground for classical machine learning. `run(link)` is the engine of its pages."""

from mlviz.api.plot import plot
from mlviz.api.result import Result, run
from mlviz.base.errors import InputError

__all__ = ["InputError", "Result", "plot", "run"]
__version__ = "0.2.0"
