"""A replay and the picture beside it are one run."""

import numpy as np
import pytest

import mlviz
from mlviz.base.executor import INLINE
from mlviz.engine import links
from mlviz.figures.likeness import covers, places_of
from mlviz.figures.palette import COLOURS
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


def played(link):
    return textbook.replay(links.read(*links.split(link)))[1]


def followed(link):
    """The run that is played, and its last step."""
    return textbook._played(mlviz.run(link).resolved, INLINE)[0], played(link).shots[-1]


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
    ending = marks(last.figures[0], page)
    extent = np.array([np.ptp(stage["layout"][axis]["range"]) for axis in ("xaxis", "yaxis")])
    shown = marks(stage, page)
    assert shown.keys() == ending.keys() and last.cards == result.cards()
    for name, places in shown.items():
        assert len(places) and covers(ending[name], places, 2 * extent), name


def values(cards):
    return [card.value for card in cards]


def test_only_another_run_than_the_links_is_remarked_on():
    assert "leaving Steps" in played("clustering?data=moons&n_clusters=7").remark
    assert "leaving Steps" in played("regression?degree=15&solver=descent").remark
    assert len(played("regression").shots) > 2 and len(played("regression?degree=15").shots) == 2


@pytest.mark.parametrize(
    "link",
    [
        *(f"classification?algo={algo}" for algo in ("tree", "forest", "boosting", "knn", "mlp")),
        "classification?algo=forest&data=loans&class_weight=balanced&n_estimators=9",
        "classification?algo=tree&data=loans&class_weight=balanced&max_depth=3",
        "classification?algo=adaboost&max_depth=2&n_estimators=9",
        "regression?algo=boosting&n_iter_no_change=3",
        "regression?algo=tree",
        "regression?degree=15",
        "regression",
        "clustering?algo=hierarchical",
        "clustering",
        "reduction",
        "rules",
    ],
)
def test_the_links_own_run_is_played(link):
    replay = played(link)
    assert not replay.remark and replay.shots[-1].cards == mlviz.run(link).cards()


@pytest.mark.parametrize(
    ("link", "key", "step", "value"),
    [
        ("regression?algo=boosting", "n_estimators", 4, 3),
        ("classification?algo=boosting&metric=log_loss", "n_estimators", 3, 2),
        ("classification?algo=forest&metric=roc_auc", "n_estimators", 3, 3),
        ("regression?algo=forest&engine=textbook&n_estimators=9", "n_estimators", 2, 2),
        ("classification?algo=adaboost", "n_estimators", 5, 4),
        ("classification?algo=tree", "max_depth", 2, 1),
        ("regression?algo=tree", "max_depth", 4, 2),
        ("classification?algo=mlp", "max_iter", 3, 2),
        ("trees?algo=cart&data=iris", "max_depth", 1, 1),
        ("clustering?algo=hierarchical", "n_clusters", -5, 4),
    ],
)
def test_a_steps_headline_is_that_of_a_run_which_stops_there(link, key, step, value):
    shorter = links.edited(mlviz.run(link).resolved, [(key, str(value))])
    assert played(link).shots[step - (step > 0)].cards == mlviz.Result(shorter).cards()


def test_a_number_that_is_not_known_yet_is_a_dash():
    assert values(played("classification?algo=bayes").shots[0].cards) == ["–", "–"]
    assert values(played("regression?algo=boosting").shots[3].cards)[1] == "0.427"


@pytest.mark.parametrize("algo", ["apriori", "fpgrowth"])
def test_itemsets_are_counted_as_they_are_found(algo):
    shots = played(f"rules?algo={algo}&data=five_baskets").shots
    counts = [int(shot.cards[1].value) for shot in shots if shot.cards[1].value != "–"]
    assert counts == sorted(counts) and 0 < counts[0] < counts[-1] <= counts[-2] + 4


def test_a_forests_first_tree_is_the_same_in_both_views():
    tile = mlviz.run("classification?algo=forest").view("members").figures[0]
    sentence = played("classification?algo=forest").shots[0].sentence
    assert f"scores {tile.layout.title.text.split()[-1]} alone" in sentence


@pytest.mark.parametrize("keys", ["", "data=moons&linkage=single", "data=iris&n_clusters=6"])
def test_each_merge_shows_as_many_colours_as_clusters_and_its_dendrogram_the_same(keys):
    for shot in played(f"clustering?algo=hierarchical&{keys}").shots[-11:]:
        points, tree = shot.figures
        inks = {t["marker"]["color"] for t in points["data"] if "legendgroup" in t}
        branches = {t["line"]["color"] for t in tree["data"] if len(t["x"])}
        assert len(inks) == int(shot.cards[0].value)
        assert branches & set(COLOURS) <= inks and len(branches & inks) > 0


def test_the_step_is_kept_in_the_link():
    assert "replay_step=3" in mlviz.run("regression?view=replay&replay_step=3").summary()["link"]
    with pytest.raises(mlviz.InputError, match="replay_step cannot be “0”"):
        mlviz.run("regression?view=replay&replay_step=0")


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
    shots = played("clustering?algo=mixture").shots
    likelihoods = shots[0].figures[1]["data"][0]["y"]
    assert len(shots) > 8 and likelihoods[-1] - likelihoods[0] > 1
