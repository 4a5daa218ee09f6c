import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from mlviz import InputError
from mlviz.base import memory
from mlviz.base.cache import CACHE, Cache, Compartment
from mlviz.base.errors import Stopped
from mlviz.data.files.cells import Cells
from mlviz.data.sources import Table
from mlviz.data.upload import Upload
from mlviz.engine import links


@pytest.fixture
def cache(monkeypatch):
    monkeypatch.setattr("mlviz.base.cache.CACHE", small := Cache(lambda: 1_000_000))
    return small


def test_visitors_who_ask_together_share_one_computation():
    shared, runs, everyone = Compartment(), [], threading.Barrier(8)

    def compute():
        runs.append(threading.Event().wait(0.05))
        return "fit"

    def visit(_):
        everyone.wait()
        return shared.remember("link", compute)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(visit, range(8))) == {"fit"}
    assert len(runs) == 1


def test_all_owners_share_one_bound_and_none_sees_anothers(cache):
    owners = [Compartment() for _ in range(3)]
    arrays = [owner.remember("fit", lambda: np.zeros(50_000)) for owner in owners]
    assert arrays[1] is not arrays[2] and cache.size <= 1_000_000
    assert [owner.get("fit", None) is None for owner in owners] == [False, False, True]


def test_caches_make_way_for_uploads(cache):
    (owner := Compartment()).put("fit", np.zeros(50_000))
    cache.reserved = 700_000
    cache.shrink()
    assert owner.get("fit", None) is None and cache.size == 0


def test_a_table_is_counted_once_and_until_it_is_gone(cache):
    owner, table = Compartment(), Table(pd.DataFrame({"x": np.zeros(50_000)}), None)
    for key in range(5):
        owner.put(key, (key, table))
    assert 400_000 < cache.size < 450_000
    cache.forget(owner.owner)
    assert cache.size > 400_000
    del table
    gc.collect()
    assert cache.size == 0


def test_a_refused_file_is_read_once_and_its_rows_are_let_go(monkeypatch):
    bodies, cut = [], Cells.body

    def watched(cells):
        bodies.append(weakref.ref(body := cut(cells)))
        return body

    monkeypatch.setattr(Cells, "body", watched)
    upload = Upload("t.csv", b"a,b,c\n" + b"1,2,3\n" * 50 + b"1,2\n" + b"4,5,6\n" * 50)
    readings = [links.read("clustering", [("data", "file")], upload=upload) for _ in range(3)]
    assert all("52" in str(resolved.refusal) for resolved in readings)
    gc.collect()
    assert [body() for body in bodies] == [None]


def test_a_stopped_worker_is_not_remembered():
    def stopped():
        raise Stopped("worker.crashed")

    with pytest.raises(InputError):
        (owner := Compartment()).remember("fit", stopped)
    assert owner.remember("fit", lambda: 1) == 1


def test_what_came_from_a_file_goes_with_it():
    upload = Upload("t.csv", b"a,b\n1,2\n3,5\n4,4\n")
    table = weakref.ref(links.read("clustering", [("data", "file")], upload=upload).loaded)
    assert table()
    del upload
    gc.collect()
    CACHE.shrink()
    gc.collect()
    assert table() is None


@pytest.mark.parametrize(
    ("asked", "limit", "megabytes"),
    [("700", "1073741824", 700), ("", "1073741824", 1024), ("", "max", None), ("", "9" * 18, None)],
)
def test_the_budget_is_as_asked_or_the_containers(monkeypatch, tmp_path, asked, limit, megabytes):
    (file := tmp_path / "memory.max").write_text(limit + "\n")
    monkeypatch.setattr(memory, "_LIMITS", (str(file),))
    monkeypatch.setenv("MLVIZ_MEMORY_MB", asked)
    half = memory.psutil.virtual_memory().total // 2
    assert memory.budget.__wrapped__() == (megabytes * 2**20 if megabytes else half)


def test_results_give_way_before_the_tables_that_they_came_from(cache):
    (resolved := Compartment(lasting=True)).put("table", np.zeros(20_000))
    for key in range(300):
        resolved.results.put(key, np.zeros(500))
    assert resolved.get("table", None) is not None and resolved.results.get(0, None) is None
    for key in range(20):  # a few large ones, too
        resolved.results.put(key, np.zeros(cache.room() // 8 // 6))
    assert resolved.get("table", None) is not None
