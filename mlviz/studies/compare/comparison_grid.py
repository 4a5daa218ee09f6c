"""Walls of small figures: algorithms across, data sets down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import urlencode

from mlviz.base.cache import SHARED
from mlviz.base.executor import INLINE, Executor
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.result import Result
from mlviz.figures.canvas import Figure, Window, miniature
from mlviz.figures.marks import dot_size, dots
from mlviz.figures.palette import MUTED
from mlviz.studies.gradual import gradually
from mlviz.tasks.registry import algorithms_of
from mlviz.text.words import Words
from mlviz.views.numbers import decimal, percent
from mlviz.views.panel import Panel, Wall
from mlviz.views.plane import plane_figure

Cell = dict[str, str]


@dataclass(frozen=True)
class Plan:
    page: str
    score: str
    """The metric that stands under each figure."""
    down: tuple[Cell, ...]
    """The link keys of each row."""

    @property
    def algorithms(self) -> tuple[str, ...]:
        """Those with a tile first. One that is fitted in a pool needs a tile, to say how not to."""
        found = algorithms_of(self.page)
        tiled = sorted((each.tile.rank, name) for name, each in found.items() if each.tile)
        others = (name for name, each in found.items() if not (each.tile or each.pool))
        return (*(name for _, name in tiled), *others)

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(name for name in self.algorithms if algorithms_of(self.page)[name].tile)

    def keys(self, name: str) -> Cell:
        tile = algorithms_of(self.page)[name].tile
        return {"algo": name, **(tile.keys if tile else {})}


WALLS = {
    "classifiers": Plan(
        "classification",
        "validation_accuracy",
        tuple({"data": data} for data in ("linear", "moons", "circles")),
    ),
    "clusterers": Plan(
        "clustering",
        "ari",
        tuple(
            {"data": data, "n_clusters": count, "n_components": count}
            for data, count in (("moons", "2"), ("circles", "2"), ("mixed_density", "3"))
        ),
    ),
    "embeddings": Plan("reduction", "trustworthiness", ({},)),
}


def _tile(plan: Plan, query: Query, executor: Executor) -> tuple[Figure, str]:
    result = Result(links.read(plan.page, query), executor.for_part(*query))
    task, algorithm, context = result.resolved.task, result.resolved.algorithm, result.context
    if plan.page == "clustering":  # no slider moves here, so the most distinct colours will do
        colours = {label: i for i, label in enumerate(context.fit.colours)}
        result.context = replace(context, fit=replace(context.fit, colours=colours))
    figure, score = result.stage().figures[0], task.metrics(context, algorithm)[plan.score]
    # Rings belong on the workbench.
    traces = [t for t in figure["data"] if t.get("marker", {}).get("symbol") != "circle-open"]
    small = miniature({**figure, "data": traces}, selectable=plan.page == "reduction")
    return small, (percent if plan.score.endswith("accuracy") else decimal)(score)


def _raw(plan: Plan, query: Query, executor: Executor) -> tuple[Figure, str]:
    """What a clusterer is given: points without labels."""
    context = Result(links.read(plan.page, query), executor).context
    marker = {"color": MUTED, "size": dot_size(len(context.data)) - 1}
    points = dots(context.data.plane.points, "", marker, hoverinfo="skip")
    return miniature(plane_figure(context, [points])), ""


@quiet()
def wall(
    name: str, shared: Cell, say: Words, executor: Executor = INLINE, chosen: Sequence[str] = ()
) -> Panel:
    plan = WALLS[name]
    across = [plan.keys(each) for each in plan.algorithms if each in (chosen or plan.chosen)]
    columns = [
        say(f"{plan.page}.{keys['algo']}.name")
        + (f" ({say('param.engine.textbook')})" if "engine" in keys else "")
        for keys in across
    ]
    if plan.page == "clustering":
        across, columns = [{}, *across], [say("compare.raw"), *columns]
    pieces = {
        (query := tuple({**shared, **row, **keys}.items())): partial(
            _tile if keys else _raw, plan, query, executor
        )
        for row in plan.down
        for keys in across
    }
    done = gradually(SHARED, ("wall", plan.page), pieces, executor)
    blank = miniature(Window((0, 1), (0, 1), equal=True).figure([], "", ""))
    tiles = [done.get(q) or (blank, say("text.undefined") if q in done else "…") for q in pieces]
    opens = [f"{plan.page}?{urlencode(query)}" for query in pieces]
    rows = [say(f"data.{(shared | row)['data']}.name") for row in plan.down]
    return Panel(
        [figure for figure, _ in tiles],
        say(f"compare.{name}"),
        wall=Wall(
            columns, rows, [(score, link) for (_, score), link in zip(tiles, opens, strict=True)]
        ),
        remaining=len(pieces) - len(done),
    )
