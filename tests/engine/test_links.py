from urllib.parse import parse_qs, urlsplit

import pytest

import mlviz
from mlviz.engine import links


def keys_of(link):
    return parse_qs(urlsplit(mlviz.run(link).summary()["link"]).query)


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("classify?algo=knn", "classify"),
        ("http://[bad/classification", "no page"),
        ("classification?algo=nope", "nope"),
        ("classification?algo=knn&n_neighbors=many", "n_neighbors"),
        ("classification?algo=knn&n_neighbors=2.5", "whole number"),
        ("classification?algo=knn&n_neighbors=", "n_neighbors"),
        ("classification?algo=knn&n_neighbors=3&n_neighbors=4", "more than one"),
        ("classification?algo=knn&n_neighbours=3", "Did you mean n_neighbors"),
        ("classification?algo=knn&n=20&n_neighbors=15", "only 14 training rows"),
        ("classification?C=nan", "C cannot"),
        ("classification?C=inf", "C cannot"),
        ("classification?holdout=0.6", "0.5"),
        ("classification?holdout=0.001", "cannot be split"),
        ("classification?data=iris&features=height", "height"),
        ("classification?data=blobs&centers=1", "only one class"),
        ("clustering?n=10&n_clusters=11", "only 10 rows"),
        ("reduction?pc_x=5", "pc_x"),
        ("rules?min_support=0", "min_support"),
    ],
)
def test_bad_input_names_its_cause(link, named):
    with pytest.raises(mlviz.InputError, match=named):
        mlviz.run(link)


def test_the_link_holds_every_key_that_applies():
    keys = keys_of("classification?algo=knn")
    assert {"data", "n", "noise", "seed", "scale", "holdout", "n_neighbors", "p"} <= keys.keys()
    assert keys["features"] == ["x1", "x2"]
    assert (keys["seed"], keys["scale"], keys["holdout"]) == (["42"], ["none"], ["0.3"])
    assert keys_of("classification?data=wine")["scale"] == ["standard"]


def test_a_key_that_does_not_apply_is_ignored():
    plain = mlviz.run("classification?algo=knn").summary()
    assert mlviz.run("classification?algo=knn&model_seed=3&eps=nonsense").summary() == plain
    assert "gamma" not in keys_of("classification?kernel=linear&gamma=5")


def test_a_full_url_and_a_number_between_steps_are_legal():
    keys = keys_of("https://example.org/course/classification/?C=0.123456&noise=0.123#top")
    assert (keys["C"], keys["noise"]) == (["0.123456"], ["0.123"])


def test_the_page_takes_the_default_for_a_bad_value_and_keeps_the_rest():
    resolved = links.read(*links.split("classification?algo=knn&n_neighbors=many&noise=0.4&x=1"))
    assert resolved.rejected.keys() == {"n_neighbors", "x"}
    assert resolved.experiment.settings.pick("n_neighbors", "noise") == {
        "n_neighbors": 5,
        "noise": 0.4,
    }


def test_language_and_view_settings_share_one_fit():
    first = mlviz.run("clustering?n=50")
    assert mlviz.run("clustering?n=50&lang=zh&show_labels=true").context.fit is first.context.fit
    assert mlviz.run("clustering?n=50&n_clusters=4").context.fit is not first.context.fit
