"""Time to a UMAP picture of digits on an empty numba cache: python -m benchmarks.first_umap"""

import os
import subprocess
import sys
import tempfile
import time

from benchmarks.harness import chromium, serving, streamlit

_ALONE = """
import umap
from sklearn.datasets import load_digits
umap.UMAP(compatibility_layout=True, n_jobs=1, random_state=42).fit_transform(load_digits().data)
"""


def library_seconds() -> float:
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
        subprocess.run([sys.executable, "-W", "ignore", "-c", _ALONE], env=environment, check=True)
        return time.perf_counter() - start


def app_seconds() -> float:
    """From opening the link, on a server that has had no visitor, until points are on screen."""
    with (
        tempfile.TemporaryDirectory() as cache,
        chromium() as browser,
        serving(streamlit(), environment={"NUMBA_CACHE_DIR": cache}) as server,
    ):
        page = browser.new_page()
        start = time.perf_counter()
        page.goto(server.url + "reduction?algo=umap&data=digits&scale=none")
        page.wait_for_selector(".js-plotly-plot .cloud path")
        return time.perf_counter() - start


if __name__ == "__main__":
    ours, alone = app_seconds(), library_seconds()
    print(f"umap-learn alone {alone:.1f} s, mlviz {ours:.1f} s: {alone / ours:.1f} times sooner")
