"""Walls of small figures: algorithms across, data sets down."""

from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.result import Result
from mlviz.figures.canvas import Figure, Window, miniature
from mlviz.runtime.cache import SHARED
from mlviz.runtime.executor import INLINE, Executor
from mlviz.studies.gradual import gradually
from mlviz.tasks.registry import algorithms_of
from mlviz.text.words import Words
from mlviz.views.panel import Panel

Cell = dict[str, str]


@dataclass(frozen=True)
class Wall:
    page: str
    score: str
    """The text key of the card that stands under each figure."""
    down: tuple[Cell, ...]
    """The link keys of each row."""

    @property
    def across(self) -> list[Cell]:
        """The link keys of each column."""
        tiles = [(name, each.tile) for name, each in algorithms_of(self.page).items() if each.tile]
        tiles.sort(key=lambda pair: pair[1].rank)
        return [{"algo": name, **tile.keys} for name, tile in tiles]


WALLS = {
    "classifiers": Wall(
        "classification",
        "card.validation_accuracy",
        tuple({"data": data} for data in ("linear", "moons", "circles")),
    ),
    "clusterers": Wall(
        "clustering",
        "clustering.silhouette",
        tuple(
            {"data": data, "n_clusters": count, "n_components": count}
            for data, count in (("moons", "2"), ("circles", "2"), ("mixed_density", "3"))
        ),
    ),
    "embeddings": Wall("reduction", "reduction.trust", ({},)),
}


def _tile(plan: Wall, query: Query, executor: Executor) -> tuple[Figure, str]:
    page = plan.page
    result = Result(links.read(page, query), executor.for_part(*query))
    figure, cards = result.stage().figures[0], result.cards()
    label = result.context.say(plan.score)
    headline = next(card for card in cards if card.label == label)
    # Dendrograms and rings belong on the workbench.
    traces = [
        t
        for t in figure["data"]
        if "xaxis" not in t and t.get("marker", {}).get("symbol") != "circle-open"
    ]
    return miniature({**figure, "data": traces}, selectable=page == "reduction"), headline.value


@quiet()
def wall(name: str, shared: Cell, say: Words, executor: Executor = INLINE) -> Panel:
    plan = WALLS[name]
    queries = [
        tuple({**shared, **row, **column}.items()) for row in plan.down for column in plan.across
    ]
    pieces = {query: partial(_tile, plan, query, executor) for query in queries}
    done = gradually(SHARED, ("wall", plan.page), pieces, executor)
    blank = miniature(Window((0, 1.36), (0, 1), equal=True).figure([], "", ""))
    figures, opens = [], []
    for query in queries:
        cell, (figure, score) = (
            dict(query),
            done.get(query) or (blank, say("text.undefined") if query in done else "…"),
        )
        title = say(f"{plan.page}.{cell['algo']}.name") + (
            f" ({say('param.engine.textbook')})" if "engine" in cell else ""
        )
        figures.append(figure)
        data = say(f"data.{cell['data']}.name")
        opens.append((title, f"{data}: {score}", f"{plan.page}?{urlencode(query)}"))
    return Panel(
        figures,
        say(f"compare.{name}"),
        links=opens,
        across=len(plan.across),
        remaining=len(queries) - len(done),
    )
