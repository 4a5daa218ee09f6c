import csv
import io
import json
from pathlib import Path

from playwright.sync_api import expect

from tests.ui.visitor import Visitor

PHONE = {"width": 360, "is_mobile": True, "has_touch": True}


def saved(page, act):
    with page.expect_download(timeout=60_000) as download:
        act()
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def sit(student, name, depth, off):
    page = student.page
    page.get_by_label("Your ID:").fill(name)
    student.click("Begin").page.get_by_text("Is 100% on training good?").click()
    student.wait().click("It does worse").click("3 Challenge").set("max_depth", depth)
    held_out, trained = (float(text[:-1]) for text in student.headline[:2])
    page.locator("[name=answer]").fill(typed := f"{round(trained - held_out + off, 1):g}")
    page.locator("[name=explanation]").fill("=1+1, 小树")
    page.reload()
    expect(student.wait().page.locator("[name=answer]")).to_have_value(typed)
    page.go_back()  # to the unmet challenge, which must not replace the met one
    student.wait().sees("Not yet").click("‹ Your homework", "link")
    student.click("Download my hand-in file").sees("not finished").sees("Challenge not met yet")
    return saved(page, lambda: student.click("Download it as it is"))


def test_homework_is_set_done_and_marked(visit):
    teacher = visit("lessons").click("For teachers: homework", "link")
    teacher.page.locator("[name=homework]").fill("<b>Week 3 & 4</b>")
    for name in ("overfitting", "lift"):
        teacher.page.locator(f"[value={name}]").check()
    link = teacher.page.locator("textarea.link").input_value().removeprefix(teacher.url)

    right = sit(visit(link, **PHONE).sees("<b>Week 3 & 4</b>"), "007", "3", 0)
    wrong = sit(visit(link), "008", "1", 5)
    copied = json.dumps({**json.loads(right), "student": "009"})
    texts = {"a": right, "b": wrong, "c": copied, "d": right[:50]}
    files = [
        {"name": name, "mimeType": "application/json", "buffer": text.encode()}
        for name, text in texts.items()
    ]
    chooser = teacher.page.locator("input[type=file]")
    rows = list(
        csv.DictReader(io.StringIO(saved(teacher.page, lambda: chooser.set_input_files(files))))
    )
    assert [(row["Student"], row["Marks"]) for row in rows] == [
        ("007", "2"),
        ("008", "0"),
        ("009", "0"),
        ("", ""),
    ]
    assert rows[0]["overfitting: words"] == "'=1+1, 小树"
    teacher.sees("Marked 3 files").sees("its sample is that of 007").sees("d: Not marked")
    teacher.open(rows[0]["overfitting: screen"].removeprefix(teacher.url)).sees("Challenge met")


HOMEWORK = "lessons?homework=Week+3&lessons=overfitting"
CHALLENGE = f"{HOMEWORK}&student=007&lesson=overfitting&guess=1&step=challenge&max_depth=3"
FULL = """Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }"""


def handed_in(student):
    student.click("‹ Your homework", "link").sees("Answered")
    return saved(student.page, lambda: student.click("Download my hand-in file"))


def load(student, text):
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": text.encode()}
    student.page.locator("input[type=file]").set_input_files(file)
    return student.wait()


def test_a_number_is_read_as_it_was_meant_and_the_wheel_leaves_it(visit):
    student = visit(CHALLENGE)
    box = student.page.locator("[name=answer]")
    box.press_sequentially("1,234")
    student.sees("Type only the number")
    box.clear()
    box.press_sequentially("66,7")
    box.hover()
    student.page.mouse.wheel(0, 120)
    assert json.loads(handed_in(student))["answers"]["overfitting"]["number"] == 66.7


def test_with_storage_full_the_page_says_so_and_the_hand_in_is_whole(visit):
    student = visit(CHALLENGE).sees("answers are kept")
    student.page.evaluate(f"() => {{ {FULL} }}")
    student.page.locator("[name=answer]").fill("2.5")
    student.sees("cannot store your work")
    assert json.loads(handed_in(student))["answers"]["overfitting"]["number"] == 2.5


def test_two_tabs_share_one_text(visit):
    first = visit(CHALLENGE)
    second = Visitor(first.page.context.new_page(), first.url).open(CHALLENGE)
    boxes = [each.page.locator("[name=explanation]") for each in (first, second)]
    boxes[0].fill("From the first tab.")
    expect(boxes[1]).to_have_value("From the first tab.")
    boxes[1].click()
    boxes[1].press("End")
    boxes[1].press_sequentially(" And more.")
    expect(boxes[0]).to_have_value("From the first tab. And more.")


def test_a_student_goes_on_from_their_file_in_an_empty_browser(visit):
    student = visit(CHALLENGE)
    student.page.locator("[name=answer]").fill("2.5")
    student.page.locator("[name=explanation]").fill("小树")
    text = handed_in(student)
    later = load(visit(HOMEWORK), text[:40]).sees("That file is damaged")
    load(later, text.replace("Week 3", "Week 4")).sees("another homework: Week 4")
    load(later, text).sees("Answered")
    load(later, text.replace('"007"', '"008"')).sees("another ID: 008")
    assert saved(later.page, lambda: later.click("Download my hand-in file")) == text


def test_a_stored_hand_in_is_loaded_whole(visit):
    text = (Path(__file__).parents[1] / "stored" / "hand-in.json").read_text("utf-8")
    student = load(visit(f"{HOMEWORK}&lessons=lift"), text).sees("2027-0042")
    student.page.get_by_text("Is 100% on training good?").click()
    expect(student.sees("Challenge met").page.locator("[name=answer]")).to_have_value("-2.3")
    expect(student.page.locator("[name=explanation]")).to_have_value("小树记不住噪声。")


def test_a_beginner_places_a_line_and_reaches_the_course(visit):
    visitor = visit("").sees("Is this penguin male or female?")
    assert visitor.headline == []
    for end, height in ((15.5, 4.3), (21.5, 3.3)):
        visitor.drag(visitor.at(end, 4.5), visitor.at(end, height))
    assert visitor.query == {"left": "4.3", "right": "3.3"}
    assert visitor.click("How did I do?").headline == ["37 of 40 right"]
    assert visitor.click("Let the machine try").headline == ["37 of 40 right", "36 of 40 right"]
    assert visitor.click("Meet new penguins").headline == ["90 of 106 right"] * 2
    visitor.click("Start the course").sees("Are two measurements better than one?")
