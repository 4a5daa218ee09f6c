import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import mlviz
from benchmarks.harness import serving, streamlit
from tests.sampling import EVERYTHING
from tests.ui.test_stage import KNN, headline_of

QUESTION = "Which k is best? <b>为什么</b> & ![x](http://127.0.0.1:9/y)"


def scanned(student):
    code = student.page.get_by_alt_text("QR code of the link")
    expect(code).to_be_visible()
    assert code.bounding_box()["height"] > 600
    return zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text


def test_the_qr_code_holds_the_link_on_screen(visit):
    student = visit(KNN).press("n_neighbors").click("Share").sees("this computer only")
    whole = mlviz.run(f"{KNN}&n_neighbors=6").summary()["link"]
    assert scanned(student) == f"{student.url}{whole}&view=error_by_k&wide=false"


def test_a_drawing_is_shared_without_a_qr_code(visit):
    student = visit(KNN).click("Draw").click("Share").sees("too long for a QR code")
    expect(student.page.get_by_alt_text("QR code of the link")).to_be_hidden()
    assert "points=" in student.page.locator("textarea.link").input_value()


def test_an_exercise_asks_its_question_and_hides_what_it_should(visit):
    teacher = visit(f"{KNN}&noise=0.4").click("Share")
    teacher.page.get_by_text("Make it an exercise").click()
    teacher.sees("not exam security").page.get_by_label("Your question").fill(QUESTION)
    for label in ("Who counts most", "Minkowski power"):
        teacher.page.locator("dialog").get_by_label(label).uncheck()
    teacher.page.get_by_label("Hide the scores").check()
    link = scanned(teacher.wait())
    student = visit(link.removeprefix(teacher.url)).sees(QUESTION).press("n_neighbors", 2)
    expect(student.page.locator(".control:visible")).to_have_count(1)
    expect(student.page.locator(".switcher:visible, [data-view]")).to_have_count(0)
    scores = headline_of(f"{KNN}&noise=0.4&n_neighbors=7")
    assert student.headline == ["?", "?"] and scores[0] not in student.page.content()
    assert student.click("Reveal scores").sees(QUESTION).headline == scores
    assert student.click("Leave the exercise").page.locator(".control:visible").count() > 4
    assert (
        mlviz.run(link).summary()["metrics"] == mlviz.run(f"{KNN}&noise=0.4").summary()["metrics"]
    )


def test_an_exercise_on_the_compare_page_hides_its_scores(visit):
    student = visit("compare?show=clusterers&hide_scores=true&only=noise")
    expect(student.page.locator(".tile-link span").first).to_be_hidden()
    expect(student.page.locator(".control")).to_have_count(1)
    expect(student.click("Reveal scores").page.locator(".tile-link span").first).to_be_visible()


def test_the_embed_code_works_in_another_page(visit, tmp_path):
    teacher = visit(f"{KNN}&ask=Why").click("Share")
    teacher.page.get_by_text("Embed in a course page").click()
    code = teacher.page.locator("dialog details textarea[readonly]").input_value()
    (tmp_path / "course.html").write_text(f"<h1>Week 2</h1>{code}", encoding="utf-8")
    page = visit(None).page
    page.goto((tmp_path / "course.html").as_uri())
    inside = page.frame_locator("iframe")
    inside.locator("input[name=n_neighbors]").press("End")
    expect(inside.locator(".card .value")).to_have_text(headline_of(f"{KNN}&n_neighbors=210"))
    expect(inside.locator(".exercise p")).to_have_text("Why")
    expect(inside.get_by_role("link", name="Compare")).to_be_hidden()


def test_presenting_is_large_and_all_by_keyboard(visit):
    teacher = visit(KNN)
    keys, usual = teacher.page.keyboard, teacher.chart("data[1].line.width")
    teacher.page.get_by_role("button", name="Present").press("Enter")
    assert teacher.wait().chart("data[1].line.width") == 2 * usual
    expect(teacher.page.locator("[data-view=error_by_k] .chart")).to_be_in_viewport(ratio=0.99)
    for key in ("Down", "Down", "Right", "Down", "Right"):
        keys.press(f"Arrow{key}")
    chosen = {"algo": "knn", "n_neighbors": "6", "weights": "distance"}
    assert teacher.wait().query == {**chosen, "present": "true"}
    for key in ("Up", "Up", "Left"):
        keys.press(f"Arrow{key}")
    assert teacher.wait().query["algo"] == "svm"
    keys.press("Escape")
    assert "present" not in teacher.wait().query and teacher.chart("data[1].line.width") == usual


@pytest.mark.parametrize("meanwhile", [0, 4] if EVERYTHING else [4])
def test_settings_survive_the_loss_of_the_server(visit, meanwhile):
    with serving(streamlit()) as first:
        student = visit(KNN, first.url, width=360, is_mobile=True).press("n_neighbors", 2)
    student.page.wait_for_selector(
        "[data-test-connection-state]:not([data-test-connection-state=CONNECTED])", state="attached"
    )
    for _ in range(meanwhile):
        student.slider("n_neighbors").press("ArrowRight")
    with serving(streamlit(), port=first.port):
        student.page.wait_for_selector("[data-test-connection-state=CONNECTED]", state="attached")
        k = 7 + meanwhile
        expect(student.page.locator(".card .value")).to_have_text(
            headline_of(f"{KNN}&n_neighbors={k}"), timeout=8000
        )
        assert student.wait().press("n_neighbors", 20).query["n_neighbors"] == str(k + 20)
        assert student.headline == headline_of(f"{KNN}&n_neighbors={k + 20}")
        student.view("export", "code").sees(f"n_neighbors={k + 20}")


def test_an_exercise_hides_scores_on_the_figure_and_locks_its_handles(visit):
    for link, score in (("reduction?algo=pca", "73.0%"), ("foundations?algo=descent", "0.545")):
        assert score in visit(link).page.locator(".main .chart").inner_text()
        assert score not in visit(link + "&hide_scores=true").page.locator(".stage").inner_text()
    student = visit("foundations?algo=vectors&only=u1")
    student.drag(student.at(3, 1), student.at(2, -2)).page.mouse.click(*student.at(1, 3))
    student.page.wait_for_url("**u1=1*")
    assert student.query == {"algo": "vectors", "only": "u1", "u1": "1"}


def test_a_typed_question_outlasts_closing_share(visit):
    teacher = visit("classification").click("Share")
    teacher.page.get_by_text("Make it an exercise").click()
    teacher.page.locator("textarea.question").fill("Why the islands?")
    teacher.click("Close").press("gamma").click("Share")
    assert teacher.page.locator("textarea.question").input_value() == "Why the islands?"
    assert "ask=Why+the+islands" in teacher.page.locator("textarea.link").input_value()
