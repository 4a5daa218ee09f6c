"""Tips, captions and labels are true of the screen that they are on."""

import re

import pytest

import mlviz
from mlviz.screens.stage import stage_frame
from mlviz.text.words import catalogue
from tests.reading import panel


def frame(link):
    return stage_frame(mlviz.run(link).resolved).decoded()


def control(link, key):
    return next(each for each in frame(link)["controls"] if each["key"] == key)


def test_a_tip_speaks_only_of_what_is_there():
    assert "islands" in frame("classification?algo=knn")["tip"]
    assert "exactly two features" in frame("classification?algo=knn&data=iris&features=all")["tip"]
    assert "one feature" in frame("regression?algo=svm&data=hills")["tip"]
    assert "validation share" in frame("classification?holdout=0")["tip"]


def test_a_click_is_not_offered_where_it_draws():
    assert "Click" in frame("classification")["caption"]
    assert "Click" not in frame("classification?data=drawn&points=0_0_0_1_1_1")["caption"]


def test_the_far_right_of_a_slider_is_infinity_only_if_it_is():
    assert control("clustering?algo=hdbscan", "min_samples")["slider"]["nothing"] == "auto"
    assert control("classification?algo=forest", "max_features")["slider"]["nothing"] == "all"
    assert control("classification?algo=tree", "max_depth")["slider"]["nothing"] == "∞"


def test_the_loss_caption_follows_the_curve():
    def caption(settings):
        return panel(mlviz.run("classification?" + settings), "loss_by_round").caption

    assert "keeps falling" in caption("algo=boosting&n_estimators=30")
    assert "goes up" in caption("algo=boosting&n_estimators=30&learning_rate=2")
    assert "does not move" in caption("algo=xgboost&n=20&min_child_weight=50")


def test_a_score_that_is_not_defined_is_a_word():
    assert mlviz.run("clustering?n_clusters=1").cards()[1].value == "undefined"
    assert (
        "precision undefined"
        in panel(mlviz.run("classification?algo=knn&threshold=1"), "curves").lines[0]
    )


def test_counts_of_points_agree_with_their_nouns():
    for key, (english, _) in catalogue().items():
        assert not re.search(r"\{count\} (\w+ )?(points|vectors|trees|merges)\b", english), key


@pytest.mark.parametrize("stopping", ["none", "3"])
def test_lightgbm_names_a_sample_of_no_rows(stopping):
    link = f"classification?algo=lightgbm&early_stopping_rounds={stopping}&subsample=0.1&n="
    with pytest.raises(mlviz.InputError, match="less than one row"):
        mlviz.run(link + ("10" if stopping == "none" else "16"))
    assert mlviz.run(link + "20").cards()


def test_another_algorithm_keeps_the_clicked_point_and_the_filter():
    assert not {"point", "at", "positive"} & {*control("classification", "algo")["clears"]}
    assert not {"with_item", "rule"} & {*control("rules", "algo")["clears"]}
    assert {"node"} <= {*control("trees", "algo")["clears"]}
    assert {"threshold", "gamma"} <= {*control("classification", "algo")["clears"]}
