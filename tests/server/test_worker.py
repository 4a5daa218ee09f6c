import os
import signal
import time
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from packaging.requirements import Requirement

import mlviz
from mlviz.base import memory
from mlviz.base.cache import Compartment
from mlviz.base.executor import Pending, PoolSpec
from mlviz.server import worker
from mlviz.server.pool import WorkerPool

pytestmark = pytest.mark.slow


@pytest.fixture
def pool(request):
    spec = PoolSpec(
        **{"seconds": 60, "megabytes": 400, "idle_seconds": 60, **getattr(request, "param", {})}
    )
    yield (pool := WorkerPool(spec))
    pool.spec = replace(spec, idle_seconds=0)


def until(condition):
    for _ in range(1500):
        if value := condition():
            return value
        time.sleep(0.04)
    pytest.fail("it never happened")


def ask(pool, visitor, work, owner=""):
    try:
        return pool.fetch(work, visitor, work, owner)
    except Pending:
        return None


def result(pool, visitor, work, owner=""):
    return until(lambda: ask(pool, visitor, work, owner))


def test_a_crash_is_one_visitors_message_and_the_next_job_works(pool):
    crash, fine = partial(signal.raise_signal, signal.SIGSEGV), partial(pow, 2, 5)
    ask(pool, "unlucky", crash)
    with pytest.raises(mlviz.InputError, match="crashed"):
        until(lambda: [ask(pool, "bystander", fine), ask(pool, "unlucky", crash)][1])
    assert result(pool, "bystander", fine) == 32
    assert result(pool, "unlucky", partial(pow, 2, 6)) == 64


def test_a_newer_request_replaces_a_running_job(pool):
    first = result(pool, "student", partial(os.getpid))
    ask(pool, "student", partial(time.sleep, 3600))
    time.sleep(0.5)
    assert result(pool, "student", partial(os.getpid)) != first


@pytest.mark.parametrize("pool", [{"seconds": 0.2}], indirect=True)
def test_time_is_limited(pool):
    with pytest.raises(mlviz.InputError, match="stopped after"):
        result(pool, "student", partial(time.sleep, 3600))


def hoard():
    kept = b"x" * 600 * memory.MEGABYTE
    time.sleep(3600 + len(kept))


def test_memory_is_limited(pool):
    with pytest.raises(mlviz.InputError, match="more memory"):
        result(pool, "student", hoard)


_compiled = []


def compile_something_large():
    _compiled.append(b"x" * 350 * memory.MEGABYTE)


def what_is_compiled():
    return {"libraries": len(_compiled)}


@pytest.mark.parametrize(
    "pool", [{"warm_up": compile_something_large, "megabytes": 900}], indirect=True
)
def test_a_warm_worker_is_kept_however_much_it_has_grown(pool):
    assert result(pool, "student", what_is_compiled) == {"libraries": 1}


@pytest.mark.parametrize("pool", [{"idle_seconds": 0.3}], indirect=True)
def test_an_idle_worker_gives_its_memory_back(pool):
    pid = result(pool, "student", os.getpid)
    assert pid != os.getpid() and until(lambda: not psutil.pid_exists(pid))


@pytest.mark.parametrize(
    "pool", [{"warm_up": partial(__import__, "no_such_library")}], indirect=True
)
def test_a_library_that_cannot_load_is_an_obstacle(pool):
    assert until(lambda: ask(pool, "student", os.getpid) or pool.obstacle()) == "worker.cannot_load"


def test_too_little_memory_is_an_obstacle():
    free = memory.budget() // memory.MEGABYTE
    assert WorkerPool(PoolSpec(1, 1, 1, needs_megabytes=free)).obstacle() == "worker.no_room"
    assert WorkerPool(PoolSpec(1, 1, 1, needs_megabytes=1)).obstacle() is None


def test_a_job_that_nobody_waits_for_is_stopped(pool):
    pid = result(pool, "student", os.getpid)
    ask(pool, "student", partial(time.sleep, 3600))
    assert until(lambda: not psutil.pid_exists(pid))


def span():
    start = time.time()
    time.sleep(0.3)
    return start, time.time()


@pytest.mark.parametrize("pool", [{"several": True}], indirect=True)
def test_a_visitor_has_one_job_running_whatever_is_on_screen(pool, monkeypatch):
    monkeypatch.setattr(memory, "worker_count", lambda: 2)
    parts = {("student", part): partial(span) for part in ("stage", "tab", "other tab")}

    def all_done():
        found = [ask(pool, visitor, work) for visitor, work in parts.items()]
        return all(found) and sorted(found)

    assert all(end <= start for (_, end), (start, _) in pairwise(until(all_done)))


@pytest.mark.parametrize("pool", [{"crowded_seconds": 0.5}], indirect=True)
def test_a_long_job_gives_way_to_a_visitor_who_waits(pool):
    result(pool, "greedy", os.getpid)
    long, quick = partial(time.sleep, 3600), partial(pow, 2, 5)
    for _ in range(25):  # alone, it may go on
        assert ask(pool, "greedy", long) is None
        time.sleep(0.04)
    with pytest.raises(mlviz.InputError, match="other visitors were waiting"):
        until(lambda: [ask(pool, "other", quick), ask(pool, "greedy", long)][1])
    assert result(pool, "other", quick) == 32


@pytest.mark.parametrize("pool", [{"megabytes": 9000}], indirect=True)
def test_caches_shrink_before_the_budget_stops_a_worker(pool, monkeypatch):
    (cached := Compartment()).put("fit", "x" * memory.MEGABYTE)
    earlier = set(worker._ALL)

    def budget():
        """It follows what other tests left behind, which shrinks along with the caches."""
        own = sum(each.resident for each in list(worker._ALL) if each not in earlier)
        return worker.memory_in_use() - own + 400 * memory.MEGABYTE

    monkeypatch.setattr(memory, "budget", budget)
    with pytest.raises(mlviz.InputError, match="more memory"):
        result(pool, "student", hoard)
    assert cached.get("fit", None) is None and result(pool, "student", partial(pow, 2, 5)) == 32


def test_a_worker_forgets_an_upload_too(pool):
    own = Compartment()
    result(pool, "student", lambda: own.remember("table", lambda: "rows"), own.owner)
    assert result(pool, "student", lambda: own.get("table", "gone")) == "rows"
    pool.forget(own.owner)
    assert result(pool, "student", lambda: own.get("table", "gone")) == "gone"


def test_a_worker_has_the_lowest_priority(pool, monkeypatch):
    assert psutil.Process(result(pool, "student", os.getpid)).nice() > psutil.Process().nice()
    asked = []
    monkeypatch.setattr(psutil, "IDLE_PRIORITY_CLASS", 64, raising=False)  # as on Windows
    monkeypatch.setattr(worker, "sys", SimpleNamespace(platform="win32"))
    worker.lower_priority(SimpleNamespace(nice=asked.append))
    assert asked == [64]


@pytest.mark.parametrize(
    ("system", "machine", "wanted"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_umap_learn_is_left_out_on_intel_macs(system, machine, wanted):
    lines = (Path(__file__).parents[2] / "requirements.txt").read_text().splitlines()
    marker = Requirement(next(line for line in lines if line.startswith("umap-learn"))).marker
    assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) == wanted
