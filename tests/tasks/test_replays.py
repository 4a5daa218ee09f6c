"""A replay and the picture beside it are one run."""

from urllib.parse import urlencode

import numpy as np
import pytest

import mlviz
from mlviz.engine import links
from mlviz.figures.likeness import covers, places_of
from mlviz.studies import textbook
from tests.discovery import ENGINES, resolve
from tests.reading import trace

DATA = {
    "classification": ["data=moons&n=80", "data=iris"],
    "regression": ["data=sine&n=50", "data=sine&n=50&degree=15", "n=50&penalty=ridge&degree=3"],
    "clustering": ["data=moons&n_clusters=7&n_components=5", "data=iris"],
    "reduction": ["data=swiss_roll&n=90&max_iter=300", "data=iris&pc_x=3&pc_y=2&max_iter=300"],
}
CASES = [
    f"{page}?algo={algo}&n_estimators=6&{data}"
    for page, algo, engine in ENGINES
    if engine == "textbook"
    for data in DATA.get(page, ())
    if "degree" not in data or "degree" in resolve(page, {"algo": algo}).controls
]


def followed(link):
    """The stage and the last frame, once the browser has done as the replay asks."""
    resolved = links.read(*links.split(link))
    panel, shots = textbook.replay(resolved)
    if panel.follow:
        assert not shots
        link += "&" + urlencode(panel.follow)
        panel, shots = textbook.replay(mlviz.run(link).resolved)
    return mlviz.run(link), shots[-1]


def model_figure(shot, page):
    """A step may show its newest part first, and then the whole model."""
    wholes = [
        each for each in shot.figures if len(each["data"]) > 2 and "barmode" not in each["layout"]
    ]
    return wholes[-1] if page in ("classification", "regression") else shot.figures[0]


def marks(figure, page):
    """The model on a figure: its boundary, its curve, or its points by colour."""
    if page == "regression":
        return {"curve": places_of(trace(figure, "Model"))}
    if page == "classification":
        return {"boundary": places_of(figure["data"][1])}
    found = {}
    for each in figure["data"]:
        if each.get("legendgroup", "").startswith("group"):
            found.setdefault(each["legendgroup"], []).append(places_of(each))
    return {group: np.vstack(parts) for group, parts in found.items()} or {
        "all": places_of(figure["data"][0])
    }


@pytest.mark.parametrize("link", CASES)
def test_every_replay_ends_on_the_picture(link):
    result, last = followed(link)
    page, stage = link.partition("?")[0], result.stage().figures[0]
    ending = marks(model_figure(last, page), page)
    extent = np.array([np.ptp(stage["layout"][axis]["range"]) for axis in ("xaxis", "yaxis")])
    shown = marks(stage, page)
    assert shown.keys() == ending.keys()
    for name, places in shown.items():
        assert len(places) and covers(ending[name], places, 2 * extent), name


def test_the_stage_follows_only_a_run_that_differs():
    def follow(link):
        return textbook.replay(mlviz.run(link).resolved)[0].follow

    assert follow("clustering?data=moons&n_clusters=7") == {"engine": "textbook"}
    assert follow("regression?degree=15") == {"engine": "textbook", "solver": "descent"}
    for same in ("clustering?algo=hierarchical", "clustering", "regression", "reduction", "rules"):
        assert not follow(same), same


def test_a_shared_link_keeps_the_replays_settings():
    link = mlviz.run("regression?solver=descent&learning_rate=0.01").summary()["link"]
    assert "solver=descent&learning_rate=0.01" in link


def test_a_random_layout_names_its_engine():
    cards = (
        mlviz.run(f"reduction?algo=tsne&max_iter=300&engine={e}").cards()[-1]
        for e in ("library", "textbook")
    )
    assert [card.value for card in cards] == ["scikit-learn", "Textbook"]


def test_em_starts_where_it_has_somewhere_to_go():
    _, shots = textbook.replay(mlviz.run("clustering?algo=mixture").resolved)
    likelihoods = shots[0].figures[1]["data"][0]["y"]
    assert len(shots) > 8 and likelihoods[-1] - likelihoods[0] > 1
