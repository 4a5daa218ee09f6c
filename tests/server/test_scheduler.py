import threading
import time
from types import SimpleNamespace

import pytest

import mlviz
from mlviz.base.executor import Pending
from mlviz.screens import stage
from mlviz.server import runner
from mlviz.server.scheduler import Scheduler


def queue(turns, visitor, served):
    def take():
        with turns.take(visitor):
            served.append(visitor)

    ahead, thread = len(turns.waiting), threading.Thread(target=take)
    thread.start()
    while len(turns.waiting) == ahead:
        time.sleep(0.001)
    return thread


def test_whoever_has_used_least_goes_first():
    turns, served = Scheduler(turn_seconds=60, patience_seconds=60), []
    with turns.take("dragging"):
        time.sleep(0.01)
    with turns.take("someone"):
        threads = [queue(turns, visitor, served) for visitor in ("dragging", "first", "second")]
    for thread in threads:
        thread.join()
    assert served == ["first", "second", "dragging"]


def test_a_slow_fit_does_not_hold_the_queue_but_their_number_is_bounded():
    turns = Scheduler(turn_seconds=0.001, most_running=2, patience_seconds=0.05)
    with turns.take("slow"), turns.take("quick"), pytest.raises(Pending), turns.take("third"):
        pass
    assert not turns.waiting


def test_a_failed_computation_gives_up_its_turn():
    turns = Scheduler(turn_seconds=0.001, most_running=1, patience_seconds=0.05)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError), turns.take("anyone"):
            raise ZeroDivisionError


def test_a_full_queue_says_so_and_the_refusal_is_not_cached(monkeypatch):
    resolved = mlviz.run("classification?algo=knn&seed=31337").resolved
    student = runner.VisitorRunner("student")
    with monkeypatch.context() as patch:
        patch.setattr(runner, "SCHEDULER", Scheduler(most_waiting=0))
        assert (
            stage.stage_frame(resolved, student)
            .decoded()["message"]
            .startswith("The server is busy")
        )
    assert stage.stage_frame(resolved, student).status == "ready"


def test_a_crowd_is_made_of_the_others(monkeypatch):
    turns, clock = Scheduler(), [0.0]
    monkeypatch.setattr("mlviz.server.scheduler.time", SimpleNamespace(monotonic=lambda: clock[0]))
    with turns.take("heavy"):
        clock[0] += 2
    assert turns.is_crowded("light") and not turns.is_crowded("heavy")
    clock[0] += 10
    assert not turns.is_crowded("light")
