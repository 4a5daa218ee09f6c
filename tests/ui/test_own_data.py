from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import expect

from tests.data.test_own_data import PICTURE, messy

ROWS = "a,b,kind\n" + "".join(f"{i},{i % 7},{'xy'[i > 11]}\n" for i in range(30))


def upload(student, text, name="mine.csv"):
    raw = text if isinstance(text, bytes) else text.encode()
    with TemporaryDirectory() as folder:  # Playwright is slow to pass bytes on
        (path := Path(folder, name)).write_bytes(raw)
        student.page.locator("input[type=file]").set_input_files(path)
        return student.wait().sees("Use other data")


def points_of(student):
    numbers = list(map(float, student.query.get("points", "").split("_")))
    return [numbers[i : i + 3] for i in range(0, len(numbers), 3)]


def test_an_upload_is_fitted_follows_the_student_and_reaches_nobody_else(visit):
    student = upload(visit("classification?algo=tree").click("Upload"), messy())
    student.view("data", "columns").sees("Read as 40 rows and 4 columns").sees(
        "Validation accuracy"
    )
    student.view("inside", "new_row").sees("Predicted kind:")
    assert student.page.locator(".view .control label").first.inner_text().strip() == PICTURE
    student.view("export", "rows")
    assert student.page.locator("img").count() == 0
    with student.page.expect_download() as download:
        student.click("Download as CSV")
    assert "'=1+1" in download.value.path().read_text("utf-8-sig")
    shared = (
        student.click("Share").sees("none of your rows").page.locator("textarea.link").input_value()
    )
    student.click("Close").click("Cluster", "link").sees("Clusters found").view(
        "data", "table"
    ).sees("Read as 40 rows")
    other = visit(shared.removeprefix(student.url)).sees("a link never holds")
    assert upload(other, messy()).sees("Validation accuracy").query["algo"] == "tree"


def test_a_large_upload_opens_its_preview(visit):
    rows = "".join(f"{i % 97}.25,{i % 89}.5,{'ab'[i % 2]}\n" for i in range(60_000))
    upload(visit("classification?algo=bayes").click("Upload"), "x,y,kind\n" + rows).view(
        "data", "columns"
    ).sees("Read as 60,000 rows")


def test_a_teacher_types_five_baskets_and_corrects_them(visit):
    student = visit("rules?data=file&view=columns")
    for text, count in (
        ("牛奶 面包\n面包 尿布\n牛奶 面包\n尿布\n面包", 3),
        ("a b\nb c\na b\nd\nb", 4),
    ):
        if count == 4:
            student.page.get_by_text("Use other data").click()
        student.page.locator("textarea").fill(text)
        student.page.locator("textarea").blur()  # a hand leaves the box well before it clicks
        student.wait().click("Use this text").sees(f"5 baskets, {count} items")


def test_points_are_added_moved_erased_and_undone(visit):
    student = visit("classification?algo=knn&data=drawn").sees("at least two classes")
    student.page.mouse.click(*student.at(-1, 0))
    student.click("1").page.mouse.click(*student.at(1, 1))
    student.wait().sees("Training accuracy")
    assert points_of(student) == [pytest.approx(p, abs=0.02) for p in ([-1, 0, 0], [1, 1, 1])]
    student.click("Move").drag(student.at(1, 1), student.at(2, -1))
    assert points_of(student)[1] == pytest.approx([2, -1, 1], abs=0.02)
    assert len(points_of(student.click("Spray").drag(student.at(0, 1.5), student.at(1, 1.5)))) > 2
    sprayed = points_of(student)
    student.click("Erase").page.mouse.click(*student.at(-1, 0))
    assert points_of(student.wait()) == sprayed[1:]
    assert points_of(student.click("Undo")) == sprayed


def test_a_finger_adds_to_the_data_on_screen(visit):
    student = visit("regression?n=30", width=360, is_mobile=True, has_touch=True).click("Draw")
    assert len(points_of(student)) == 30
    student.page.locator(".surface").tap()
    assert len(points_of(student.wait())) == 31


def test_a_new_paste_or_file_inherits_no_setting_on_any_page(visit):
    student = upload(visit("classification?algo=tree&data=file"), messy()).choose("target", "颜色")
    student.click("Cluster", "link").choose("target", "none")
    student.page.get_by_text("Use other data").click()
    student.wait().click("Forget this data")
    upload(student, "a,b,sort\n" + "1.5,2,p\n2.5,7,q\n4,1,p\n" * 3).sees("“sort” is our guess")
    student.click("Classify", "link").sees("Predicting “sort”")
    assert student.query == {"algo": "tree", "data": "file"}
    student.click("Rules", "link").set("layout", "lines")
    for text in ("a b\nb c\na b", "order,item\n1,tea\n1,jam\n2,tea"):
        student.page.get_by_text("Use other data").click()
        student.page.locator("textarea").fill(text)
        assert "layout" not in student.click("Use this text").query
        student.set("layout", "lines")


def test_garbled_words_are_shown_with_the_choice_that_mends_them(visit):
    raw = ("a,b,y\n" + "1.5,2,男\n2.5,7,女\n4,1,男\n" * 9).encode("gbk")
    student = upload(visit("classification?algo=tree&data=file"), raw).sees("the words ÄÐ, Å®")
    student.page.locator("select[name=encoding]").select_option(label="gb18030: 男, 女")
    assert {"男", "女"} <= set(student.wait().chart("data.map(trace => trace.name)"))


def test_a_drawing_keeps_noise_points_and_outlasts_a_look_at_other_data(visit):
    student = visit("clustering?algo=dbscan&eps=0.5").sees("noise points").click("Draw")
    assert len(points_of(student)) == 300
    student.page.mouse.click(*student.at(0, 0))
    drawn = points_of(student.wait())
    assert len(drawn) == 301 and points_of(student.choose("data", "moons").click("Draw")) == drawn
    student.click("Clear").choose("data", "moons").click("Draw")
    assert len(points_of(student)) == 300


def test_a_point_lands_under_the_pointer_when_the_features_are_swapped(visit):
    student = visit(
        "classification?algo=tree&data=drawn&points=0_0_0_1_1_1&features=x2&features=x1"
    )
    student.page.mouse.click(*student.at(-1.5, 0.5))
    assert points_of(student.wait())[2] == pytest.approx([0.5, -1.5, 0], abs=0.03)


def test_a_shared_link_keeps_its_settings_until_a_file_fits_them(visit):
    student = visit(None).open("classification?algo=knn&data=file&target=kind&n_neighbors=3")
    asked = student.query
    for text in ("", ROWS.replace("kind", "sort"), ROWS):
        assert upload(student, text).query == asked
    student.click("Upload").sees("Forget this data")
    assert upload(student, ROWS + "3,4,x\n").query == {"algo": "knn", "data": "file"}


def test_a_phone_shows_the_uploader_and_covers_none_of_it(visit):
    page = visit("classification", width=360, is_mobile=True, has_touch=True).click("Upload").page
    expect(page.get_by_text("Choose a file")).to_be_in_viewport(ratio=0.99)
    box, message = (page.locator(part).bounding_box() for part in (".uploader", ".main .error"))
    assert message["y"] >= box["y"] + box["height"]
