import csv
import io
import json
from pathlib import Path

from playwright.sync_api import expect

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
    return saved(page, lambda: student.click("Download my hand-in file"))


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
