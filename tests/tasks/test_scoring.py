"""Metrics, weights and the threshold, against scikit-learn and against each other."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import mlviz
from mlviz.studies import folds
from mlviz.studies.compare import leaderboard
from mlviz.tasks.registry import algorithms_of
from tests.engine.test_script import assert_reproduces
from tests.reading import panel, trace

CANCER = (
    "classification?algo=logistic&data=breast_cancer&features=mean radius&features=mean texture"
)
LOANS = "classification?data=loans&n=200"


def cancer():
    X, y = load_breast_cancer(return_X_y=True)
    return train_test_split(X[:, :2], y == 0, test_size=0.3, stratify=y, random_state=42)


def logistic(**options):
    return make_pipeline(StandardScaler(), LogisticRegression(**options))


@pytest.mark.parametrize("weights", [None, "balanced"])
def test_malignant_is_positive_and_the_threshold_decides_every_metric(weights):
    X, X_valid, y, truth = cancer()
    chances = logistic(class_weight=weights).fit(X, y).predict_proba(X_valid)[:, 1]
    called = chances > 0.2
    link = f"{CANCER}&threshold=0.2&cost_fn=7&cost_fp=2&class_weight={str(weights).lower()}"
    found = mlviz.run(link).summary()["metrics"]
    expected = {
        "accuracy": metrics.accuracy_score(truth, called),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, called),
        "precision": metrics.precision_score(truth, called),
        "recall": metrics.recall_score(truth, called),
        "f1": metrics.f1_score(truth, called),
        "roc_auc": metrics.roc_auc_score(truth, chances),
        "log_loss": metrics.log_loss(truth, chances),
        "cost": np.mean(7 * (truth & ~called) + 2 * (called & ~truth)),
    }
    assert {name: found[f"validation_{name}"] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("algo", algorithms_of("classification"))
@pytest.mark.parametrize("positive", ["defaulted", "repaid"])
def test_one_threshold_moves_everything_together(algo, positive):
    link = f"{LOANS}&algo={algo}&n_estimators=10&max_depth=3&max_iter=30&positive={positive}"
    level = 0.2 if positive == "defaulted" else 0.9
    result = mlviz.run(f"{link}&metric=recall&threshold={level - 0.8 * (algo == 'svm'):g}&point=3")
    rows = result.rows()
    held_out = rows[rows["Used for"] == "Validation"]
    actual, called = (held_out[name] == positive for name in ("outcome", "Predicted"))
    hits, k = int((actual & called).sum()), ["repaid", "defaulted"].index(positive)
    assert result.cards()[0].note.startswith(f"{hits} of {actual.sum()} caught")
    assert panel(result, "confusion").facts["counts"][k][k] == hits
    assert panel(result, "curves").lines[0].startswith(f"Finds {hits} of {actual.sum()}")
    assert f"× 1 + {actual.sum() - hits} missed" in panel(result, "threshold").lines[0]
    assert panel(result, "why").lines[-1].endswith(f"the answer is {rows['Predicted'][2]}.")
    assert result.predict(rows[["debt", "income"]])["Predicted"].equals(rows["Predicted"])
    assert_reproduces(result)


def test_the_solid_line_is_the_threshold_and_the_dotted_one_a_half():
    result = mlviz.run(f"{LOANS}&algo=logistic&threshold=0.2")
    _, solid, dotted, *_ = result.stage().figures[0]["data"]
    for line, level in ((solid, 0.2), (dotted, 0.5)):
        places = np.column_stack([line["x"], line["y"]])[:-1]
        assert result.model.predict_proba(places)[:, 1] == pytest.approx(level, abs=0.003)


def test_at_the_usual_threshold_the_library_breaks_ties():
    link = f"{LOANS}&algo=knn&n_neighbors=2"
    usual, other = (mlviz.run(f"{link}&{keys}") for keys in ("", "threshold=0.5&positive=repaid"))
    assert usual.rows().equals(other.rows())


def test_what_is_not_defined_is_null():
    found = mlviz.run(f"{LOANS}&algo=svm&threshold=50").summary()["metrics"]
    assert (found["validation_precision"], found["validation_log_loss"]) == (None, None)
    assert found["validation_recall"] == 0


@pytest.mark.parametrize(
    ("metric", "scoring"), [("recall", "recall"), ("log_loss", "neg_log_loss")]
)
def test_the_metric_drives_folds_and_the_leaderboard(metric, scoring):
    X, _, y, _ = cancer()
    parts = StratifiedKFold(5, shuffle=True, random_state=42)
    expected = abs(cross_val_score(logistic(), X, y, cv=parts, scoring=scoring).mean())
    resolved = mlviz.run(f"{CANCER}&metric={metric}").resolved
    assert np.mean(folds.scores(resolved)) == pytest.approx(expected)


@pytest.mark.slow
def test_the_leaderboard_puts_the_least_loss_first_and_takes_kept_runs():
    resolved = mlviz.run(f"{LOANS}&features=all&metric=log_loss").resolved
    kept = ["", "algo=logistic&features=years", "algo=logistic&features=all"]
    board = leaderboard.leaderboard(resolved, kept=kept)
    losses = {row[0]: float(row[1].split()[0]) for row in board.table.rows[:-1]}
    assert list(losses.values()) == sorted(losses.values())
    assert (
        losses["Run 3 · Logistic regression · 5 columns · n=200"] == losses["Logistic regression"]
    )
    assert (
        losses["Run 2 · Logistic regression · years in the job · n=200"]
        > losses["Logistic regression"]
    )
    assert "Support vector machine" in board.lines[-1]


def test_a_sweep_of_an_error_names_the_least():
    sweep = mlviz.run("regression?algo=tree&metric=mae&sweep=max_depth").view("sweep")
    curve = next(each for each in sweep.figure.data if each.name == "Cross-validated")
    assert f"max_depth = {curve.x[np.argmin(curve.y)]}:" in sweep.text


def test_a_weighted_tree_still_counts_rows():
    result = mlviz.run(f"{LOANS}&algo=tree&class_weight=balanced&max_depth=1")
    tree = panel(result, "tree")
    assert "119 + 21" in str(tree.figures[0]["layout"]["annotations"])
    assert "1 − (70/140)² − (70/140)² = 0.5000" in tree.lines[0]


def test_the_worst_mistakes_are_the_surest_wrong_answers():
    result = mlviz.run(f"{LOANS}&algo=logistic")
    rows = result.rows()
    rows["sure"] = result.model.predict_proba(rows).max(axis=1)
    wrong = rows[(rows["Used for"] == "Validation") & (rows["outcome"] != rows["Predicted"])]
    listed = result.view("mistakes").table["Row"].astype(int).tolist()
    assert listed == wrong.sort_values("sure", ascending=False)["Row"].tolist()


def test_partial_dependence_and_importance_are_those_of_the_pipeline():
    from sklearn.inspection import permutation_importance

    result = mlviz.run(f"{LOANS}&algo=logistic&features=all&metric=roc_auc&column=home")
    data, model = result.context.data, result.model
    train, held_out = (data.table.df.iloc[rows] for rows in (data.train, data.validation))
    homes = ("mortgage", "owns", "rents")
    expected = [model.predict_proba(train.assign(home=home))[:, 1].mean() for home in homes]
    mean = trace(panel(result, "dependence").figures[0], "Mean over rows")
    assert mean["y"] == pytest.approx(expected)

    def area(model, X, y):
        return metrics.roc_auc_score(y, model.predict_proba(X)[:, 1])

    X, y = held_out[list(data.columns)], held_out["outcome"]
    lost = permutation_importance(model, X, y, scoring=area, n_repeats=10, random_state=0)
    found = panel(result, "permutation").facts["lost"]
    assert list(found.values()) == pytest.approx(lost.importances_mean)


def test_messages_and_digits_are_shown_as_themselves():
    from tests.reading import view_frame

    typed = "typed=message=FREE money, free!"
    result = mlviz.run(
        f"classification?algo=bayes&variant=multinomial&data=messages&point=1&{typed}"
    )
    assert "“win a free prize now”" in panel(result, "why").lines[0]
    verdict, seen = view_frame(result.resolved, "new_row").decoded()["lines"]
    assert "spam" in verdict and seen == "The model sees: free × 2, money × 1."
    digits = mlviz.run("classification?algo=knn&data=digits&features=all&point=6")
    picture = panel(digits, "why").figures[0]["data"][0]["z"]
    assert np.array_equal(picture[4:, 1:9].ravel(), digits.context.data.X[5])
