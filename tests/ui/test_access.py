"""Every page by axe-core, and on a phone by the size of what a finger must hit."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from mlviz.screens.pages import PAGES
from tests.sampling import some

SCREENS = {
    **dict.fromkeys(("", *PAGES), ()),
    "lessons?desk=true": (),
    "lessons?homework=A&lessons=lift": (),
    "lessons?homework=A&lessons=lift&student=1": (
        "Would you promote this rule?",
        "Yes: 75% is high",
        "3 Challenge",
    ),
    "lessons?lesson=units": ("It gets worse", "Standardise"),
    "classification?algo=knn&pin=algo%3Dsvm": (
        "More model settings",
        "Steps",
        "Scores",
        "Export",
        "Code",
        "Rows",
        "Inside",
        "A new row",
    ),
    "clustering?data=drawn&only=n_clusters&ask=Why": ("Share",),
    "regression?data=file": (),
    "classification?view=idea": ("Data",),
    "trees?present=true&hide_scores=true": (),
}
TOO_SMALL = """[...document.querySelectorAll(".mlviz :is(a, button, input, select, summary)")]
  .filter((node) => node.checkVisibility())
  .map((node) => node.closest("label") ?? node)
  .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 40)
  .map((node) => node.outerHTML)"""
SIDEWAYS = """[...document.querySelectorAll("html, .mlviz > .page, dialog")]
  .some((node) => node.scrollWidth > node.clientWidth)"""


@pytest.mark.parametrize("phone", [False, True], ids=["light desktop", "dark phone"])
def test_every_screen_is_accessible(visit, phone):
    handset = {"width": 360, "is_mobile": True, "has_touch": True, "color_scheme": "dark"}
    student, faults = visit("", **(handset if phone else {})), []
    for link, clicks in some(SCREENS.items(), 5, phone):
        student.page.keyboard.press("Escape")  # closes a dialog
        student.go(link)
        for click in (None, *clicks):
            if click:
                student.page.get_by_text(click, exact=True).filter(visible=True).first.click()
            found = Axe().run(student.wait().page)
            faults += [
                (link, click, violation["id"], node["html"])
                for violation in found.response["violations"]
                for node in violation["nodes"]
            ]
            if phone:
                faults += [(link, click, small) for small in student.page.evaluate(TOO_SMALL)]
                faults += [(link, click, "sideways")] * student.page.evaluate(SIDEWAYS)
    assert faults == []
