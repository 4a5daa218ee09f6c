"""Each textbook version against its library, by the same checks that the page shows."""

import inspect
import re
from dataclasses import replace

import numpy as np
import pytest

import mlviz
from mlviz.base.cache import Compartment
from mlviz.data.sources import Baskets
from mlviz.engine import links
from mlviz.studies import textbook
from mlviz.tasks.registry import algorithms_of
from tests.discovery import ALGORITHMS, ENGINES, resolve
from tests.reading import view_frame

CASES = [
    f"{page}?algo={algo}&{query}"
    for page, algo in ALGORITHMS
    if (version := algorithms_of(page)[algo].textbook)
    for query in version.agrees_on
]


def test_every_textbook_version_has_a_case():
    paired = {(page, algo) for page, algo in ALGORITHMS if algorithms_of(page)[algo].textbook}
    assert {re.match(r"(\w+)\?algo=(\w+)", link).groups() for link in CASES} == paired


@pytest.mark.parametrize("link", CASES)
@pytest.mark.slow
def test_they_agree_and_every_check_can_fail(link):
    for seed in (1, 2, 3):
        ours, theirs, checks = textbook.checks(
            mlviz.run(f"{link}&engine=textbook&seed={seed}").resolved
        )
        assert all(check.holds for check in checks), (seed, checks)
    # The same code on disturbed data is a wrong result for this data.
    data, rng = ours.context.data, np.random.default_rng(0)
    if isinstance(data, Baskets):
        disturbed = replace(data, matrix=data.matrix ^ (rng.random(data.matrix.shape) < 0.02))
    else:
        disturbed = replace(data, Z=1.5 * rng.permuted(data.Z, axis=0) + (data.Z == 0), _derived={})
    fit_input = replace(ours.context, data=disturbed, cache=Compartment())
    wrong = ours.resolved.task.fit(fit_input, ours.resolved.algorithm)
    spoiled = ours.resolved.algorithm.agreement.checks(
        replace(ours.context, fit=wrong), theirs.context.fit
    )
    assert not any(check.holds for check in spoiled), spoiled


@pytest.mark.parametrize(
    ("link", "inner"),
    [
        (
            "regression?algo=tree&min_samples_leaf=4&data=hills",
            lambda m: np.sort(m.tree_.threshold[m.tree_.feature >= 0]),
        ),
        (
            "regression?algo=boosting&n_estimators=10&min_samples_leaf=5",
            lambda m: m.predict(np.linspace(-1, 1, 50)[:, None]),
        ),
        (
            "classification?algo=boosting&n_estimators=5&max_depth=1&data=wine",
            lambda m: m.predict_proba(np.eye(2)),
        ),
        ("classification?algo=svm&kernel=linear", lambda m: np.r_[m.coef_[0], m.intercept_]),
    ],
    ids=range(4),
)
def test_without_ties_or_chance_the_insides_are_equal(link, inner):
    ours, theirs = (
        mlviz.run(f"{link}&engine={e}").context.fit.model for e in ("textbook", "library")
    )
    np.testing.assert_allclose(inner(ours), inner(theirs), atol=2e-3)


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("classification?algo=logistic&l1_ratio=1", "l1_ratio"),
        ("classification?algo=boosting&n_iter_no_change=5", "n_iter_no_change"),
        ("regression?algo=linear&penalty=lasso", "lasso"),
        ("classification?algo=xgboost", "engine"),
    ],
)
def test_an_unsupported_setting_is_named(link, named):
    with pytest.raises(mlviz.InputError, match=named):
        mlviz.run(link + "&engine=textbook")
    if named not in (
        "engine",
        "n_iter_no_change",
    ):  # boosting replays the library's fit
        assert named in view_frame(mlviz.run(link).resolved, "replay").decoded()["message"]


def test_the_exported_code_is_the_file_that_ran():
    result = mlviz.run("clustering?algo=dbscan&engine=textbook")
    source = inspect.getsource(inspect.getmodule(result.context.fit.model))
    assert source[source.index("NOISE = ") :] in result.code()


@pytest.mark.parametrize(("page", "algo"), [case[:2] for case in ENGINES if case[2] == "textbook"])
def test_every_replay_has_frames_with_their_own_numbers(page, algo):
    result = mlviz.run(f"{page}?algo={algo}&engine=textbook&n=60&n_estimators=6")
    shots = textbook.replay(result.resolved)[1].shots
    assert 2 <= len(shots) <= 70 and all(shot.figures for shot in shots)
    assert all(re.search(r"\d", shot.sentence) for shot in shots[1:])
    assert len({shot.sentence for shot in shots}) > 0.6 * len(shots)


@pytest.mark.parametrize(
    "algo", [name for name, each in algorithms_of("classification").items() if each.textbook]
)
def test_the_last_step_is_shaded_as_the_finished_model(algo):
    result = mlviz.run(f"classification?algo={algo}&engine=textbook&n=60&n_estimators=6")
    figures = textbook.replay(result.resolved)[1].shots[-1].figures
    last = figures[0]["data"][0]
    np.testing.assert_array_equal(last["z"], result.stage().figures[0]["data"][0]["z"])


@pytest.mark.parametrize(("page", "algo"), [case[:2] for case in ENGINES if case[2] == "textbook"])
@pytest.mark.slow
def test_a_shared_link_plays_the_senders_replay(page, algo):
    sent = resolve(page, {"algo": algo, "n": "40", "n_estimators": "6"})
    received = links.read(*links.split(sent.link))
    ours, theirs = (textbook.replay(each)[1].shots for each in (sent, received))
    assert [(s.sentence, s.cards) for s in ours] == [(s.sentence, s.cards) for s in theirs]
