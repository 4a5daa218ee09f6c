"""What a server does in its own threads, what it sends to a worker, and what it refuses."""

import json

import pytest

import mlviz
from benchmarks import tables
from mlviz import cost, links, memory
from mlviz.algorithms import algorithms_of
from mlviz.data.files.upload import Upload
from mlviz.quiet import quiet
from mlviz.tasks import TASKS
from mlviz.ui import jobs, stage_frames, tab_frames
from tests.test_worker import until


def served(link, raw=None):
    return jobs.read(*links.split(link), "en", raw and Upload("t.csv", raw), "student")


def finished(frame_for, reading):
    return json.loads(until(lambda: (f := frame_for(reading))[:10] != '{"pending"' and f))


def alone(link, raw=None):
    with quiet():
        return links.read(*links.split(link), upload=raw and Upload("t.csv", raw))


@pytest.mark.parametrize(
    ("page", "algo"), [(page, algo) for page in TASKS for algo in algorithms_of(page)]
)
def test_every_algorithm_knows_its_cost_and_follows_a_drag_at_its_defaults(page, algo):
    reading = served(f"{page}?algo={algo}")
    assert all(engine.cost for engine in reading.engines.values())
    if not reading.algorithm.lane:
        with cost.limited(cost.SHORT):
            assert mlviz.Result(reading).stage().figures


@pytest.mark.parametrize(
    ("link", "shape"),
    [
        ("rules?min_support=0.001&max_len=5&min_confidence=0.95", None),
        ("classification?algo=knn&data=digits&features=all&p=3", None),
        ("clustering?algo=kmeans&data=file&n_init=1", (3000, 60)),
    ],
)
def test_long_work_leaves_the_server_and_gives_the_same_frame(link, shape):
    raw = shape and tables.numbers(*shape)
    reading = served(link, raw)
    assert reading.unread == bool(shape)
    with pytest.raises(cost.TooLong), cost.limited(cost.SHORT):
        mlviz.Result(reading)
    frame = finished(stage_frames.stage_frame, reading)
    here = mlviz.Result(alone(link, raw))
    assert frame["cards"] == list(map(vars, here.cards())) and frame["link"] == here.reading.link


def test_a_study_of_a_large_file_comes_back_in_slices():
    link, raw = "classification?algo=bayes&data=file&features=all", tables.numbers(12_000, 10)
    frame = finished(tab_frames.luck_frame, served(link, raw))
    assert frame["lines"] == json.loads(tab_frames.luck_frame(alone(link, raw)))["lines"]


def test_what_no_worker_would_finish_is_refused_with_its_controls():
    link = "classification?algo=knn&data=file&features=all&p=3"
    frame = finished(stage_frames.stage_frame, served(link, tables.numbers(9000, 100)))
    assert "9,000 rows and 100 columns would take more than" in frame["error"]
    assert "p" in [control["key"] for control in frame["controls"]]


def test_a_small_host_samples_a_wide_file_and_says_so(monkeypatch):
    monkeypatch.setattr(memory, "budget", lambda: 620 * memory.MEGABYTE)
    with cost.limited(cost.LONGEST):
        result = mlviz.Result(alone("reduction?data=file", tables.numbers(3000, 100)))
    assert len(result.scene.data) == 2500 and "2,500" in " ".join(result.notices())


def test_a_wide_mixture_starts_diagonal_and_refuses_full_matrices():
    link, raw = "clustering?algo=mixture&data=file", tables.numbers(60, 600)
    assert mlviz.Result(alone(link, raw)).scene.fit.model.covariances_.shape == (3, 600)
    with pytest.raises(mlviz.InputError, match="1,080,000 numbers"):
        mlviz.Result(alone(link + "&covariance_type=full", raw))


def test_files_are_read_one_at_a_time_and_the_others_are_told_to_wait():
    link, raw = "classification?algo=bayes&data=file", tables.numbers(50, 2)
    with jobs._READERS.take("someone else"):
        assert stage_frames.stage_frame(served(link, raw)).startswith('{"pending":"The server is')
        assert "cards" in json.loads(stage_frames.stage_frame(served("classification?algo=bayes")))
    assert "cards" in json.loads(stage_frames.stage_frame(served(link, raw)))
