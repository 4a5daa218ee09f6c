"""Frames that are made ahead, and sent as what has changed."""

import zlib

import numpy as np
import pytest

import mlviz
from benchmarks import tables
from mlviz.data.upload import Upload
from mlviz.protocol.encoding import NAME_LENGTH
from mlviz.screens.pages import screen_for
from mlviz.screens.stage import stage_frame
from mlviz.screens.visit import Visit
from mlviz.server.pool import WorkerPool
from mlviz.server.session import VisitorSession
from mlviz.server.uploads import Uploads
from tests.server.test_worker import until


def ahead(page, queries, visitor="student", raw=None):
    """Asks as a browser does, until no more are coming."""
    session = VisitorSession(visitor, Uploads(lambda _: True, 60))
    visit = Visit(session.runner, raw and Upload("t.csv", raw))
    screen, wants = screen_for(page, [], visit.say), [{"pane": "main", "query": q} for q in queries]

    def finished():
        answers, pause = session.look_ahead(screen, wants, visit, 12)
        return not pause and [{a["query"]: made.decoded() for a, made in answers}]

    return until(finished)[0]


@pytest.mark.slow
def test_a_frame_made_ahead_is_that_of_its_own_link():
    queries = [f"algo=knn&n_neighbors={k}&seed=901" for k in (1, 9, 40)]
    for query, frame in (found := ahead("classification", queries)).items():
        assert frame["cards"] == list(map(vars, mlviz.run(f"classification?{query}").cards()))
    assert list(found) == queries


@pytest.mark.slow
def test_nothing_is_sent_to_a_worker_ahead(monkeypatch):
    monkeypatch.setattr(WorkerPool, "fetch", lambda *_: pytest.fail("it went to a worker"))
    assert ahead("reduction", ["algo=tsne&perplexity=11", "pc_y=3"]).keys() == {"pc_y=3"}
    assert not ahead("classification", ["algo=knn&data=digits&features=all&p=3"])


@pytest.mark.slow
def test_frames_of_two_files_at_one_link_never_cross():
    query = "algo=bayes&data=file"
    first, second = (
        ahead("classification", [query], seed, tables.numbers(rows, 2, seed=seed))[query]["cards"]
        for seed, rows in ((1, 60), (2, 80))
    )
    assert "of 18" in first[0]["note"] and "of 24" in second[0]["note"]


@pytest.mark.parametrize(
    ("link", "values", "most"),
    [
        ("algo=knn&n_neighbors=", (5, 6), 5000),
        ("algo=svm&gamma=", (1, 1.3), 8500),  # its margins move too
        ("algo=forest&max_depth=", (4, 5), 5000),
    ],
)
def test_a_step_of_a_slider_is_a_few_kilobytes_and_restores_the_whole_frame(link, values, most):
    before, after = (stage_frame(mlviz.run(f"classification?{link}{v}").resolved) for v in values)
    had = {chunk[:NAME_LENGTH]: chunk[NAME_LENGTH:] for chunk in before.chunks}
    line = after.line(set(had))
    assert "".join(c[NAME_LENGTH:] or had.get(c, "") for c in line.split("\t")) == after.text
    assert len(zlib.compress(line.encode(), 4)) < most


@pytest.mark.parametrize("link", ["classification?algo=knn", "clustering", "regression?degree=15"])
def test_packing_keeps_the_shading_and_moves_no_line(link):
    result = mlviz.run(link)
    figure, sent = result.stage().figures[0], stage_frame(result.resolved).decoded()["figures"][0]
    lines = 0
    for trace, packed in zip(figure["data"], sent["data"], strict=True):
        if z := packed.get("z"):
            codes = np.array([ord(letter) - 48 for letter in z["changes"]]).reshape(z["shape"])
            levels = np.where(codes % 2, -(codes + 1) // 2, codes // 2).cumsum(axis=0)
            assert np.array_equal(levels, trace["z"])
        elif "steps" in (ys := packed["y"]):
            steps, lines = np.array(ys["steps"], float), lines + 1
            places = np.where(
                np.isnan(steps), np.nan, ys["origin"] + np.nancumsum(steps) * ys["unit"]
            )
            height = np.ptp(figure["layout"]["yaxis"]["range"])
            np.testing.assert_allclose(places, trace["y"], rtol=0, atol=height / 50_000)
    assert lines
