"""Every view fits its screen: nothing overflows, collides, is clipped or is empty."""

import pytest

from mlviz.screens import views
from mlviz.tasks.registry import TASKS, algorithms_of
from tests.discovery import link_to, resolve
from tests.sampling import some
from tests.ui.layout import layout_faults

PHONE = {"width": 360, "is_mobile": True, "has_touch": True}
SAMPLE = [
    "classification?view=hinge",
    "classification?algo=tree&data=penguins&view=tree",
    "classification?algo=knn&data=iris&view=confusion",
    "classification?algo=knn&view=confusion",
    "classification?algo=tree&max_depth=3&view=replay",
    "regression?degree=5&view=coefficients",
    "trees?view=candidates",
    "trees?data=iris&algo=cart&view=if_then",
    "clustering?algo=hierarchical&view=dendrogram",
    "reduction?data=wine&view=loadings",
    "reduction?data=breast_cancer&view=none",
    "rules?view=rules",
    "rules?view=network",
    "foundations?view=idea",
]


def faults_at(student, links, may_scroll=False):
    found = {}
    for link in links:
        student.go(link)
        for _ in range(20):  # the last figure may still be drawing
            if not (faults := layout_faults(student.page, may_scroll)):
                break
            student.page.wait_for_timeout(100)
        if error := student.page.locator(".error:visible").all_inner_texts():
            faults += error
        if faults:
            found[link] = faults
    return found


def view_links(page, algo):
    # Few trees and rows, since a sweep makes 65 fits. Compiling umap-learn has its own test.
    query = {"algo": algo, "n": "80", "n_estimators": "10"}
    query |= {"engine": "textbook"} if algorithms_of(page)[algo].pool else {}
    query |= {"sweep": "max_depth"} if "n_estimators" in resolve(page, query).controls else {}
    pin = {"pin": f"algo={algo}&engine={resolve(page, query).algorithm.engine}"}
    for name in views.entries(resolve(page, query | pin)):
        if (name, algo) != ("textbook", "umap"):
            yield name, link_to(page, {**query, "view": name, **(pin if name == "pinned" else {})})


@pytest.mark.parametrize("page", TASKS)
def test_every_view_fits_a_laptop(visit, page):
    student, faults = visit(page), {}
    for algo in algorithms_of(page):
        for name, link in some(view_links(page, algo), 1, page, algo):
            faults |= faults_at(student, [link])
            assert student.page.locator(f"[data-view={name}]").is_visible(), link
    assert faults == {}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_sample_fits_a_phone(visit, lang):
    student = visit(SAMPLE[0], **PHONE)
    assert (
        faults_at(
            student, [f"{link}&lang={lang}" for link in some(SAMPLE, 6, lang)], may_scroll=True
        )
        == {}
    )


@pytest.mark.parametrize(
    ("width", "height", "keys"), [(1024, 768, "present=true"), (1920, 1080, "lang=zh")]
)
def test_a_sample_fits_a_projector(visit, width, height, keys):
    student = visit(SAMPLE[0])
    student.page.set_viewport_size({"width": width, "height": height})
    assert faults_at(student, [f"{link}&{keys}" for link in some(SAMPLE, 6, keys)]) == {}


def test_the_check_finds_a_page_that_does_not_fit(visit):
    page = visit("reduction").page
    page.add_style_tag(content=".card { height: 500px } text { font-size: 40px !important }")
    page.wait_for_timeout(300)
    found = " ".join(layout_faults(page))
    assert all(fault in found for fault in ("scrolls", "clipped", "collide"))


def test_a_tree_on_a_phone_shows_fewer_nodes_instead_of_scrolling(visit):
    link = "classification?algo=tree&view=tree"
    laptop, phone = (visit(link, **options).page for options in ({}, PHONE))
    counts = [page.locator(".view .annotation").count() for page in (laptop, phone)]
    assert counts[0] > counts[1] > 6
    assert phone.locator(".view .scroller").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_replay_does_not_give_away_undecided_nodes(visit):
    student = visit("trees", **PHONE).view("steps", "replay")
    first_frame = student.page.locator(".view .js-plotly-plot").text_content()
    assert "outlook ?" in first_frame and "2 + 3" in first_frame and "wind" not in first_frame


def test_a_biplot_names_every_arrow(visit):
    page = visit("reduction?data=breast_cancer", **PHONE).page
    assert page.locator(".main .textpoint").count() == 6
