"""Centre, covariance, eigenvectors, project; and the layouts that unfold."""

import numpy as np

from mlviz.algorithms.reduction import Embedding, EmbeddingScene
from mlviz.algorithms.stepwise.pictures import progress, relative_gap, sized
from mlviz.arrays import Array, total_of, without_noise
from mlviz.data.plane import spread_out
from mlviz.figures.canvas import Figure, Trace, Window
from mlviz.figures.charts import bars, matrix
from mlviz.figures.marks import arrows, dot_size, graded, group
from mlviz.figures.palette import DIVERGING
from mlviz.textbook.pca import pca_steps
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import class_names, column_names, unlabelled
from mlviz.views.replay import Agreement, Check, Shot

_MOST_POINTS, _MOST_CELLS = 700, 40


def _cloud(
    scene: EmbeddingScene,
    places: Array,
    titles: list[str],
    *marks: Trace,
    around: Array | None = None,
) -> Figure:
    """The first two coordinates of some of the rows."""
    data = scene.data
    places = spread_out(places) if places.shape[1] == 1 else places[:, :2]
    rows = np.sort(np.random.default_rng(0).permutation(len(places))[:_MOST_POINTS])
    points, size = places[rows], dot_size(len(rows)) - 1
    if data.classes:
        traces = [
            group(points[data.y[rows] == i], i, n, size, showlegend=len(data.classes) <= 5)
            for i, n in enumerate(class_names(scene))
        ]
    elif data.target is not None:
        traces = [graded(points, data.y[rows], scene.name(data.target), size)]
    else:
        traces = [group(points, 0, "", size, showlegend=False)]
    traces += unlabelled(scene, places, size)
    window = Window.around(places if around is None else np.vstack([places, around]), True)
    return sized(window.figure([*traces, *marks], *[*titles, ""][:2]))


def _table(values: Array, names: list[str]) -> Figure:
    largest = float(np.abs(values).max()) or 1.0
    return sized(matrix(values, names, names, DIVERGING, ".2f", zmin=-largest, zmax=largest))


def _axes(scene: EmbeddingScene) -> list[str]:
    return [scene.say("reduction.axis", number=number) for number in (1, 2)]


def pca_replay(scene: EmbeddingScene) -> list[Shot]:
    Z, say, names = scene.data.Z, scene.say, column_names(scene)
    centred, covariance, components, projected = (
        s.value for s in pca_steps(Z, scene.settings["n_components"])
    )
    # The columns that weigh most in the first component, and in the second.
    ranked = [np.argsort(-np.abs(weights)).tolist() for weights in components[:2]]
    pair = np.sort(list(dict.fromkeys([ranked[0][0], *ranked[-1]]))[:2])
    titles, both = [names[i] for i in pair], np.vstack([Z[:, pair], centred[:, pair]])
    around = both if len(pair) == 2 else None
    spreads, shares = projected.std(axis=0, ddof=1), scene.fit.model.explained_variance_ratio_
    shown = np.argsort(-covariance.diagonal(), kind="stable")[:12]
    tips = 2 * (components[:2] * spreads[:2, None])[:, pair]
    directions = (
        arrows(tips, ["PC1", "PC2"][: len(tips)], say("eigen.directions"), 0)
        if len(pair) == 2
        else []
    )
    pictured = list(scene.fit.shown)
    first, last = titles[0], titles[-1]
    pairs = {"first": first, "second": last}
    return [
        Shot(
            say("eigen.data", count=Z.shape[1], **pairs),
            [_cloud(scene, Z[:, pair], titles, around=around)],
        ),
        Shot(
            say("eigen.centre", column=first, mean=significant(total_of(Z[:, pair[0]]) / len(Z))),
            [_cloud(scene, centred[:, pair], titles, around=around)],
        ),
        Shot(
            say(
                "eigen.covariance",
                value=significant(
                    without_noise(covariance, covariance.max())[pair[0], pair[-1]], 3
                ),
                **pairs,
            ),
            [
                _table(
                    covariance[np.ix_(np.sort(shown), np.sort(shown))],
                    [names[i] for i in np.sort(shown)],
                )
            ],
        ),
        Shot(
            say("eigen.vectors", value=significant(spreads[0] ** 2, 3), share=percent(shares[0])),
            [
                _cloud(
                    scene,
                    centred[:, pair],
                    titles,
                    *directions,
                    around=tips if directions else None,
                )
            ],
        ),
        Shot(
            say("eigen.project", share=percent(shares[sorted(set(pictured))].sum())),
            [_cloud(scene, projected[:, pictured], [f"PC{i + 1}" for i in pictured])],
        ),
    ]


def kernel_replay(scene: EmbeddingScene) -> list[Shot]:
    data, say = scene.data, scene.say
    similar, centred, values, projected = (step.value for step in scene.fit.model.steps(data.Z))
    order = np.argsort(data.y, kind="stable") if data.target else np.arange(len(data.Z))
    some = order[:: -(-len(order) // _MOST_CELLS)]
    blank, names = (
        [""] * len(some),
        [say("reduction.axis", number=i + 1) for i in range(len(values))],
    )
    return [
        Shot(
            say(
                "eigen.similarities",
                rows=len(order),
                shown=len(some),
                mean=significant(similar.mean(), 3),
            ),
            [_table(similar[np.ix_(some, some)], blank)],
        ),
        Shot(
            say("eigen.centre_table", mean=significant(similar.mean(), 3)),
            [_table(centred[np.ix_(some, some)], blank)],
        ),
        Shot(
            say("eigen.values", value=significant(values[0], 3)),
            [sized(bars(names, {"": values}, say("eigen.value")))],
        ),
        Shot(
            say("eigen.scaled", root=significant(np.sqrt(max(values[0], 0)), 3)),
            [_cloud(scene, projected, _axes(scene))],
        ),
    ]


def tsne_replay(scene: EmbeddingScene) -> list[Shot]:
    say, steps = scene.say, scene.fit.model.steps_
    numbers, losses = [step.number for step in steps], [step.divergence for step in steps]
    return [
        Shot(
            say(f"unfold.{step.name}", number=step.number, loss=significant(step.divergence, 3)),
            [
                _cloud(scene, step.layout, _axes(scene)),
                progress(numbers, losses, i, say("descent.step_axis"), say("tsne.divergence")),
            ],
        )
        for i, step in enumerate(steps)
    ]


def umap_replay(scene: EmbeddingScene) -> list[Shot]:
    model = scene.fit.model
    return [
        Shot(
            scene.say(
                "unfold.epoch" if step.number else "unfold.start",
                number=step.number,
                links=step.links_pulled,
                k=model.n_neighbors,
            ),
            [_cloud(scene, step.layout[model.copies_], _axes(scene))],
        )
        for step in model.steps_
    ]


def _projection_checks(scene: EmbeddingScene, library: Embedding) -> list[Check]:
    ours, theirs = scene.fit.picture, library.picture
    return [
        Check("spreads", relative_gap(ours.std(axis=0), theirs.std(axis=0)), 1e-6),
        Check(
            "coordinates", relative_gap(ours * np.sign((ours * theirs).sum(axis=0)), theirs), 1e-5
        ),
    ]


def _layout_checks(scene: EmbeddingScene, library: Embedding) -> list[Check]:
    from sklearn.manifold import trustworthiness

    Z, k = scene.data.Z, library.neighbours.shape[1]
    ours, theirs = (trustworthiness(Z, fit.picture, n_neighbors=k) for fit in (scene.fit, library))
    return [Check("trust", abs(ours - theirs), 0.03)]


PROJECTION_AGREEMENT = Agreement("up_to_ties", _projection_checks)
LAYOUT_AGREEMENT = Agreement("comparable", _layout_checks)
