"""Walls of small figures: algorithms across, data sets down."""

from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

from mlviz import links
from mlviz.figures.canvas import Figure, Window, miniature
from mlviz.links import Query
from mlviz.quiet import quiet
from mlviz.runner import Result
from mlviz.store import SHARED
from mlviz.studies.gradual import gradually
from mlviz.text import Words
from mlviz.views import Panel

Cell = dict[str, str]


@dataclass(frozen=True)
class Wall:
    page: str
    across: tuple[Cell, ...]
    down: tuple[Cell, ...]


def _each(key: str, *values: str) -> tuple[Cell, ...]:
    return tuple({key: value} for value in values)


WALLS = {
    "classifiers": Wall(
        "classification",
        _each("algo", "logistic", "knn", "svm", "tree", "forest", "bayes"),
        _each("data", "linear", "moons", "circles"),
    ),
    "clusterers": Wall(
        "clustering",
        _each("algo", "kmeans", "dbscan", "hierarchical", "divisive", "hdbscan", "mixture"),
        tuple(
            {"data": data, "n_clusters": count, "n_components": count}
            for data, count in (("moons", "2"), ("circles", "2"), ("mixed_density", "3"))
        ),
    ),
    # The library's UMAP would take a minute and 700 MB for one small tile.
    "embeddings": Wall(
        "reduction",
        (
            {"algo": "pca", "biplot": "false"},
            *_each("algo", "kernel_pca", "tsne"),
            {"algo": "umap", "engine": "textbook"},
        ),
        ({},),
    ),
}


_SCORES = {
    "classification": "card.validation_accuracy",
    "clustering": "clustering.silhouette",
    "reduction": "reduction.trust",
}


def _tile(page: str, query: Query, visitor: Any) -> tuple[Figure, str]:
    reading = links.read(page, query)
    reading.visitor = visitor and (visitor, *query)
    result = Result(reading)
    figure, cards = result.stage().figures[0], result.cards()
    label = result.scene.say(_SCORES[page])
    headline = next(card for card in cards if card.label == label)
    # Dendrograms and rings belong on the workbench.
    traces = [
        t
        for t in figure["data"]
        if "xaxis" not in t and t.get("marker", {}).get("symbol") != "circle-open"
    ]
    return miniature({**figure, "data": traces}, selectable=page == "reduction"), headline.value


@quiet()
def wall(name: str, shared: Cell, say: Words, visitor: Any = None) -> Panel:
    plan = WALLS[name]
    queries = [
        tuple({**shared, **row, **column}.items()) for row in plan.down for column in plan.across
    ]
    pieces = {query: partial(_tile, plan.page, query, visitor) for query in queries}
    done = gradually(SHARED, ("wall", plan.page), pieces, wait=not visitor)
    blank = miniature(Window((0, 1.36), (0, 1), equal=True).figure([], "", ""))
    figures, doors = [], []
    for query in queries:
        cell, (figure, score) = (
            dict(query),
            done.get(query) or (blank, say("text.undefined") if query in done else "…"),
        )
        title = say(f"{plan.page}.{cell['algo']}.name") + f" ({say('param.engine.textbook')})" * (
            "engine" in cell
        )
        figures.append(figure)
        data = say(f"data.{cell['data']}.name")
        doors.append((title, f"{data}: {score}", f"{plan.page}?{urlencode(query)}"))
    return Panel(
        figures,
        say(f"compare.{name}"),
        doors=doors,
        across=len(plan.across),
        left=len(queries) - len(done),
    )
