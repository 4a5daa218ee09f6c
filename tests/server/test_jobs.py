"""What a server does in its own threads, what it sends to a worker, and what it refuses."""

import pytest

import mlviz
from benchmarks import tables
from mlviz.base import cost, memory
from mlviz.base.errors import Stopped
from mlviz.base.quiet import quiet
from mlviz.data.upload import Upload
from mlviz.engine import links
from mlviz.screens import jobs, stage, views
from mlviz.screens.building import build_frame
from mlviz.server import runner
from mlviz.tasks.registry import TASKS, algorithms_of
from tests.server.test_worker import until

STUDENT = runner.VisitorRunner("student")


def served(link, raw=None):
    return STUDENT.read(*links.split(link), "en", raw and Upload("t.csv", raw), None)


def finished(frame_for, resolved):
    return until(lambda: (f := frame_for(resolved, STUDENT)).status != "pending" and f).decoded()


def alone(link, raw=None):
    with quiet():
        return links.read(*links.split(link), upload=raw and Upload("t.csv", raw))


@pytest.mark.parametrize(
    ("page", "algo"), [(page, algo) for page in TASKS for algo in algorithms_of(page)]
)
def test_every_algorithm_knows_its_cost_and_follows_a_drag_at_its_defaults(page, algo):
    resolved = served(f"{page}?algo={algo}")
    assert all(engine.cost for engine in resolved.engines.values())
    if not resolved.algorithm.pool:
        with cost.limited(cost.SHORT):
            assert mlviz.Result(resolved).stage().figures


@pytest.mark.parametrize(
    ("link", "shape"),
    [
        ("rules?min_support=0.001&max_len=5&min_confidence=0.95", None),
        ("classification?algo=knn&data=digits&features=all&p=3", None),
        ("clustering?algo=kmeans&data=file&n_init=1", (3000, 60)),
    ],
)
@pytest.mark.slow
def test_long_work_leaves_the_server_and_gives_the_same_frame(link, shape):
    raw = shape and tables.numbers(*shape)
    resolved = served(link, raw)
    assert resolved.unread == bool(shape)
    with pytest.raises(cost.TooLong), cost.limited(cost.SHORT):
        mlviz.Result(resolved)
    frame = finished(stage.stage_frame, resolved)
    here = mlviz.Result(alone(link, raw))
    assert frame["cards"] == list(map(vars, here.cards())) and frame["link"] == here.resolved.link


def test_a_study_of_a_large_file_comes_back_in_slices():
    link, raw = (
        "classification?algo=bayes&data=file&features=all&view=stability",
        tables.numbers(12_000, 10),
    )
    frame = finished(views.view_frame, served(link, raw))
    assert frame["lines"] == views.view_frame(alone(link, raw)).decoded()["lines"]


@pytest.mark.slow
def test_what_no_worker_would_finish_is_refused_with_its_controls():
    link = "classification?algo=knn&data=file&features=all&p=3"
    frame = finished(stage.stage_frame, served(link, tables.numbers(9000, 100)))
    assert "With p=3, the 9,000 rows and 100 columns in use would take more" in frame["message"]
    assert "p" in [control["key"] for control in frame["controls"]]


def test_a_small_host_samples_a_wide_file_and_says_so(monkeypatch):
    monkeypatch.setattr(memory, "budget", lambda: 620 * memory.MEGABYTE)
    with cost.limited(cost.LONGEST):
        result = mlviz.Result(alone("reduction?data=file", tables.numbers(3000, 100)))
    assert len(result.context.data) == 2500 and "2,500" in " ".join(result.notices())


def test_files_are_read_one_at_a_time_and_the_others_are_told_to_wait():
    link, raw = "classification?algo=bayes&data=file", tables.numbers(50, 2)
    with runner._READERS.take("someone else"):
        told = stage.stage_frame(served(link, raw), STUDENT).decoded()
        assert told["status"] == "pending" and told["message"].startswith("The server is busy")
        assert "cards" in stage.stage_frame(served("classification?algo=bayes")).decoded()
    assert "cards" in stage.stage_frame(served(link, raw)).decoded()


def test_only_a_stopped_job_offers_to_be_tried_again():
    def frame(error):
        def draw(resolved, executor):
            raise error

        return build_frame(alone("classification"), jobs.HERE, "test", lambda _: {}, draw, error)

    assert frame(Stopped("worker.crowded", seconds=30)).decoded()["retry"]
    assert not frame(mlviz.InputError("fit.overflow")).decoded().get("retry")


@pytest.mark.slow
def test_a_textbook_layout_can_be_replayed_by_the_worker():
    frame = finished(views.view_frame, served("reduction?algo=tsne&engine=textbook&view=replay"))
    assert frame["status"] == "ready" and frame["replay"]["shots"]
