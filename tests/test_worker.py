import os
import signal
import time
from contextlib import suppress
from functools import partial

import psutil
import pytest

import mlviz
from mlviz import Result, links, run, worker
from mlviz.store import Store
from mlviz.worker import Lane, Pending


@pytest.fixture
def lane(request):
    lane = Lane(
        **{"seconds": 60, "megabytes": 400, "idle_seconds": 60, **getattr(request, "param", {})}
    )
    yield lane
    lane.idle_seconds = 0


def until(condition):
    for _ in range(1500):
        if value := condition():
            return value
        time.sleep(0.04)
    pytest.fail("it never happened")


def ask(lane, visitor, work):
    try:
        return lane.fetch(work, visitor, work)
    except Pending:
        return None


def result(lane, visitor, work):
    return until(lambda: ask(lane, visitor, work))


def test_a_crash_is_one_visitors_message_and_the_next_job_works(lane):
    crash, fine = partial(signal.raise_signal, signal.SIGSEGV), partial(pow, 2, 5)
    ask(lane, "unlucky", crash)
    with pytest.raises(mlviz.InputError, match="crashed"):
        until(lambda: [ask(lane, "bystander", fine), ask(lane, "unlucky", crash)][1])
    assert result(lane, "bystander", fine) == 32
    assert result(lane, "unlucky", partial(pow, 2, 6)) == 64


def test_a_job_that_nobody_waits_for_is_dropped(lane):
    first = result(lane, "student", partial(os.getpid))
    ask(lane, "student", partial(time.sleep, 3600))
    time.sleep(0.5)
    assert result(lane, "student", partial(os.getpid)) != first


@pytest.mark.parametrize("lane", [{"seconds": 0.2}], indirect=True)
def test_time_is_limited(lane):
    with pytest.raises(mlviz.InputError, match="stopped after"):
        result(lane, "student", partial(time.sleep, 3600))


def hoard():
    kept = b"x" * 600 * worker.MEGABYTE
    time.sleep(3600 + len(kept))


def test_memory_is_limited(lane):
    with pytest.raises(mlviz.InputError, match="400 MB"):
        result(lane, "student", hoard)


_compiled = []


def compile_something_large():
    _compiled.append(b"x" * 350 * worker.MEGABYTE)
    time.sleep(1.1)  # loky looks for leaks once a second


def what_is_compiled():
    return {"libraries": len(_compiled)}


@pytest.mark.parametrize(
    "lane", [{"warm_up": compile_something_large, "megabytes": 900}], indirect=True
)
def test_a_warm_worker_is_kept_however_much_it_has_grown(lane):
    assert result(lane, "student", what_is_compiled) == {"libraries": 1}


@pytest.mark.parametrize("lane", [{"idle_seconds": 0.3}], indirect=True)
def test_an_idle_worker_gives_its_memory_back(lane):
    pid = result(lane, "student", os.getpid)
    assert pid != os.getpid() and until(lambda: not psutil.pid_exists(pid))


@pytest.mark.parametrize(
    "lane", [{"warm_up": partial(__import__, "no_such_library")}], indirect=True
)
def test_a_library_that_cannot_load_is_an_obstacle(lane):
    assert until(lambda: ask(lane, "student", os.getpid) or lane.obstacle()) == "worker.cannot_load"


def test_too_little_memory_is_an_obstacle():
    free = worker.free_memory() // worker.MEGABYTE
    assert Lane(1, 1, 1, needs_megabytes=2 * free).obstacle() == "worker.no_room"
    assert Lane(1, 1, 1, needs_megabytes=1).obstacle() is None


def test_a_large_rule_search_goes_to_the_worker_and_finds_the_same_rules():
    link = "rules?min_support=0.001&max_len=5&min_confidence=0.95"
    reading = links.read(*links.split(link))
    reading.visitor, reading.store = "someone", Store()
    with pytest.raises(Pending):
        Result(reading)
    for _ in range(600):
        with suppress(Pending):
            found = Result(reading).summary()
            break
        time.sleep(0.1)
    assert found["tables"]["rules"] and found == run(link).summary()
