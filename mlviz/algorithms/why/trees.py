"""A tree's path, a forest's mean, and a booster's running total."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from mlviz.algorithms.families import tree
from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.algorithms.why import from_mean, from_scores, winner
from mlviz.arrays import Array, Model, total_of
from mlviz.figures.tree import path_to
from mlviz.views.dates import value_text
from mlviz.views.explanation import Explanation, Query, leaders, summed
from mlviz.views.numbers import significant
from mlviz.views.plane import class_names, column_names


def _as_tree_input(model: Model, z: Array) -> Array:
    """Scikit-learn's trees compare in single precision."""
    return z[None].astype(float if hasattr(model, "nodes") else np.float32)


def _output(scene: TrainedScene, k: int) -> str:
    return (
        scene.say("why.share_of", name=class_names(scene)[k])
        if scene.data.classes
        else scene.say("why.mean")
    )


def path(scene: TrainedScene, query: Query) -> Explanation:
    say, nodes, k = scene.say, scene.fit.model.tree_, winner(scene, query)
    boxes, leaf = (
        tree.boxes_of(scene, scene.fit.model),
        int(nodes.apply(_as_tree_input(nodes, query.z))[0]),
    )
    steps, values = path_to(boxes, leaf), scene.data.unscale(query.z)
    means = nodes.value[steps, 0, k]
    cells = [
        [
            test,
            value_text(
                scene.data,
                scene.data.encoded[nodes.feature[parent]][0],
                values[nodes.feature[parent]],
            ),
            str(nodes.n_node_samples[child]),
            mean,
        ]
        for test, (parent, child), mean in zip(
            tree.conditions(boxes, leaf), pairwise(steps), means[1:], strict=True
        )
    ]
    headings = [say("why.test"), say("why.value"), say("why.rows_left"), _output(scene, k)]
    table, terms, _ = summed(
        say, headings, cells, np.diff(means), (say("tree.root"), means[0]), in_order=True
    )
    on_cut = any(str(test).endswith(f"> {value}") for test, value, *_ in cells)
    lines = [*[say("why.on_cut")] * on_cut, from_mean(scene, query, total_of(terms))]
    return Explanation(table, lines, terms)


def forest(scene: TrainedScene, query: Query) -> Explanation:
    say, trees, k = (
        scene.say,
        [member.tree_ for member in scene.fit.model.estimators_],
        winner(scene, query),
    )
    answers = np.array([each.predict(_as_tree_input(each, query.z))[0] for each in trees])
    cells = [
        [say("why.tree", number=i + 1), a[k], f"1/{len(trees)}"] for i, a in enumerate(answers)
    ]
    headings = [say("forest.trees"), _output(scene, k), say("why.weight")]
    table, terms, _ = summed(say, headings, cells, answers[:, k] / len(trees), in_order=True)
    lines = [from_mean(scene, query, total_of(terms))]
    if scene.data.classes:
        agreeing = sum(leaders(answer) == [k] for answer in answers)
        lines.insert(0, say("why.votes", count=agreeing, total=len(trees)))
    return Explanation(table, lines, terms)


def rounds(scene: TrainedScene, query: Query) -> Explanation:
    say, model, row = scene.say, scene.fit.model, query.z[None]
    leaves = np.array(
        [[np.ravel(each.predict(row))[0] for each in trees] for trees in model.estimators_]
    )
    if hasattr(model, "start_"):
        start = model.start_
    else:  # the library shows its first guess only as part of its first round
        staged = model.staged_decision_function if scene.data.classes else model.staged_predict
        start = np.ravel(next(staged(row))) - model.learning_rate * leaves[0]
    scores = np.array(
        [total_of([s, *model.learning_rate * v]) for s, v in zip(start, leaves.T, strict=True)]
    )
    k = int(scores.argmax())
    cells = [
        [f"{say('boosting.round')} {i + 1}", v, f"{model.learning_rate:g}"]
        for i, v in enumerate(leaves[:, k])
    ]
    headings = [say("boosting.round"), say("why.leaf"), say("param.learning_rate.label")]
    first = say("why.first_guess"), float(start[k])
    table, terms, _ = summed(
        say, headings, cells, model.learning_rate * leaves[:, k], first, in_order=True
    )
    lines = (
        from_scores(scene, query, scores)
        if scene.data.classes
        else [from_mean(scene, query, total_of(terms))]
    )
    return Explanation(table, lines, terms)


def contributions(
    of: Callable[[TrainedScene, Array], Array],
) -> Callable[[TrainedScene, Query], Explanation]:
    """For a library that splits each score into a part for every column, then a base value."""

    def explain(scene: TrainedScene, query: Query) -> Explanation:
        say, parts = (
            scene.say,
            np.reshape(of(scene, query.z[None]), (-1, len(query.z) + 1)).astype(float),
        )
        scores, values = parts.sum(axis=1), scene.data.unscale(query.z)
        *shares, base = parts[scores.argmax()]
        cells = [
            [name, significant(value)]
            for name, value in zip(column_names(scene), values, strict=True)
        ]
        headings = [say("pca.feature"), say("why.value")]
        table, terms, _ = summed(say, headings, cells, np.array(shares), (say("why.base"), base))
        return Explanation(table, [say("why.shap"), *from_scores(scene, query, scores)], terms)

    return explain
