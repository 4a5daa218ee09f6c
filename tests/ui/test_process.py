import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from unittest.mock import Mock

from mlviz.ui import process


def test_visitors_who_arrive_together_set_the_server_up_once(monkeypatch):
    for name in ("os", "sys", "use_one_thread", "memory", "holdings", "assets"):
        monkeypatch.setattr(process, name, Mock())
    monkeypatch.setattr(process, "_set_up", cache(process._set_up.__wrapped__))
    process.memory.MEGABYTE = 1
    process.assets.serve.side_effect = lambda: time.sleep(0.05)
    with ThreadPoolExecutor(4) as visitors:
        list(visitors.map(lambda _: process.set_up(), range(4)))
    assert process.assets.serve.call_count == process.holdings.guard_uploads.call_count == 1
