import io
import json
import re

import pytest
from PIL import Image

from mlviz.data.builtin.bundled import PENGUINS
from tests.engine.test_script import printed
from tests.ui.test_own_data import upload


def save(student, name):
    with student.page.expect_download() as download:
        student.page.get_by_role("button", name=name).click()
    return download.value.path().read_bytes()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_whole_exercise(visit, tmp_path, monkeypatch, capsys):
    """Upload, pick a model, tune it, export the notebook and run it."""
    text = PENGUINS.load({}).df.to_csv(index=False)
    student = upload(visit("compare?show=leaderboard&data=file"), text, "penguins.csv").sees(
        re.compile(" leads|tie for first place")
    )
    student.click("Classify", "link").choose("algo", "knn").view("tune", "sweep").sees(
        "The best of these"
    )
    student.choose("sweep_also", "p").sees("Click a cell")
    heatmap = student.wait().page.locator(".view .nsewdrag")
    heatmap.hover(position={"x": 250, "y": 30}, force=True)
    student.wait().page.wait_for_selector(".hovertext")
    cell = student.page.locator(".hovertext").text_content()
    student.page.mouse.down()
    student.page.mouse.up()
    chosen = student.wait().query
    assert cell.startswith(f"n_neighbors: {chosen['n_neighbors']}p: {chosen['p']}")
    cells = json.loads(save(student.view("export", "save"), "Jupyter notebook"))["cells"]
    (tmp_path / "penguins.csv").write_text(text)
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in cells[1:]:
        exec(cell["source"], names)
    assert f"{printed(capsys.readouterr().out)['validation_accuracy']:.1%}" == student.headline[0]


def test_a_short_table_is_saved_without_formulas(visit):
    text = "x,kind\n" + "1.5,=1+1\n7,牛奶\n2,=1+1\n9,牛奶\n"
    student = upload(visit("classification?data=file"), text).view("scores", "report")
    saved = save(student, "Save this table").decode("utf-8-sig")
    assert '"\'=1+1"' in saved and "牛奶" in saved and "data=file" in saved


def test_a_pin_travels_in_the_link(visit):
    student = visit("classification?algo=knn").click("Pin").sees("nothing has changed")
    shared = (
        student.choose("algo", "tree")
        .sees("Algorithm K nearest neighbours → Decision tree")
        .page.url
    )
    visit(shared.removeprefix(student.url)).sees("They disagree on").click("Unpin")


def test_saved_figures_keep_their_link_colours_and_chinese(visit, tmp_path):
    student = visit("classification?data=iris&lang=zh").view("export", "save")
    svg = save(student, "SVG").decode()
    assert all(part in svg for part in ("山鸢尾", "data=iris", "rgb(213, 94, 0)", "<image"))
    assert save(student, "PNG").startswith(b"\x89PNG")
    (tmp_path / "figure.html").write_bytes(save(student, "HTML"))
    student.page.context.set_offline(True)
    student.page.goto((tmp_path / "figure.html").as_uri())
    student.sees("山鸢尾").sees("data=iris")


def test_a_wall_fills_in_lights_up_together_and_opens_a_workbench(visit):
    student = visit("compare?show=embeddings&n=100")
    box = student.page.locator(".nsewdrag").first.bounding_box()
    left, top, right, bottom = (
        box["x"] + 4,
        box["y"] + 4,
        box["x"] + box["width"] / 2,
        box["y"] + box["height"] - 4,
    )
    student.page.mouse.move(left, top)
    student.page.mouse.down()
    for corner in ((right, top), (right, bottom), (left, bottom)):
        student.page.mouse.move(*corner, steps=4)
    student.page.mouse.up()
    student.page.wait_for_function(
        "[...document.querySelectorAll('.chart')][3].data[0].selectedpoints"
    )
    lit = (
        student.wait()
        .page.locator(".chart")
        .evaluate_all("all => all.map(c => c.data[0].selectedpoints)")
    )
    assert 0 < len(lit[0]) < 100 and lit == [lit[0]] * 4
    student.page.locator(".tile-link").nth(1).click()
    assert student.sees("Kernel sharpness").query["algo"] == "kernel_pca"


def test_the_leaderboard_has_no_title_of_the_wall_and_opens_its_models(visit):
    student = visit("compare").click("Leaderboard").sees("Fit, ms")
    assert student.page.locator(".tile-link").count() == 0
    student.page.locator("th a", has_text="Decision tree").click()
    student.sees("Leaves")
    assert (student.query["algo"], student.query["data"]) == ("tree", "wine")
    assert len(student.query["features"]) == 13


def test_a_wall_has_the_chosen_algorithms_and_is_saved(visit):
    student = visit("compare?n=60&algos=knn").click("Naive Bayes")
    assert student.query["algos"] == ["knn", "bayes"]
    headings = student.page.locator(".wall-heading").all_inner_texts()
    assert headings == ["K nearest neighbours", "Naive Bayes", "Linear", "Moons", "Circles"]
    picture = Image.open(io.BytesIO(save(student, "Save the wall")))
    assert (213, 94, 0) in {colour[:3] for _, colour in picture.getcolors(10**6)}
