"""Streamlit, but each KNN fit adds a byte to the file that FITS names."""

import os
import runpy
from pathlib import Path
from typing import Any

from sklearn.neighbors import KNeighborsClassifier

_fit = KNeighborsClassifier.fit


def _counted(*arguments: Any) -> Any:
    with Path(os.environ["FITS"]).open("a") as tally:
        tally.write(".")
    return _fit(*arguments)


if __name__ == "__main__":
    KNeighborsClassifier.fit = _counted
    runpy.run_module("streamlit", run_name="__main__")
