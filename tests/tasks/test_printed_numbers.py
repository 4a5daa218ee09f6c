"""What is printed survives a hand calculation."""

import re
from math import prod

import numpy as np
import pytest
from scipy.stats import norm

import mlviz
from mlviz.studies import stability
from mlviz.studies.compare import leaderboard
from mlviz.text.words import Words
from mlviz.views.numbers import read_back, significant
from tests.discovery import ENGINES
from tests.files import run
from tests.reading import panel

NOISE = re.compile(r"\de-(0[89]|[12]\d)|-0(\.0*)?(?![.\d])")


def printed(result, *views):
    panels = [result.stage(), *(panel(result, name) for name in views)]
    cells = [str(cell) for p in panels if p.table for row in p.table.rows for cell in row]
    lines = [text for p in panels for text in (p.caption, *p.lines)]
    return " ".join([*cells, *lines, *(f"{c.value} {c.note}" for c in result.cards())])


@pytest.mark.parametrize(
    ("link", "zeros"),
    [
        ("vectors&v1=-0.6&v2=1.8", ["dot_product", "cosine"]),
        ("vectors&u1=0.3&u2=0.1&v1=2.1&v2=0.7", ["angle"]),
        ("matrix&a11=0.3&a12=0.9&a21=0.1&a22=0.3", ["determinant", "eigenvalue_2"]),
        ("matrix&a11=0.15&a12=0.45&a21=0.35&a22=1.05&apply=then_turn&turn=35", ["determinant"]),
        ("matrix&a11=0.3&a12=0.9&a21=-0.1&a22=-0.3", ["eigenvalue_1", "eigenvalue_2"]),
        ("bayes_theorem&prevalence=0.07&sensitivity=1", ["ill_if_negative"]),
    ],
)
def test_zero_is_zero_on_the_foundations_page(link, zeros):
    result = mlviz.run("foundations?algo=" + link)
    assert [result.summary()["metrics"][name] for name in zeros] == [0] * len(zeros)
    assert not NOISE.search(printed(result))


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_an_exact_fit_has_no_error_and_no_spare_coefficients(scale, tmp_path):
    text = "x,y\n" + "".join(f"{x / 10},{3 * x / 10:.1f}\n" for x in range(1, 31))
    result = run(tmp_path, text, f"regression?degree=3&scale={scale}&point=4")
    found = result.summary()["metrics"]
    assert (found["validation_rmse"], found["intercept"], found["coefficients"][1:]) == (
        0,
        0,
        [0, 0],
    )
    assert not NOISE.search(printed(result, "coefficients", "errors", "why"))


def test_a_scaled_zero_comes_back_as_zero():
    assert not NOISE.search(mlviz.run("clustering?data=digits&n_init=1&point=5").stage().caption)


def test_rounding_up_does_not_bring_an_exponent():
    assert [significant(x) for x in (9999.7, -0.0, 123456.7)] == ["10,000", "0", "123,457"]


def test_a_diverging_race_runs_every_step_and_says_so():
    result = mlviz.run("foundations?algo=descent&rate=1&steps=30")
    (A, y), w = result.context.fit["data"], np.array([-2.0, -1])
    for _ in range(30):
        w = w - 2 * A.T @ (A @ w - y) / 100
    assert result.summary()["metrics"]["batch_loss"] == pytest.approx(np.mean((A @ w - y) ** 2))
    assert result.cards()[0].note == "diverged at step 3"
    runs = (mlviz.run(f"foundations?algo=descent&rate={r / 20}") for r in range(11, 21))
    assert (np.diff([each.summary()["metrics"]["batch_loss"] for each in runs]) > 0).all()
    assert not mlviz.run("foundations?algo=descent").cards()[0].note


HARD = [
    "regression?degree=15&at=0.95_0",
    "regression?data=penguins&degree=14&point=9",
    "classification?algo=logistic&degree=8&C=10000&at=2_1",
    "classification?algo=svm&C=10000&point=12",
    "classification?algo=knn&n_neighbors=3&point=16",
]
SUMS = [
    f"{page}?algo={algo}&engine={engine}&n=60&n_estimators=12&point={point}"
    for page, algo, engine in ENGINES
    if page in ("classification", "regression")
    for point in (3, 31)
]


@pytest.mark.parametrize("link", HARD + SUMS)
def test_printed_terms_add_up_to_the_printed_total(link):
    rows = panel(mlviz.run(link), "why").table.rows
    if rows[-1][0] == "Total":
        *terms, total = (row[-1] for row in rows)
        assert significant(sum(map(read_back, terms))) == total
    else:  # a product of probabilities, which ends on their shares
        assert sum(float(cell.rstrip("%")) for cell in rows[-1][1:]) == pytest.approx(100, abs=0.1)


@pytest.mark.parametrize("link", HARD[:2])
def test_the_total_of_a_high_degree_is_the_prediction(link):
    result = mlviz.run(link)
    context, rows = result.context, panel(result, "why").table.rows
    z = context.data.transform([[0.95]]) if "at=" in link else context.data.Z[[7]]
    assert rows[-1][-1] == significant(context.fit.model.predict(z)[0])


def numbers_in(text):
    return [float(n) for n in re.findall(r"-?\d[\d.]*(?:e-?\d+)?", text.replace("²", ""))]


def test_a_neighbours_distance_follows_from_the_printed_coordinates():
    why = panel(mlviz.run("classification?algo=knn&data=iris&point=71"), "why")
    here = numbers_in(why.lines[1])[:2]
    for _, place, distance, *_ in why.table.rows[:-1]:
        assert np.hypot(*np.subtract(numbers_in(place), here)) == pytest.approx(
            float(distance), abs=2e-3
        )


def test_a_likelihood_follows_from_the_printed_mean_and_variance():
    prior, *factors, product, _ = panel(
        mlviz.run("classification?algo=bayes&data=iris&point=71"), "why"
    ).table.rows
    for label, *cells in factors:
        for density, mean, variance in map(numbers_in, cells[1:]):
            assert norm.pdf(numbers_in(label)[-1], mean, variance**0.5) == pytest.approx(
                density, rel=2e-3
            )
    assert significant(prod(numbers_in(row[2])[0] for row in (prior, *factors))) == product[2]


def test_the_parts_of_the_variance_add_up():
    card = mlviz.run("reduction?data=iris").cards()[0]
    assert (card.value, card.note) == ("95.8%", "72.96% + 22.85%")


@pytest.mark.parametrize(
    "link",
    [
        "regression?data=penguins&degree=4&penalty=lasso&alpha=50",
        "classification?algo=logistic&data=breast_cancer&degree=3&l1_ratio=1&C=0.05",
    ],
)
def test_the_card_counts_the_weights_that_the_table_shows(link):
    result = mlviz.run(link)
    weights = [row[1] for row in panel(result, "coefficients").table.rows[1:]]
    assert "0" in weights and int(result.cards()[-1].value) == len(weights) - weights.count("0")


def test_luck_scores_no_run_on_its_own_rows():
    line = stability.stability(mlviz.run("trees?data=tennis")).lines[0]
    _, mean, spread, *_ = numbers_in(line)
    assert mean < 90 and spread > 5


@pytest.mark.parametrize(
    "settings",
    [
        "knn&n_neighbors=4",
        "tree&max_depth=1&min_samples_leaf=9",
        "logistic",
        "svm",
        "bayes",
        "xgboost",
    ],
)
def test_a_tie_is_called_a_tie(settings):
    link = f"classification?data=drawn&points=-1_0_0_-2_1_0_1_0_1_2_1_1&at=0_0.5&algo={settings}"
    said = mlviz.run(link + "&min_child_weight=5").stage().caption
    assert "It is a tie between Class 0, Class 1" in said and "the most" not in said


def test_a_tie_in_the_duels_and_among_neighbours_is_explained():
    lines = panel(mlviz.run("classification?algo=svm&data=digits&point=200"), "why").lines
    assert lines[-2].startswith("Duels won") and "It is a tie between Class 3" in lines[-1]
    link = "classification?algo=knn&n_neighbors=1&data=drawn&points=-1_0_0_1_0_1&at=0_1"
    assert "1 more row is just as far" in " ".join(panel(mlviz.run(link), "why").lines)


def test_tied_splits_and_rules_say_so():
    assert "ties with" in panel(mlviz.run("trees?algo=cart&data=iris"), "candidates").caption
    assert "ties with" not in panel(mlviz.run("trees?algo=id3"), "candidates").caption
    assert "tied with" in mlviz.run("rules?data=five_baskets").cards()[-1].note


def test_the_leaderboard_names_a_tie_and_opens_each_model():
    resolved = mlviz.run("classification?data=blobs&n=60&seed=3&spread=0.5&scale=minmax").resolved
    board = leaderboard.leaderboard(resolved)
    assert "tie for first place" in board.lines[0] and "leads" not in " ".join(board.lines)
    for (name, *_), link in zip(board.table.rows, board.table.links, strict=False):
        opened = mlviz.run(link).resolved
        assert Words()(f"classification.{opened.algorithm.name}.name") == name
        assert opened.settings("data") == resolved.settings("data")
    assert len(board.table.links) == 13


MIDPOINT = "points=0.1_0.1_0_0.1_0.3_0_0.2_0.2_0_0.5_0.1_1_0.5_0.3_1_0.4_0.2_1&at=0.3_0.2"
EVENLY = "points=0.1_0_0_0.2_0_0_0.3_0_0_0.4_0_0_0.7_0_0_0.8_0_0&point=3"
BETWEEN = "0_0_0_-1_0_0_-1_0.5_0_-1_-0.5_0_-1.5_0_0_1_0_0_1_0.5_0_1_-0.5_0_1.5_0_0&point=1"


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (f"classification?algo=svm&kernel=linear&{MIDPOINT}", "It is a tie"),
        (f"classification?algo=tree&{MIDPOINT}", "digits beyond decide"),
        (f"clustering?algo=dbscan&eps=0.1&min_samples=3&{EVENLY}", "1 more lies at eps itself"),
        (f"clustering?algo=dbscan&eps=1&min_samples=4&points={BETWEEN}", "Cluster 1, Cluster 2"),
        ("clustering?algo=hierarchical&linkage=single&points=0_0_0_1_0_0_2_0_0_3_0_0", "a tie"),
    ],
)
def test_a_close_call_in_a_drawing_is_named(link, said):
    assert said in printed(mlviz.run(f"{link}&data=drawn"), "why")


def test_overshooting_is_told_from_standing_still():
    flat = mlviz.run("regression?algo=boosting&learning_rate=2")
    assert "overshoots by as much" in panel(flat, "loss_by_round").caption
    slow = "regression?algo=linear&data=line&engine=textbook&solver=descent&learning_rate=0.995"
    assert "diverged" in mlviz.run(slow).notices()[0]


def test_charts_show_no_rounding_noise_and_no_impossible_axes():
    exact = mlviz.run("regression?data=drawn&points=0.1_0.3_0_0.2_0.6_0_0.3_0.9_0_0.4_1.2_0")
    assert not panel(exact, "residuals").figures[0]["data"][0]["y"].any()
    bare = mlviz.run("classification?algo=forest&bootstrap=false&holdout=0")
    assert not panel(bare, "out_of_bag").figures
    easy = mlviz.run("classification?algo=knn&data=blobs&spread=0.5")
    assert stability.stability(easy).figures[-1]["layout"]["xaxis"]["range"] == [
        -0.05,
        1.05,
    ]


@pytest.mark.parametrize(("algo", "said"), [("knn", True), ("bayes", False), ("forest", False)])
def test_scaling_is_mentioned_only_beside_scaled_numbers(algo, said):
    caption = panel(mlviz.run(f"classification?algo={algo}&data=wine"), "why").caption
    assert ("scaled features" in caption) == said
