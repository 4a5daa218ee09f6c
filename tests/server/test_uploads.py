"""A file's way through a session: in parts, within the limits, and out again."""

import json
from base64 import b64decode, b64encode

import pytest

import mlviz
from benchmarks import tables
from mlviz.base import memory
from mlviz.base.cache import CACHE
from mlviz.data.upload import MOST_BYTES
from mlviz.protocol.encoding import NAME_LENGTH
from mlviz.screens.session import Session
from mlviz.server.session import VisitorSession
from mlviz.server.uploads import Uploads

RAW, QUERY = tables.numbers(60, 2), "algo=bayes&data=file"


def ask(session, **request):
    first, _ = session.handle({"ticket": 1, "link": "classification", **request})
    return first


def send(session, id, raw, at=0, end=None, **request):
    content = b64encode(raw[at:end]).decode()
    part = {"id": id, "name": "t.csv", "size": len(raw), "at": at, "content": content}
    return ask(session, sending=part, **request).head["receipt"]


def shown(session, id):
    (line,) = ask(session, file=id, wants=[{"pane": "main", "query": QUERY}]).frames
    return json.loads("".join(chunk[NAME_LENGTH:] for chunk in line.split("\t")))


@pytest.fixture
def connected():
    return {"ann", "ben"}


@pytest.fixture
def uploads(connected, monkeypatch):
    monkeypatch.setattr(CACHE, "reserved", 0)
    return Uploads(connected.__contains__, grace_seconds=0)


@pytest.fixture(params=["alone", "on a server"])
def session(request, uploads):
    return Session() if request.param == "alone" else VisitorSession("ann", uploads)


def test_parts_may_be_repeated_or_lost(session, tmp_path):
    stretches = [(0, 100), (0, 100), (300, 400), (100, 300), (300, None), (300, None)]
    receipts = [send(session, "id", RAW, *stretch) for stretch in stretches]
    assert [each["received"] for each in receipts] == [100, 100, 100, 300, len(RAW), len(RAW)]
    assert [bool(each["digest"]) for each in receipts] == [False] * 4 + [True] * 2
    (path := tmp_path / "t.csv").write_bytes(RAW)
    expected = mlviz.run(f"classification?{QUERY}", path).cards()
    assert shown(session, "id")["cards"] == list(map(vars, expected))
    assert b64decode(ask(session, file="id", recall=7).head["recalled"]["content"]) == RAW[7:]


def test_a_file_is_reached_only_by_its_id_and_until_it_is_forgotten(session):
    send(session, "id", RAW)
    assert shown(session, "other")["status"] == "failed"
    assert "recalled" not in ask(session, file="other", recall=0).head
    assert ask(session, file="id", forget="id").head["file"]["digest"] is None
    assert shown(session, "id")["status"] == "failed"


def test_a_refused_file_leaves_the_last_in_use_and_a_good_one_replaces_it(session):
    send(session, "first", RAW)
    assert "still in use" in send(session, "empty", b"", file="first")["refusal"]
    assert "20 MB" in send(session, "huge", b" " * (MOST_BYTES + 1), 0, 9, file="first")["refusal"]
    assert "of 18" in shown(session, "first")["cards"][0]["note"]
    send(session, "second", tables.numbers(80, 2), file="first")
    assert "of 24" in shown(session, "second")["cards"][0]["note"]
    assert shown(session, "first")["status"] == "failed"


def test_a_visitor_holds_one_file_and_one_on_its_way(uploads):
    ann = VisitorSession("ann", uploads)
    send(ann, "kept", RAW)
    for attempt in range(5):
        send(ann, f"part {attempt}", RAW, 0, 10, file="kept")
    assert uploads.bytes_in_memory == CACHE.reserved == 2 * len(RAW)


def test_a_file_outlasts_a_reload_but_not_its_last_visitor(uploads, connected):
    send(VisitorSession("ann", uploads), "id", RAW)
    connected.remove("ann")
    assert shown(VisitorSession("ben", uploads), "id")["cards"]
    uploads.tidy()
    assert uploads.bytes_in_memory == len(RAW)
    connected.remove("ben")
    uploads.tidy()
    assert uploads.bytes_in_memory == 0


def test_room_is_refused_before_the_bytes_arrive_and_those_who_left_give_way(
    uploads, connected, monkeypatch
):
    monkeypatch.setattr(memory, "for_uploads", lambda: 2 * len(RAW))
    send(VisitorSession("ann", uploads), "hers", RAW)
    ben = VisitorSession("ben", uploads)
    assert "no room" in send(ben, "his", RAW, 0, 10)["refusal"]
    connected.remove("ann")
    assert send(ben, "his", RAW)["digest"] and uploads.bytes_in_memory == len(RAW)
