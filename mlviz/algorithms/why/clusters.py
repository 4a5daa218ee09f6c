"""Why a point is in its cluster, or in none."""

from collections.abc import Callable

import numpy as np

from mlviz.algorithms.clustering import NOISE, ClusterScene
from mlviz.algorithms.why.evidence import factor_figures, from_log, posterior_rows
from mlviz.arrays import Array, Model
from mlviz.views import Grid
from mlviz.views.explanation import MOST_TERMS, Explanation, Query, coordinates, leaders, verdict
from mlviz.views.numbers import percent, significant

Explain = Callable[[ClusterScene, Query], Explanation]


def _name(scene: ClusterScene, label: int) -> str:
    if label not in scene.fit.colours:
        return scene.say("clustering.noise" if label == NOISE else "why.empty_cluster")
    return scene.say("clustering.cluster", number=scene.fit.number(label))


def _distance_sum(z: Array, centre: Array) -> str:
    squares = [
        f"({significant(a)} − {significant(b)})²".replace("− -", "+ ")
        for a, b in zip(z[:4], centre, strict=False)
    ]
    return f"√({' + '.join(squares)}{' + …' * (len(z) > 4)})"


def centres(scene: ClusterScene, query: Query) -> Explanation:
    say, found = scene.say, scene.fit.model.cluster_centers_
    distances = np.linalg.norm(found - query.z, axis=1)
    order = np.argsort(distances, kind="stable")[:MOST_TERMS]
    rows = [
        [_name(scene, k), _distance_sum(query.z, found[k]), significant(distances[k])]
        for k in order
    ]
    table = Grid([say("kmeans.centres"), say("why.working"), say("why.distance")], rows)
    lines = [say("why.nearest_centre", name=rows[0][0], square=significant(distances.min() ** 2))]
    if len(tied := leaders(-distances)) > 1:
        names = [_name(scene, k) for k in range(len(found))]
        label = (
            scene.fit.model.predict(query.z[None])[0]
            if query.row is None
            else scene.fit.labels[query.row]
        )
        lines = [
            say("why.equally_near", names=", ".join(names[k] for k in tied), name=names[label])
        ]
    return Explanation(table, lines, ((query.z - found[order[0]]) ** 2).tolist())


def down_the_cuts(
    cuts: Callable[[ClusterScene], tuple[list[Array], dict[int, list[int]]]],
) -> Explain:
    def explain(scene: ClusterScene, query: Query) -> Explanation:
        say, (nodes, parts), node, rows = scene.say, cuts(scene), 0, []
        while node in parts:
            number = list(parts).index(node) + 1
            sides = sorted(parts[node], key=lambda part: query.row not in nodes[part])
            distances = [
                np.linalg.norm(scene.data.Z[nodes[part]].mean(axis=0) - query.z) for part in sides
            ]
            node = sides[0]
            rows.append(
                [
                    say("divisive.cut", number=number),
                    *(significant(float(d)) for d in distances[:2]),
                    str(len(nodes[node])),
                ]
            )
        headings = [say(f"why.{h}") for h in ("cut", "own_side", "other_side", "rows_left")]
        name = _name(scene, scene.fit.labels[nodes[node][0]])
        return Explanation(Grid(headings, rows), [say("why.last_cut", name=name)])

    return explain


def _nearest_rows(scene: ClusterScene, query: Query) -> tuple[Array, Array]:
    distances = np.linalg.norm(scene.data.Z - query.z, axis=1)
    order = np.lexsort([np.arange(len(distances)) != query.row, distances])
    return order, distances[order]


def _neighbour_table(
    scene: ClusterScene, rows: Array, distances: Array, notes: list[str], heading: str
) -> Grid:
    say, numbers = scene.say, scene.data.rows[rows] + 1
    cells = zip(
        numbers[:MOST_TERMS], scene.data.Z[rows[:MOST_TERMS]], distances, notes, strict=False
    )
    listed = [
        [say("why.row", number=number), coordinates(z), significant(far), note]
        for number, z, far, note in cells
    ]
    return Grid([say("why.neighbour"), say("why.at"), say("why.distance"), heading], listed)


def density(scene: ClusterScene, query: Query) -> Explanation:
    say, fit, (rows, distances) = scene.say, scene.fit, _nearest_rows(scene, query)
    eps, least = scene.settings["eps"], scene.settings["min_samples"]
    within, core = distances <= eps, np.isin(rows, fit.model.core_sample_indices_)
    notes = [
        say(("why.core_within" if c else "why.within") if w else "why.beyond")
        for w, c in zip(within[:MOST_TERMS], core, strict=False)
    ]
    label = fit.labels[rows[0]]
    kind = "core" if core[0] else "noise" if label == NOISE else "border"
    facts = {"count": int(within.sum()), "eps": significant(eps), "least": least}
    lines = [
        say("why.neighbourhood", **facts),
        say(f"why.is_{kind}", name=_name(scene, label), cores=int(core[within].sum())),
    ]
    if doubtful := int(np.sum(np.isclose(distances, eps, rtol=1e-12, atol=0) & ~within)):
        lines.insert(1, say("why.at_eps", count=doubtful))
    if kind == "border" and len(rivals := np.unique(fit.labels[rows[within & core]])) > 1:
        lines.insert(-1, say("why.two_borders", names=", ".join(_name(scene, k) for k in rivals)))
    table = _neighbour_table(scene, rows, distances, notes, "eps")
    return Explanation(table, lines, [1.0] * int(within.sum()), rows[within][1:60].tolist())


def stability(scene: ClusterScene, query: Query) -> Explanation:
    say, fit, (rows, distances) = scene.say, scene.fit, _nearest_rows(scene, query)
    k = scene.settings["min_samples"] or scene.settings["min_cluster_size"]
    label, strength = fit.labels[rows[0]], float(np.nan_to_num(fit.model.probabilities_[rows[0]]))
    lines = [say("why.core_distance", k=k, distance=significant(distances[k - 1]))]
    lines.append(
        say("why.fell_out")
        if label == NOISE
        else say("why.stayed", name=_name(scene, label), strength=percent(strength))
    )
    notes = [_name(scene, fit.labels[row]) for row in rows[:MOST_TERMS]]
    table = _neighbour_table(scene, rows, distances, notes, say("clustering.cluster_axis"))
    return Explanation(table, lines, rows=rows[1 : min(k, 60)].tolist())


def tie_at_cut(scene: ClusterScene) -> list[str]:
    """Says so if the last merge that is made is as high as the first that is not."""
    heights, made = scene.fit.model.distances_, len(scene.fit.labels) - len(scene.fit.colours)
    tied = 0 < made < len(heights) and len(leaders(heights[made - 1 : made + 1])) > 1
    return [scene.say("why.tied_merges", height=significant(heights[made]))] if tied else []


def merges(scene: ClusterScene, query: Query) -> Explanation:
    say, fit, count = scene.say, scene.fit, len(scene.fit.labels)
    assert query.row is not None
    sizes, node, rows, terms = [1] * count, query.row, [], [1.0]
    for i, (left, right) in enumerate(fit.model.children_):
        sizes.append(sizes[left] + sizes[right])
        if node in (left, right):
            made, joined = i < count - len(fit.colours), sizes[-1] - sizes[node]
            verdict = say("why.merged" if made else "why.cut_off")
            rows.append([str(i + 1), significant(fit.model.distances_[i]), str(joined), verdict])
            if not made:
                break
            node, terms = count + i, [*terms, joined]
    headings = [
        say("why.merge"),
        say("hierarchical.height"),
        say("why.joined"),
        say("hierarchical.cut"),
    ]
    line = say("why.grew", name=_name(scene, fit.labels[query.row]), size=int(sum(terms)))
    return Explanation(Grid(headings, rows), [*tie_at_cut(scene), line], terms)


def clouds(covariance: Callable[[Model, int], Array]) -> Explain:
    def explain(scene: ClusterScene, query: Query) -> Explanation:
        say, model, densities = scene.say, scene.fit.model, []
        for k, gap in enumerate(query.z - model.means_):
            shape = covariance(model, k)
            if shape.ndim == 1:
                far, volume = gap @ (gap / shape), np.log(2 * np.pi * shape).sum()
            else:
                far = gap @ np.linalg.solve(shape, gap)
                volume = np.linalg.slogdet(2 * np.pi * shape)[1]
            densities.append(-(far + volume) / 2)
        logs = np.array([np.log(model.weights_), densities])
        shown = np.argsort(-logs.sum(axis=0), kind="stable")[:4]
        figures, rows = (
            factor_figures(logs[:, shown]),
            [[say("why.mean"), *map(coordinates, model.means_[shown])]],
        )
        if len(query.z) <= 2:
            shapes = (covariance(model, k) for k in shown)
            matrices = (shape if shape.ndim == 2 else np.diag(shape) for shape in shapes)
            rows.append([say("why.covariance"), *(" ".join(map(coordinates, m)) for m in matrices)])
        rows += [
            [say(key), *(from_log(log, figures) for log in row[shown])]
            for key, row in zip(("why.weight", "why.density"), logs, strict=True)
        ]
        rows += posterior_rows([say("why.product"), say("why.posterior")], logs, shown)
        table = Grid([say("why.factor"), *(_name(scene, k) for k in shown)], rows)
        answer = verdict(say, table.columns[1:], logs.sum(axis=0)[shown], 0)
        return Explanation(table, [answer], logs[:, shown[0]].tolist())

    return explain
