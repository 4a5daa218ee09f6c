"""The view beside the figure: it lives in the link, follows a drag, and marks the figure."""

from playwright.sync_api import expect

import mlviz
from benchmarks.harness import ROOT, serving, streamlit
from tests.reading import panel
from tests.ui.test_stage import KNN, headline_of

LIT = "data.flatMap((trace) => trace.legendgroup ? trace.selectedpoints ?? [] : []).length"


def hold(student, key):
    """Presses on a slider, and returns a function that moves to a share of its length."""
    box, mouse = student.slider(key).bounding_box(), student.page.mouse

    def move(share):
        mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        return student.slider(key).input_value()

    move(0.05)
    mouse.down()
    return move


def test_the_view_outlasts_reload_back_and_share(visit):
    student = visit(KNN).view("scores", "report").click("Give this view the whole stage")
    expect(student.page.locator(".pane.main")).to_be_hidden()
    shared = student.click("Share").page.locator("textarea.link").input_value()
    assert shared.endswith("&view=report&wide=true")
    student.page.reload()
    assert student.sees("harmonic mean").page.locator("[data-view]").bounding_box()["width"] > 900
    student.wait().view("export", "code").page.go_back()
    student.sees("Every file carries").page.go_back()
    expect(student.page.locator("[data-view=report]")).to_contain_text("harmonic mean")
    assert mlviz.run(shared).summary()["metrics"] == mlviz.run(KNN).summary()["metrics"]


def test_a_view_that_the_algorithm_lacks_gives_way_and_a_misspelt_one_is_named(visit):
    assert visit(f"{KNN}&view=elbow").page.locator("[data-view=error_by_k]").is_visible()
    visit(f"{KNN}&view=elbo").sees("view cannot be “elbo”").sees("Error rate")


def test_the_view_follows_in_mid_drag(visit):
    student = visit(f"{KNN}&view=code")
    move = hold(student, "n_neighbors")
    for share in (0.3, 0.6):
        student.sees(f"n_neighbors={move(share)},")
    assert "n_neighbors" not in student.query


def test_a_slow_view_dims_and_does_not_hold_the_figure_back(visit, tmp_path):
    """The view cannot finish until the test has seen the figure move."""
    gate = tmp_path / "closed"
    (tmp_path / "app.py").write_text(f"""
import os, time
from mlviz.hosts.streamlit.page import show
from mlviz.screens import pages, views
def held(resolved, executor):
    while os.path.exists({str(gate)!r}):
        time.sleep(0.02)
    return views.view_frame(resolved, executor)
pages.view_frame = held
show("classification")
""")
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/classification.py").write_text((tmp_path / "app.py").read_text())
    with serving(streamlit(tmp_path / "app.py"), environment={"PYTHONPATH": str(ROOT)}) as server:
        student = visit(f"{KNN}&view=code", server.url)
        gate.touch()
        move = hold(student, "n_neighbors")
        for share in (0.5, 0.9):
            wanted = headline_of(f"{KNN}&n_neighbors={(k := move(share))}")
            expect(student.page.locator(".card .value")).to_have_text(wanted)
        expect(student.page.locator(".view.behind pre")).to_contain_text("n_neighbors=5,")
        gate.unlink()
        expect(student.page.locator(".view:not(.behind) pre")).to_contain_text(f"n_neighbors={k},")


def test_a_cell_a_node_and_a_branch_light_up_their_rows(visit):
    student = visit(f"{KNN}&view=confusion")
    box = student.page.locator(".view .nsewdrag").bounding_box()
    student.page.mouse.move(box["x"] + 0.75 * box["width"], box["y"] + 0.25 * box["height"])
    student.sees("false alarm").wait().page.mouse.down()
    student.page.mouse.up()
    alarms = panel(mlviz.run(KNN), "confusion").facts["counts"][0][1]
    assert student.wait().query["cell"] == "0_1" and student.chart(LIT) == alarms > 0
    assert student.view("tune", "error_by_k").chart(LIT) == 0

    student.open("classification?algo=tree&max_depth=1")
    student.page.locator(".view .annotation", has_text="≤").click()
    sizes = mlviz.run("classification?algo=tree&max_depth=1").context.fit.model.tree_.n_node_samples
    assert student.wait().chart(LIT) == sizes[1]
    assert student.open("clustering?algo=hierarchical").choose("branch", "2").chart(LIT) == 200


def test_a_rule_is_picked_in_the_table_and_ringed_in_the_scatter(visit):
    student = visit("rules").click("Confidence")
    shown = [float(text[:-1]) for text in student.page.locator("td:nth-child(3)").all_inner_texts()]
    assert shown == sorted(shown, reverse=True) and len(shown) == 97
    student.click("beer + bread → diapers").sees("56 baskets have beer + bread, and 31 of them")
    assert student.chart("data[1].y") == [31 / 56]
    expect(student.page.locator("tr[aria-current]")).to_contain_text("beer + bread → diapers")


def test_an_exercise_keeps_a_view_unless_it_would_give_the_scores_away(visit):
    student = visit("classification?algo=tree&view=tree&hide_scores=true").sees("Root:")
    student.open("classification?view=confusion&hide_scores=true").sees("scores are hidden")
    assert "true positive" not in student.page.content()
    student.click("Reveal scores").sees("true positive")


def test_a_lesson_shows_the_view_that_its_link_names(visit, tmp_path):
    text = (ROOT / "mlviz/lessons/06-overfitting.toml").read_text(encoding="utf-8")
    mine = text.replace("algo=tree", "algo=tree&view=tree", 1)
    (tmp_path / "mine.toml").write_text(mine, encoding="utf-8")
    with serving(streamlit(), environment={"MLVIZ_LESSONS": str(tmp_path)}) as server:
        student = visit("lessons?lesson=mine&guess=1", server.url).set("max_depth", "1")
        expect(student.page.locator("[data-view=tree] .annotation")).to_have_count(6)
        assert student.click("Open with every control", "link").query["view"] == "tree"


def test_arrow_keys_and_a_clicker_step_a_replay_while_presenting(visit):
    teacher = visit("classification?algo=tree&max_depth=2&view=replay&present=true").sees("1 / 4")
    for key, place in (("ArrowRight", 2), ("PageDown", 3), ("ArrowLeft", 2)):
        teacher.page.keyboard.press(key)
        teacher.sees(f"{place} / 4")


def test_a_typed_row_is_predicted_and_a_bad_one_named(visit):
    student = visit("classification?algo=knn&data=iris&view=new_row")
    first, second = student.page.locator("[name=typed]").all()
    for field, text in ((first, "1.4"), (second, "0.2")):
        field.fill(text)
        field.press("Enter")
    student.sees(": setosa")
    first.fill("tall")
    first.press("Enter")
    student.sees("“tall” cannot be read")
