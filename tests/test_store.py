import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from mlviz.store import Store


def test_visitors_who_ask_together_share_one_computation():
    store, runs, everyone = Store(), [], threading.Barrier(8)

    def compute():
        runs.append(threading.Event().wait(0.05))
        return "fit"

    def visit(_):
        everyone.wait()
        return store.remember("link", compute)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(visit, range(8))) == {"fit"}
    assert len(runs) == 1


def test_it_is_bounded_in_bytes():
    store = Store()
    arrays = [store.remember(i, lambda: np.zeros(50_000)) for i in range(3)]
    assert store.remember(2, list) is arrays[2]
    assert store.remember(0, list) == []
