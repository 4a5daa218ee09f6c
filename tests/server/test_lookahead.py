import threading
import time

from mlviz.server import lookahead
from mlviz.server.lookahead import Lookahead
from mlviz.server.scheduler import Scheduler
from tests.server.test_worker import until


def test_it_waits_for_real_work_and_then_does_only_the_newest_jobs():
    scheduler, done = Scheduler(), []
    ahead = Lookahead(scheduler)
    with scheduler.take("someone"):
        ahead.offer("student", [lambda: done.append("old")])
        ahead.offer("student", [lambda: done.append("near"), lambda: done.append("far")])
        time.sleep(0.1)
        assert not done
    assert until(lambda: len(done) == 2 and done) == ["near", "far"]


def test_real_work_does_not_wait_for_it():
    scheduler, started, release = Scheduler(most_running=1), threading.Event(), threading.Event()
    Lookahead(scheduler).offer("student", [lambda: (started.set(), release.wait())])
    assert started.wait(30)
    with scheduler.take("student"):
        release.set()


def test_a_visitor_has_a_budget_and_a_busy_server_takes_nothing():
    scheduler, jobs = Scheduler(), [lambda: None] * 20
    ahead = Lookahead(scheduler)
    taken = []
    for seconds in (0, 6, 6):
        ahead._usage.add("greedy", seconds)
        taken.append(ahead.offer("greedy", jobs))
    assert taken == [20, 4, 0] and ahead.offer("modest", jobs) == 20
    with scheduler.take("class"):
        scheduler._running[0].started -= 10
    assert ahead.offer("modest", jobs) == 0


def test_jobs_are_dropped_when_nobody_asks_again(monkeypatch):
    monkeypatch.setattr(lookahead, "_FORGOTTEN", 0.01)
    scheduler, done = Scheduler(), []
    ahead = Lookahead(scheduler)
    with scheduler.take("someone"):
        ahead.offer("gone", [lambda: done.append(1)])
        time.sleep(0.15)
    assert until(lambda: not ahead._working) and not done


def test_a_crowd_is_told_to_ask_less_often():
    scheduler = Scheduler()
    ahead = Lookahead(scheduler)
    with scheduler.take("someone"):
        ahead.offer("first", [lambda: None])
        alone = ahead.pause()
        for visitor in range(59):
            ahead.offer(visitor, [lambda: None])
        assert (alone, ahead.pause()) == (0.1, 3)
