"""A screen's marks and words are true of its own run."""

from urllib.parse import parse_qsl

import numpy as np
import pytest

import mlviz
from mlviz.engine import links
from mlviz.export import pages
from mlviz.export.pages import figure_page
from mlviz.studies import runs
from mlviz.tasks.foundations.descent.algorithm import race
from tests.projects import EVERYTHING, customers
from tests.reading import panel, trace


@pytest.mark.parametrize(
    "link", ["algo=svm&data=iris", "algo=knn&data=wine&scale=none", "algo=bayes&data=digits"]
)
def test_with_many_columns_colour_is_the_true_class_and_mistakes_are_ringed(link):
    result = mlviz.run(f"classification?features=all&{link}")
    data, figure = result.context.data, result.stage().figures[0]
    for k, size in enumerate(np.bincount(data.y)):
        drawn = (t for t in figure["data"] if t.get("legendgroup") == f"group {k}")
        assert sum(len(each["x"]) for each in drawn) == size
    assert len(trace(figure, "Wrong")["x"]) == np.sum(result.context.fit.predicted != data.y) > 0


def test_every_click_on_the_penalty_path_is_a_legal_link():
    result = mlviz.run("regression?penalty=ridge&degree=3")
    picks = [parse_qsl(each) for each in panel(result, "path").figures[0]["data"][0]["customdata"]]
    assert max(float(value) for ((_, value),) in picks) > 100
    assert not any(links.varied(result.resolved, pick).rejected for pick in picks)


def test_a_chosen_rule_goes_when_a_filter_takes_it():
    link = "rules?data=five_baskets&min_support=0.4&rule=2-1"
    chosen = panel(mlviz.run(link), "one_rule").facts["rule_text"]
    item = next(name for name in mlviz.run(link).context.data.items if name not in chosen.lower())
    assert panel(mlviz.run(f"{link}&with_item={item}"), "one_rule").facts["rule_text"] != chosen


@pytest.mark.parametrize("data", ["blobs", "moons", "bridged"])
def test_dbscans_radius_is_within_the_axes_of_any_screen(data):
    figure = mlviz.run(f"clustering?algo=dbscan&data={data}").stage().figures[0]
    (ruler,) = (t for t in figure["data"] if t.get("line", {}).get("dash") == "dot")
    low, high = figure["layout"]["yaxis"]["range"]
    assert low < min(ruler["y"]) < max(ruler["y"]) < high


@pytest.mark.parametrize("keys", ["algo=knn&n_neighbors=70", "penalty=lasso&alpha=100"])
def test_a_flat_partial_dependence_has_an_axis_of_the_targets_size(keys):
    result = mlviz.run(f"regression?{keys}")
    shown, y = panel(result, "dependence"), result.context.data.y_train
    assert shown.figures[0]["layout"]["yaxis"]["range"] == pytest.approx(
        [y.mean() - y.std(), y.mean() + y.std()]
    )
    assert "flat" in shown.lines[0]


def test_kept_runs_that_differ_read_differently():
    wide = customers().assign(a=np.sin(np.arange(400)), b=np.cos(np.arange(400)))
    four = "features=age&features=spend&features=plan&features="
    queries = [f"{EVERYTHING}&test={share}" for share in (0, 0.2, 0.3)]
    queries += [f"classification?algo=logistic&target=left&{four}{name}" for name in "ab"]
    assert len({runs.label(mlviz.run(query, wide).resolved) for query in queries}) == 5


def test_a_saved_page_has_the_pin_and_leaves_out_what_is_switched_off():
    result = mlviz.run("classification?algo=knn&pin=algo%3Dtree")
    shown, hidden = (
        figure_page(result, "", names).partition("<body>")[2] for names in ([], ["Class 1"])
    )
    assert '"name":"Pinned"' in shown and "legendonly" not in shown
    assert hidden.count('"visible":"legendonly"') == 2 and "Click" not in shown


def test_a_saved_page_drops_the_rings_of_a_hidden_class():
    result = mlviz.run("classification?algo=knn")
    data, figure = result.context.data, result.stage().figures[0]
    wrong = (result.context.fit.predicted != data.y) & (data.y == 0)
    rings = trace(pages._without(figure, ["Class 1"]), "Wrong")
    assert sorted(rings["x"]) == pytest.approx(sorted(data.Z[wrong, 0]))


def test_noisy_descent_may_diverge_before_batch_descent_or_after_it():
    def least_rates(seed):
        rates = np.arange(0.3, 0.8, 0.01)
        lost = np.array([race(-2, -1, rate, 30, 10, seed)["diverged"] for rate in rates], bool)
        return rates[lost.argmax(axis=0)]

    (batch, _, after), (other, _, before) = least_rates(42), least_rates(2)
    assert after > batch and before < other


def test_the_perceptrons_rate_changes_only_the_pass_at_which_it_stops():
    def fitted(keys):
        return mlviz.run(f"classification?algo=perceptron&data=loans&{keys}").context.fit.model

    slow, fast = fitted("eta0=0.01"), fitted("eta0=1")
    assert slow.n_iter_ < fast.n_iter_
    assert fitted(f"max_iter={slow.n_iter_}").coef_ == pytest.approx(100 * slow.coef_)
