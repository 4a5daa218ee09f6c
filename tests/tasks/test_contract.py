"""What every algorithm must do, found by discovery. A leaked warning fails a test."""

import json

import plotly.graph_objects as go
import pytest

import mlviz
from mlviz.screens import stage, views
from mlviz.tasks.registry import TASKS
from tests.discovery import ALGORITHMS, ENGINES, corners, kinds_of_data, link_to, resolve, small
from tests.reading import view_frame
from tests.refusals import is_justified
from tests.sampling import some
from tests.screens.checking import checked


def views_of(resolved):
    return list(resolved.views.values())


def exercise(page, query, views=True, replays=False):
    """Returns the result, or None if it was refused for a true reason, in the right language."""
    try:
        result = mlviz.run(link_to(page, {**query, "lang": "zh"}))
    except mlviz.InputError as error:
        assert any("一" <= character <= "鿿" for character in str(error)), query
        assert is_justified(error, resolve(page, query)), (error.message.key, query)
        return None
    json.dumps(result.summary(), allow_nan=False)
    compile(result.code(), "script", "exec")
    drawn = [stage.stage_frame(result.resolved)]
    drawn += [view_frame(result.resolved, view.name) for view in views_of(result.resolved) * views]
    if views and replays and (result.resolved.algorithm.replay or page == "trees"):
        drawn.append(view_frame(result.resolved, "replay"))
    for frame in map(checked, drawn):
        assert frame["status"] == "ready", (query, frame["message"])
        assert frame["caption"] or frame["tables"], query
    return result


def corner_cases(page, algo, engine):
    """(query, whether to draw the views too)"""
    for i, data in enumerate(kinds_of_data(page)):
        start = small(page, algo, engine, data)
        yield start, True
        for query in corners(page, start, ("algorithm", "view", "panel")):
            yield query, i == 0
        for query in corners(page, start, ("data",)):
            if i == 0 or "features" in query:
                yield query, query["n"] != "2000"


@pytest.mark.parametrize(("page", "algo", "engine"), ENGINES)
@pytest.mark.slow
def test_every_option_and_range_end_gives_a_result_or_a_reason(page, algo, engine):
    first, *others = corner_cases(page, algo, engine)
    results = [
        exercise(page, query, views, replays=i % 4 == 0)
        for i, (query, views) in enumerate([first, *some(others, 3, page, algo, engine)])
    ]
    assert results[0], "the page's first data must work"


@pytest.mark.parametrize(("page", "algo", "engine"), ENGINES)
@pytest.mark.slow
def test_figures_are_valid_plotly_and_links_come_back_whole(page, algo, engine):
    first, *others = kinds_of_data(page)
    for data in (first, *some(others, 1, page, algo, engine)):
        if not (result := exercise(page, small(page, algo, engine, data))):
            assert data != first
            continue
        assert result.figure.data
        for name in views.entries(result.resolved).keys() & {"columns", "table", "rows", "new_row"}:
            assert checked(view_frame(result.resolved, name))["status"] == "ready", (data, name)

        for view in views_of(result.resolved):
            for figure in result.panel(view).figures:
                go.Figure(figure)
        assert mlviz.run(result.summary()["link"]).summary() == result.summary()


@pytest.mark.parametrize(
    ("page", "data"), [(page, source.name) for page in TASKS for source in TASKS[page].sources]
)
@pytest.mark.slow
def test_every_data_set_opens_with_defaults(page, data):
    assert exercise(page, {"data": data})


@pytest.mark.parametrize(("page", "algo"), ALGORITHMS)
def test_defaults_are_legal_values(page, algo):
    for data in kinds_of_data(page):
        for control in resolve(page, {"algo": algo, "data": data}).controls.values():
            if control.group != "pane" and (texts := control.param.write(control.value)):
                assert control.param.read(texts) == control.value
