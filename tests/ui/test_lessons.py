from playwright.sync_api import expect

from benchmarks.harness import ROOT, serving, streamlit
from mlviz.lessons.files import course

LESSONS = list(course().lessons.values())


def take(student, lesson, look=lambda: None):
    """From the prediction to the challenge, by the controls alone."""
    page = student.page
    expect(page.locator(".stage .control")).to_have_count(0)
    look()
    page.locator(".choices button").nth(lesson.answer - 1).click()
    for step in (lesson.explore, lesson.challenge):
        expect(student.wait().page.locator(".verdict:not(.met)")).to_be_visible()
        assert 0 < page.locator(".stage .control").count() <= len(step.controls)
        for key, value in step.solution:
            student.set(key, value)
        expect(page.locator(".verdict.met")).to_be_visible()
        look()
        page.locator(".remarks .primary:visible").click()
    return student.wait()


def test_lessons_lead_one_to_the_next_and_are_ticked(visit):
    student = visit("lessons").sees("Can you predict pure noise?")
    student.page.get_by_text(LESSONS[10].title["en"]).click()
    for lesson in LESSONS[10:13]:
        take(student.wait().sees(lesson.title["en"]), lesson)
    student.page.get_by_text("All lessons").first.click()
    expect(student.page.locator(".state.done")).to_have_count(3)


def test_a_lesson_on_a_phone_in_chinese_keeps_its_place_through_a_reload(visit):
    student = visit("lessons?lesson=overfitting&lang=zh", width=360, is_mobile=True, has_touch=True)
    student.click("差不多").sees("你的预测：差不多")
    for part in (student.page.locator(".main .figures"), student.slider("max_depth")):
        expect(part).to_be_in_viewport(ratio=0.99)
    student.set("max_depth", "none").page.reload()
    student.sees("答案是：会变差").sees("过拟合（overfitting）").sees("84.7%")


def test_a_workbench_offers_its_lessons_and_a_lesson_its_workbench(visit):
    student = (
        visit("clustering?algo=dbscan").view("steps", "lessons").sees("Converged, so correct?")
    )
    student.page.locator(".lesson-links").get_by_text("Find an eps that works").click()
    student.wait().click("No").set("eps", "0.8").click("Open with every control", "link")
    assert {"data": "mixed_density", "eps": "0.8"}.items() <= student.sees("Reset").query.items()


def test_a_teachers_folder_adds_lessons_and_a_bad_file_is_named(visit, tmp_path):
    good = (ROOT / "tests/stored/lesson.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(good.replace("Is k", "<b>Is k</b>"), encoding="utf-8")
    (tmp_path / "broken.toml").write_text(good.replace("answer", "anser"), encoding="utf-8")
    with serving(streamlit(), environment={"MLVIZ_LESSONS": str(tmp_path)}) as server:
        student = visit("lessons", server.url).sees("broken.toml, key predict.answer")
        student.page.get_by_text("<b>Is k</b>").click()
        student.wait().sees("40 / 40").sees("<b>Is k</b>")


def test_a_shared_lesson_gives_away_no_prediction_and_earns_no_tick(visit):
    solved = "lessons?lesson=more-trees&guess=2&step=challenge&learning_rate=0.02"
    student = visit(solved + "&only=n_estimators").sees("Challenge met")
    expect(student.slider("learning_rate")).to_be_visible()
    link = student.click("Share").page.locator("textarea.link").input_value()
    assert link.endswith("lessons?lesson=more-trees&lang=en")
    student.click("Close").click("Lessons", "link").sees("Can you predict pure noise?")
    expect(student.page.locator(".state.done")).to_have_count(0)


def test_a_phone_has_a_way_back_to_the_list(visit):
    student = visit("lessons?lesson=overfitting&guess=1", width=360, is_mobile=True, has_touch=True)
    student.click("‹ All lessons", "link").sees("Can you predict pure noise?")
