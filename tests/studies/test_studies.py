from dataclasses import replace
from urllib.parse import quote

import numpy as np
import pytest
from sklearn.model_selection import KFold, StratifiedKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

import mlviz
from mlviz.base.cache import Compartment
from mlviz.figures.palette import BLUE, ORANGE
from mlviz.server.runner import VisitorRunner
from mlviz.studies import gradual, pin, stability, sweep
from mlviz.studies.compare import comparison_grid, leaderboard, traits
from mlviz.tasks.registry import algorithms_of
from mlviz.text.words import Words
from tests.discovery import ALGORITHMS, resolve
from tests.reading import trace, view_frame

WINE = "classification?algo=svm&data=wine&features=all"


@pytest.mark.parametrize(
    ("link", "model", "splitter"),
    [(WINE, SVC, StratifiedKFold), ("regression?algo=svm&scale=standard", SVR, KFold)],
)
def test_cross_validated_numbers_are_scikit_learns(link, model, splitter):
    resolved = mlviz.run(link).resolved
    data, (scores, left) = (
        resolved.data,
        sweep.cross_validated(mlviz.Result(resolved), [{"C": 0.05}, {"C": 3}]),
    )
    for C, ours in zip((0.05, 3), scores, strict=True):
        parts, pipeline = (
            splitter(5, shuffle=True, random_state=42),
            make_pipeline(StandardScaler(), model(C=C)),
        )
        theirs = cross_validate(
            pipeline, data.X[data.train], data.y_train, cv=parts, return_train_score=True
        )
        np.testing.assert_allclose(ours.T, [theirs["train_score"], theirs["test_score"]])
    assert left == 0


def test_no_held_out_row_reaches_tuning():
    resolved = mlviz.run(WINE).resolved
    data, cells = resolved.data, [{"gamma": 0.01}, {"gamma": 1.0}]
    X, Z, y = data.X.copy(), data.Z.copy(), data.y.copy()
    X[data.validation] = Z[data.validation] = np.nan  # an SVM refuses NaN
    y[data.validation] = 0
    clean, _ = sweep.cross_validated(mlviz.Result(resolved), cells)
    result = mlviz.Result(resolved)
    result.resolved = replace(resolved, data=replace(data, X=X, Z=Z, y=y), cache=Compartment())
    np.testing.assert_array_equal(sweep.cross_validated(result, cells)[0], clean)
    assert np.isfinite(clean).all()


@pytest.mark.parametrize(
    ("page", "algo"), [case for case in ALGORITHMS if case[0] not in ("reduction", "foundations")]
)
@pytest.mark.slow
def test_every_algorithm_can_be_swept_and_rerun(page, algo):
    keys = sweep.sweepable(resolve(page, {"algo": algo}))
    # A sweep of an ensemble's size, which comes first, would take long.
    slow = f"&sweep={list(keys)[1]}" if "n_estimators" in keys else ""
    resolved = mlviz.run(
        f"{page}?algo={algo}&n=50&n_estimators=2&max_iter=4&n_init=1{slow}"
    ).resolved
    chart = view_frame(resolved, "sweep").decoded()["figures"][0]
    assert len(chart["data"][-1]["customdata"]) > 4
    if stability.applies(resolved):
        assert "over 20 runs" in view_frame(resolved, "stability").decoded()["lines"][0]


def test_a_heatmap_cell_holds_the_settings_behind_its_score():
    resolved = mlviz.run(WINE + "&sweep=gamma&sweep_also=C").resolved
    heatmap = sweep.sweep(mlviz.Result(resolved)).figures[0]["data"][0]
    chosen = mlviz.run(f"{WINE}&{heatmap['customdata'][2][3]}").resolved
    scores, _ = sweep.cross_validated(mlviz.Result(chosen), [chosen.experiment.settings.pick("C")])
    assert heatmap["z"][2, 3] == scores[0, :, 1].mean()


def test_a_learning_curve_rises():
    curve = trace(sweep.sweep(mlviz.run(WINE + "&sweep=rows")).figures[0], "Cross-validated")
    assert curve["x"][-1] == 99 and curve["y"][-1] > np.nanmin(curve["y"]) + 0.1


def test_a_fresh_sample_comes_from_the_same_places_and_exposes_memorising():
    assert sweep.fresh_score(mlviz.run("classification?data=blobs&algo=knn")) > 0.99
    noise = mlviz.run("classification?data=uniform&algo=knn&n_neighbors=1&holdout=0")
    assert sweep.fresh_score(noise) == pytest.approx(0.5, abs=0.04)


def test_work_goes_on_only_while_it_is_asked_for(monkeypatch):
    ticks, cache, ran = iter(range(100)), Compartment(), []
    monkeypatch.setattr(gradual, "time", type("Clock", (), {"monotonic": lambda: next(ticks) / 4}))
    pieces = {i: lambda i=i: ran.append(i) or i for i in range(3)}
    counts = [
        len(gradual.gradually(cache, "study", pieces, VisitorRunner("student"))) for _ in range(3)
    ]
    assert (counts, ran) == ([1, 2, 3], [0, 1, 2])


def pinned(link, other):
    result = mlviz.run(f"{link}&pin={quote(other.partition('?')[2])}")
    return result, pin.stage(result)


@pytest.mark.parametrize(
    ("link", "nothing"),
    [
        ("classification?algo=forest&n_estimators=5", "on 0.0% of"),
        ("classification?data=iris&features=all", "0 of 150"),
        ("regression?degree=4", "are 0 apart"),
        ("clustering?algo=dbscan&eps=0.8", "0 of 300"),
    ],
)
def test_identical_pinned_runs_show_no_difference(link, nothing):
    result, panel = pinned(link, link)
    assert "nothing has changed" in panel.lines[0] and nothing in panel.lines[1]
    assert mlviz.run(result.summary()["link"]).context.view["pin"] == result.context.view["pin"]


def test_a_pin_lists_changes_and_measures_the_disagreement():
    old, new = "classification?algo=knn&n_neighbors=1", "classification?algo=knn&n_neighbors=60"
    result, panel = pinned(new, old)
    assert panel.lines[0].endswith("n_neighbors 1 → 60")
    x, y = (np.linspace(*result.figure.layout[name].range, 150) for name in ("xaxis", "yaxis"))
    places = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    share = np.mean(
        np.not_equal(*(mlviz.run(link).context.fit.model.predict(places) for link in (old, new)))
    )
    assert float(panel.lines[1].split("on ")[-1].split("%")[0]) == pytest.approx(
        100 * share, abs=0.5
    )
    other = pinned("classification?algo=svm", "classification?algo=tree")[1].lines[0]
    assert "→" in other and "Threshold" not in other
    assert "cannot be shown" in pinned(new, "x?algo=nope")[1].lines[0]


def test_renumbered_clusters_are_the_same_clusters():
    same = stability.same_cluster(np.array([0, 0, 1, 1, 1, -1]), np.array([1, 1, 0, 0, 1, -1]))
    assert same.tolist() == [True] * 4 + [False, True]


def test_the_leaderboard_says_when_it_cannot_tell():
    assert not leaderboard.told_apart(
        np.array([0.9, 0.8, 0.9, 0.85, 0.9]), np.array([0.85, 0.85, 0.8, 0.85, 0.9])
    )
    assert leaderboard.told_apart(
        np.array([0.9, 0.91, 0.9, 0.92, 0.9]), np.array([0.5, 0.52, 0.5, 0.49, 0.5])
    )
    panel = leaderboard.leaderboard(mlviz.run("classification?data=circles&n=100").resolved)
    names = [row[0] for row in panel.table.rows]
    assert len(names) == len(algorithms_of("classification")) + 1
    assert 9 <= names.index("Logistic regression") < names.index("Baseline")
    assert "tie for first place" in panel.lines[0] and "apart" in panel.lines[1]
    assert "Logistic" not in " ".join(panel.lines)


@pytest.mark.parametrize("name", comparison_grid.WALLS)
def test_a_wall_cell_opens_the_run_that_it_shows(name):
    panel = comparison_grid.wall(name, {"n": "60", "data": "s_curve"}, Words())
    columns, rows, cells = vars(panel.wall).values()
    assert len(panel.figures) == len(cells) == len(rows) * len(columns) >= 4
    for score, link in (cell for cell in cells if cell[0]):
        assert score in [card.value for card in mlviz.run(link + "&show_labels=true").cards()]


def test_the_clustering_wall_is_judged_by_the_true_groups():
    panel = comparison_grid.wall(
        "clusterers", {"noise": "0.04"}, Words(), chosen=["dbscan", "kmeans"]
    )
    assert panel.wall.columns == ["Raw data", "K-means", "DBSCAN"]
    raw, kmeans, dbscan = (score for score, _ in panel.wall.cells[3:6])
    assert (panel.wall.rows[1], raw, dbscan) == ("Circles", "", "1.000") and float(kmeans) < 0.05
    clusters = [t for t in panel.figures[5]["data"] if t.get("legendgroup") and t["showlegend"]]
    assert [t["marker"]["color"] for t in clusters] == [BLUE, ORANGE]


def test_the_traits_tell_tsne_from_umap():
    tsne, umap = (row[2:-1] for row in traits.traits("reduction", Words()).table.rows[2:])
    assert sum(a != b for a, b in zip(tsne, umap, strict=True)) >= 3


@pytest.mark.parametrize("page", ["classification", "regression", "clustering", "reduction"])
def test_every_method_has_its_traits(page):
    table = traits.traits(page, Words("zh")).table
    assert "实测" in table.columns[1] and float(table.rows[0][1]) >= 0
    assert all(len(row) == len(table.columns) and "–" not in row[2:] for row in table.rows)
