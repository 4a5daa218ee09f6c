"""Assign and move, merge, spread, expect and maximise."""

from collections.abc import Callable

import numpy as np

from mlviz.algorithms.clustering import NOISE, Clusters, ClusterScene
from mlviz.algorithms.families.ellipses import outlines
from mlviz.algorithms.stepwise.pictures import progress, relative_gap, sized
from mlviz.algorithms.why.clusters import tie_at_cut
from mlviz.arrays import Array
from mlviz.figures.canvas import Figure, Trace, axis, figure
from mlviz.figures.dendrogram import branches
from mlviz.figures.marks import centre_marks, dot_size, dots, group, rings, segments
from mlviz.figures.palette import MUTED, tint
from mlviz.textbook.agglomerative import clusters_after
from mlviz.textbook.estimator import thinned
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import plane_figure
from mlviz.views.replay import Agreement, Check, Shot


def _scatter(scene: ClusterScene, colours: Array, *marks: Trace) -> Figure:
    """`colours` has each row's place in the palette, or NOISE for grey."""
    points, size = scene.data.plane.points, dot_size(len(colours))
    colours = np.where(colours == NOISE, NOISE, colours % 40)
    traces = [
        dots(
            points[colours == NOISE],
            "",
            {"color": tint(MUTED, 0.45), "size": size - 2},
            showlegend=False,
        )
    ]
    traces += [
        group(points[colours == i], int(i), "", size, showlegend=False)
        for i in np.unique(colours)
        if i != NOISE
    ]
    return sized(plane_figure(scene, [*traces, *marks]))


def _final_colours(scene: ClusterScene, labels: Array) -> Array:
    return np.array([scene.fit.colours.get(label, label) for label in labels.tolist()])


def kmeans_replay(scene: ClusterScene) -> list[Shot]:
    data, say, steps = scene.data, scene.say, scene.fit.model.steps_
    name, inertias = say("kmeans.centres"), [step.inertia for step in steps]

    def curve(at: int) -> Figure:
        return progress(
            range(1, len(steps) + 1), inertias, at, say("descent.step_axis"), say("kmeans.inertia")
        )

    start = _scatter(
        scene, np.full(len(data.Z), NOISE), centre_marks(data.place(steps[0].centres), name)
    )
    placed = len(scene.fit.model.starts[: len(steps[0].centres)])
    shots = [
        Shot(say("lloyd.start", count=len(steps[0].centres), placed=placed), [start, curve(0)])
    ]
    for i in thinned(range(len(steps))):
        step, before = steps[i], data.place(steps[max(0, i - 1)].centres)
        centres = data.place(step.centres)
        key = "lloyd.done" if step.name == "assign" and not step.changed else f"lloyd.{step.name}"
        sentence = say(key, changed=step.changed, inertia=significant(step.inertia))
        marks = segments(before, centres, width=2), centre_marks(centres, name)
        shots.append(
            Shot(sentence, [_scatter(scene, _final_colours(scene, step.labels), *marks), curve(i)])
        )
    return shots


def merge_replay(scene: ClusterScene, dendrogram: Callable[[ClusterScene], Figure]) -> list[Shot]:
    fit, say, rows = scene.fit, scene.say, len(scene.fit.labels)
    model, shots, final = fit.model, [], _final_colours(scene, fit.labels)
    top = 1.1 * (model.distances_.max() or 1)
    # The last merges are the ones that matter, so thin from the end.
    for i in sorted({0, *thinned(range(rows - 2, -1, -1), first=14)}):
        merge, names = model.steps_[i], clusters_after(model.children_, i + 1)
        sizes, oldest = (
            np.bincount(names)[names],
            np.unique(names, return_index=True, return_inverse=True),
        )
        leader = oldest[1][oldest[2]]  # a cluster keeps the colour of its first row
        colours = final[leader] if rows - 1 - i <= len(fit.colours) else leader % 10
        ring = rings(
            scene.data.plane.points[names == rows + i],
            say("merge.newest"),
            dot_size(rows) + 6,
            width=0.8,
        )
        lines, width = branches(model.children_, model.distances_, final.tolist(), made=i + 1)
        y = axis(say("hierarchical.height"), range=[0, top])
        tree = sized(figure(lines, {"visible": False, "range": [-1, width]}, y, showlegend=False))
        facts = {"size": merge.size, "height": significant(merge.height, 3), "left": rows - 1 - i}
        shots.append(
            Shot(
                say("merge.step", number=i + 1, **facts),
                [_scatter(scene, np.where(sizes > 1, colours, NOISE), ring), tree],
            )
        )
    sentence = " ".join(tie_at_cut(scene)) or say("merge.cut", count=len(fit.colours))
    cut = Shot(sentence, [_scatter(scene, final), sized(dendrogram(scene))])
    return [*shots, cut]


def dbscan_replay(scene: ClusterScene) -> list[Shot]:
    say, points, shots = scene.say, scene.data.plane.points, []
    for step in scene.fit.model.steps_:
        name = say("dbscan.core" if step.name == "cores" else "wave.frontier")
        ring = rings(points[step.frontier], name, dot_size(len(points)) + 6, width=1)
        cluster = scene.fit.number(step.labels.max()) if step.reached else 0
        facts = {"cores": len(step.frontier), "reached": step.reached, "cluster": cluster}
        sentence = say(f"wave.{step.name}", least=scene.settings["min_samples"], **facts)
        shots.append(Shot(sentence, [_scatter(scene, _final_colours(scene, step.labels), ring)]))
    sentence = say("wave.done", noise=int(np.sum(scene.fit.labels == NOISE)))
    return [*shots, Shot(sentence, [_scatter(scene, _final_colours(scene, scene.fit.labels))])]


def em_replay(scene: ClusterScene) -> list[Shot]:
    say, steps, shots = scene.say, scene.fit.model.steps_, []
    known = {step.number: step.log_likelihood for step in steps if step.name == "expect"}
    axes = say("descent.step_axis"), say("em.likelihood")
    for i, step in enumerate(steps):
        facts = {
            "number": step.number,
            "doubtful": int(np.sum(step.shares.max(axis=1) < 0.9)),
            "likelihood": significant(step.log_likelihood),
            "weights": ", ".join(map(percent, step.clouds.weights[:6])),
        }
        ellipses = outlines(scene, step.clouds.means, step.clouds.covariances)
        points = _scatter(scene, _final_colours(scene, step.shares.argmax(axis=1)), *ellipses)
        reached = sum(earlier.name == "expect" for earlier in steps[: i + 1])
        curve = progress(list(known), list(known.values()), max(0, reached - 1), *axes)
        shots.append(Shot(say(f"em.{step.name}", **facts), [points, curve]))
    return shots


def _regrouped(ours: Array, theirs: Array) -> float:
    from sklearn.metrics import adjusted_rand_score

    return float(1 - adjusted_rand_score(ours, theirs))


def _merge_checks(scene: ClusterScene, library: Clusters) -> list[Check]:
    heights = relative_gap(scene.fit.model.distances_, library.model.distances_)
    return [
        Check("heights", heights, 0.02),
        Check("groups", _regrouped(scene.fit.labels, library.labels), 0.02),
    ]


def _dbscan_checks(scene: ClusterScene, library: Clusters) -> list[Check]:
    ours, cores = scene.fit, library.model.core_sample_indices_
    return [
        Check("cores", len(np.setxor1d(ours.model.core_sample_indices_, cores)), 0),
        Check("groups", _regrouped(ours.labels[cores], library.labels[cores]), 1e-9),
    ]


def _kmeans_checks(scene: ClusterScene, library: Clusters) -> list[Check]:
    return [Check("inertia", relative_gap(scene.fit.model.inertia_, library.model.inertia_), 0.05)]


def _mixture_checks(scene: ClusterScene, library: Clusters) -> list[Check]:
    Z = scene.data.Z
    return [Check("likelihood", abs(scene.fit.model.score(Z) - library.model.score(Z)), 0.1)]


MERGE_AGREEMENT = Agreement("up_to_ties", _merge_checks)
DBSCAN_AGREEMENT = Agreement("up_to_ties", _dbscan_checks)
KMEANS_AGREEMENT = Agreement("comparable", _kmeans_checks)
MIXTURE_AGREEMENT = Agreement("comparable", _mixture_checks)
