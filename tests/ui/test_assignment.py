"""A whole assignment, in the browser alone."""

import re
from pathlib import Path

import pandas as pd

import mlviz
from tests.projects import COLUMNS, customers
from tests.ui.layout import layout_faults


def upload(student, df):
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": df.to_csv(index=False).encode()}
    student.page.locator("input[type=file]").first.set_input_files(file)
    student.page.wait_for_selector(".js-plotly-plot :is(.cloud, .point) path")
    return student.wait()


def saved(student, act):
    with student.page.expect_download() as download:
        act()
    return Path(download.value.path())


def test_from_a_first_look_to_a_revealed_score_and_a_report(visit, browser, tmp_path):
    df = customers()
    student = upload(visit("data?data=file"), df).sees("What do you want to predict?")
    student.set("test", "0.2").click("calls").view("data", "prepare").choose("column", "spend")
    student.click("Take its log").click("Apply")
    student.page.locator(".header").get_by_role("link", name="Classify").click()
    student.wait().choose("algo", "logistic").choose("metric", "recall")
    query = {"target": "left", "features": COLUMNS[:3], "test": "0.2", "log": "spend"}
    assert query.items() <= student.query.items()
    assert not student.page.locator(".question").is_visible()

    student.view("scores", "threshold")
    knob = student.page.locator(".view .handles span").bounding_box()
    start = knob["x"] + knob["width"] / 2, knob["y"] + knob["height"] / 2
    student.drag(start, (start[0] - 100, start[1]))
    assert 0.15 < float(student.query["threshold"]) < 0.35

    student.view("export", "runs").click("Keep this run").click("Reveal").sees("times revealed: 1")
    expected = mlviz.run(student.page.url, df).summary()["metrics"]["test_recall"]
    assert student.headline[2] == f"{expected:.1%}"
    student.press("C")
    assert student.headline[2] == "Reveal"
    student.click("Reveal").sees("times revealed: 2").click("Keep this run")
    student.page.get_by_label("Your notes").fill("<script>alert(1)</script> 结论")

    report = saved(student, lambda: student.click("Save the report"))
    with browser.new_context(offline=True) as offline:
        page = offline.new_page()
        page.goto(report.rename(tmp_path / "report.html").as_uri())
        page.wait_for_selector(".js-plotly-plot :is(.cloud, .point) path")
        text = page.inner_text("body")
    for part in (
        "<script>alert(1)</script> 结论",
        f"Test recall {student.headline[2]}",
        "pd.read_csv",
    ):
        assert part in text
    assert "revealed for 2 runs" in text and len(re.findall("threshold=0.[123]", text)) >= 3

    new = customers(30, seed=5)[COLUMNS]
    student.view("export", "predict")
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": new.to_csv(index=False).encode()}
    found = saved(
        student, lambda: student.page.locator(".view input[type=file]").set_input_files(file)
    )
    wanted = mlviz.run(student.page.url, df).predict(new)["Predicted"]
    assert pd.read_csv(found)["Predicted"].tolist() == wanted.tolist()
    student.sees("30 rows predicted").view("export", "runs")
    student.click("Enter them in the leaderboard", "link").sees("Run 2 · Logistic regression")
    assert student.query["target"] == "left" and student.query["metric"] == "recall"


def test_a_file_with_no_target_starts_with_the_question_and_the_answer_follows_it(visit):
    student = upload(visit("classification?data=file"), customers())
    question = student.page.locator(".question select")
    assert question.input_value() == "left"
    question.select_option("plan")
    student.click("Predict this")
    assert not question.is_visible()
    for page in ("Compare", "Trees", "Data", "Cluster"):
        student.page.locator(".header").get_by_role("link", name=page).click()
        assert student.wait().query["target"] == "plan", page
    student.page.locator(".header").get_by_role("link", name="Regress").click()
    assert "target" not in student.wait().query and question.is_visible()


def test_named_clusters_reach_the_legend_the_link_and_the_download(visit):
    student = visit("clustering?view=profile")
    for number, name in ((1, "Savers"), (3, "=Spenders")):
        student.page.get_by_label(f"Name cluster {number}").fill(name)
        student.page.keyboard.press("Enter")
        student.wait()
    assert layout_faults(student.page) == []
    assert {"Savers", "=Spenders"} <= set(student.chart("data.map((trace) => trace.name)"))
    student.open(student.page.url.removeprefix(student.url)).view("export", "rows")
    rows = pd.read_csv(saved(student, student.page.locator(".downloads button").click))
    assert set(rows["Cluster name"].dropna()) == {"Savers", "'=Spenders"}


def test_no_detour_unlocks_the_test_rows_or_loses_the_columns(visit):
    student = upload(visit("data?data=file"), customers()).set("test", "0.2")
    for page in ("Regress", "Foundations", "Classify", "Rules", "Trees"):
        student.page.locator(".header").get_by_role("link", name=page).click()
        assert student.wait().query["test"] == "0.2", page
        if page in ("Classify", "Trees"):
            assert (student.query["target"], student.query["features"]) == ("left", "all")
