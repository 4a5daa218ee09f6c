"""The terms on screen add up to what the model really says."""

import pytest
from scipy.special import logit

import mlviz
from tests.discovery import ENGINES
from tests.reading import panel, trace
from tests.tasks.explaining import DATA, explained

CASES = [
    (page, algo, engine, data) for page, algo, engine in ENGINES for data in DATA.get(page, ())
]


def output(context, row, text):
    """The number that the total stands for: log-odds if the lines put it through a sigmoid."""
    model = context.fit.model
    if not context.data.classes:
        return model.predict(row)[0]
    if not context.fit.probabilities:
        return model.decision_function(row)[0]
    chances = model.predict_proba(row)[0]
    return logit(chances[1]) if "exp(" in text else chances.max()


@pytest.mark.parametrize(("page", "algo", "engine", "data"), CASES)
def test_an_explanation_ends_on_the_models_answer(page, algo, engine, data):
    for context, point, explanation in explained(page, algo, engine, data):
        if page == "clustering":
            label = context.fit.labels[point.row]
            name = f"Cluster {context.fit.number(label)}" if label >= 0 else "oise"
        elif context.data.classes:
            name = context.data.classes[context.fit.predicted[point.row]]
        else:
            name = context.name(context.data.target)
        assert name in explanation.lines[-1]


@pytest.mark.parametrize(
    ("page", "algo", "engine", "data"), [c for c in CASES if c[0] != "clustering"]
)
def test_a_table_with_a_total_adds_up_to_the_models_output(page, algo, engine, data):
    for context, point, explanation in explained(page, algo, engine, data):
        *_, last = rows = explanation.table.rows
        total, row, text = sum(explanation.terms), point.z[None], " ".join(explanation.lines)
        if last[0] != "Total":  # a product of probabilities, which ends on their shares
            assert last[1:] == [f"{p:.1%}" for p in context.fit.model.predict_proba(row)[0]]
            continue
        printed = [float(cells[-1].replace(",", "")) for cells in rows]
        assert printed == pytest.approx([*explanation.terms, total], rel=1e-3)
        if "exp(" in text and len(context.data.classes) > 2:
            assert f"exp({total:z.4g}) /" in text
            assert f"= {context.fit.model.predict_proba(row).max():.1%}" in text
        elif context.fit.probabilities or len(context.data.classes) <= 2:
            assert total == pytest.approx(output(context, row, text), rel=1e-4, abs=1e-5)


def test_a_click_means_that_place_or_the_row_under_it():
    link = "classification?algo=knn&n=40"
    assert panel(mlviz.run(link + "&at=3_-2"), "why").lines[0] == "At x1 = 3, x2 = -2."
    x, y = mlviz.run(link).context.data.X[6]
    assert panel(mlviz.run(f"{link}&at={x + 0.005}_{y}"), "why").lines[0].startswith("Row 7:")
    assert trace(mlviz.run(f"{link}&point=7").figure, "Chosen point").x[0] == x


def test_on_a_projection_a_click_picks_the_nearest_row():
    assert (
        panel(mlviz.run("classification?data=iris&features=all&at=9_9"), "why").lines[0][:4]
        == "Row "
    )
