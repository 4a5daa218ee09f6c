"""What is on screen belongs to the link, whatever was pressed just before."""

from urllib.parse import parse_qs, unquote

import pytest
from playwright.sync_api import expect

from benchmarks.repaint import HIDDEN
from tests.projects import customers
from tests.ui.test_network import KNN, Line
from tests.ui.test_own_data import upload


def switched_off(student):
    return student.chart("data.filter((t) => t.visible === 'legendonly').map((t) => t.name)")


def toggle(student, name):
    student.page.locator(".main .legend .traces", has_text=name).locator(".legendtoggle").click()
    student.page.wait_for_timeout(400)  # Plotly waits for a second click
    return student.wait()


def test_the_legend_hides_by_name_and_so_does_a_saved_picture(visit):
    student = toggle(visit(KNN), "Wrong")
    assert switched_off(student) == ["Wrong"]
    assert switched_off(student.choose("algo", "svm")) == []
    assert switched_off(student.choose("algo", "tree")) == ["Wrong"]
    rings = len(toggle(student, "Wrong").chart("data.at(-1).x"))
    assert switched_off(toggle(student, "Class 1")) == ["Class 1"] * 2
    assert 0 < len(student.chart("data.at(-1).x")) < rings
    student.click("Pin").set("max_depth", "2").view("export", "save")
    with student.page.expect_download() as download:
        student.page.locator(".view .downloads button", has_text="SVG").click()
    picture = download.value.path().read_text()
    assert "Pinned" in picture and 150 < picture.count('class="point"') < 200


def readout(student, key="n_neighbors"):
    return student.page.locator(f".control:has([name={key}]) .readout")


def test_a_sliders_box_shows_the_value_in_use(visit):
    student = visit(KNN).set("n_neighbors", "100")
    student.page.go_back()
    expect(readout(student.wait())).to_have_value("5")
    readout(student).fill("100")
    student.page.mouse.click(*student.at(0, 0))
    assert student.wait().query["n_neighbors"] == readout(student).input_value() == "100"


def test_a_bad_value_leaves_the_last_good_one(visit):
    student = visit(KNN).set("n_neighbors", "25")
    before = student.headline
    for text in ("abc", "2.5", "9999"):
        student.set("n_neighbors", text).sees(f"cannot be “{text}”")
        assert (readout(student).input_value(), student.headline) == ("25", before)
    assert student.set("noise", "０,4").query == {
        "algo": "knn",
        "n_neighbors": "25",
        "noise": "0.4",
    }


def stalling(visit, link):
    student = visit(None)
    line = Line(student.page)
    student.page.add_init_script(HIDDEN)
    student.open(link)
    line.stall()
    return student, line


def test_old_numbers_are_dimmed_while_the_server_is_silent(visit):
    student, line = stalling(visit, KNN)
    student.slider("n_neighbors").press("End")
    student.sees("has not answered yet")
    expect(student.page.locator(".card").first).to_have_css("opacity", "0.25")
    line.resume()
    expect(student.wait().page.locator(".card").first).to_have_css("opacity", "1")
    expect(student.page.get_by_text("has not answered yet")).to_have_count(0)


def test_pin_and_keep_take_the_run_of_the_link_before_it_is_painted(visit):
    student, line = stalling(visit, f"{KNN}&view=runs")
    student.slider("n_neighbors").press("ArrowRight")
    student.page.get_by_role("button", name="Keep this run").click()
    student.page.get_by_role("button", name="Pin").click()
    line.resume()
    assert parse_qs(student.wait().query["pin"])["n_neighbors"] == ["6"]
    expect(student.page.locator(".runs li")).to_contain_text("n_neighbors=6")


def test_quick_presses_on_a_layer_all_count(visit):
    student, line = stalling(visit, "classification?algo=mlp&units=2&max_iter=20")
    for _ in range(4):
        student.page.get_by_role("button", name="Add a unit to layer 1").click()
    line.resume()
    student.page.wait_for_url(lambda url: "units=6" in url)


def test_an_exercise_keeps_its_scores_and_its_layers(visit):
    student = visit("classification?algo=perceptron&hide_scores=true")
    assert "wrong" not in student.page.locator(".stage .controls").inner_text()
    student.click("Reveal scores").sees("still wrong")
    student.open("classification?algo=mlp&max_iter=20&only=units")
    expect(student.page.get_by_role("button", name="Add a unit to layer 1")).to_be_enabled()
    expect(student.page.get_by_role("button", name="+ Layer")).to_have_count(0)


@pytest.mark.parametrize("late", [1, 2])
def test_a_late_page_erases_no_history(visit, late):
    student = visit(None)
    page, line = student.page, Line(student.page)
    student.open(KNN).click("Cluster", "link").click("Regress", "link")
    length = page.evaluate("history.length")
    line.stall()
    for count, by in enumerate((-1, -1)[:late], 1):
        page.evaluate(f"history.go({by})")
        line.wait_for_runs(count)
    page.evaluate("history.go(1)")
    page.wait_for_timeout(100)
    here = page.url
    line.resume()
    student.wait().sees("Clusters found" if late == 2 else "Validation R²")
    assert (page.url, page.evaluate("history.length")) == (here, length)


def test_going_on_from_data_keeps_what_the_page_was_set_to(visit):
    student = upload(visit("data?data=file"), customers().to_csv(index=False))
    onward = student.page.locator(".onward a", has_text="Cluster")
    student.choose("target", "none")
    onward.click()
    student.wait().set("n_clusters", "4").view("inside", "profile")
    student.page.locator("[name=cluster_names]").first.fill("Savers")
    student.page.keyboard.press("Enter")
    student.wait().click("Data", "link")
    onward.click()
    assert student.wait().query["n_clusters"] == "4" and "Savers" in student.query["cluster_names"]


def test_share_names_the_opening_view_and_a_phone_still_opens_on_the_figure(visit):
    teacher = visit("classification?algo=tree").click("Share")
    shared = teacher.page.locator("textarea.link").input_value()
    assert "view=tree" in shared
    phone = visit(shared.removeprefix(teacher.url), width=360)
    expect(phone.page.locator(".panes")).to_have_attribute("data-shown", "figure")
    expect(phone.view("inside", "tree").page.locator(".view .js-plotly-plot")).to_be_visible()


def test_our_columns_are_chosen_again_for_another_split_and_not_once_they_are_changed(visit):
    text = customers().assign(noise=lambda df: df["spend"][::-1].to_numpy()).to_csv(index=False)
    teacher = upload(visit("classification?data=file&target=left&view=folds"), text)
    teacher.sees("each fold chooses again").click("Share")
    shared = unquote(teacher.page.locator("textarea.link").input_value()).removeprefix(teacher.url)
    student = upload(visit(shared), text).sees("each fold chooses again")
    assert "features" in student.query and "features" not in student.click("New sample").query
    student.page.go_back()
    student.wait().page.locator(".columns button.quiet").filter(visible=True).click()
    assert "auto_features" not in student.wait().sees("Fold 1 learns").query
    expect(student.page.get_by_text("each fold chooses again")).to_have_count(0)


@pytest.mark.parametrize("link", ["classification?algo=knn", "regression", "clustering"])
def test_the_canvas_holds_still_from_clear_to_the_first_fit(visit, link):
    student = visit(link).click("Draw")

    def canvas():
        box = student.wait().page.locator(".surface").bounding_box()
        return [
            *box.values(),
            *student.chart("layout.xaxis.range"),
            *student.chart("layout.yaxis.range"),
        ]

    before = canvas()
    student.click("Clear")
    assert canvas() == pytest.approx(before, abs=1)
    student.click("Undo")
    assert canvas() == pytest.approx(before, abs=1)


def test_an_unreadable_file_leaves_the_last_good_one(visit):
    student = upload(visit("classification?data=file&target=left"), customers().to_csv(index=False))
    before = student.sees("Validation accuracy").headline
    student.page.get_by_text("Use other data").click()
    upload(student, b"%PDF-1.7\n\x00\x01\x02").sees("earlier data is still in use")
    assert student.headline == before and student.query["target"] == "left"
