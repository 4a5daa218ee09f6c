"""A tree split by split, a forest tree by tree, and boosting round by round."""

from copy import copy

import numpy as np

from mlviz.algorithms.families import tree
from mlviz.algorithms.families.boosters import losses
from mlviz.algorithms.families.ensemble import first_members
from mlviz.algorithms.families.supervised import Trained, TrainedScene
from mlviz.algorithms.stepwise.pictures import HEIGHT, picture, progress
from mlviz.arrays import Array, Model
from mlviz.figures.canvas import Figure
from mlviz.figures.tree import Box, tree_figure
from mlviz.textbook.cart import Node, Tree
from mlviz.textbook.estimator import thinned
from mlviz.views.numbers import decimal, percent, significant
from mlviz.views.replay import Agreement, Check, Shot


def growing(scene: TrainedScene, boxes: list[Box], newest: int, most_wide: int = 4) -> Figure:
    figure = tree_figure(
        boxes, newest, scene.say("tree.more"), scene.say("tree.above"), most_wide, 2
    )
    figure["layout"]["height"] = HEIGHT
    return figure


def tree_replay(scene: TrainedScene) -> list[Shot]:
    say, model = scene.say, scene.fit.model
    nodes: list[Node] = model.tree_.nodes

    def after(last: int) -> Model:
        """The tree when this node was the last to be split."""
        count, young = nodes[last].left + 2 if last >= 0 else 1, copy(model)
        young.tree_ = Tree([n if i <= last else Node(*n[:3]) for i, n in enumerate(nodes[:count])])
        return young

    shots = []
    for at in thinned([-1, *(i for i, node in enumerate(nodes) if node.left >= 0)]):
        young, node = after(at), nodes[max(at, 0)]
        boxes, facts = (
            tree.boxes_of(scene, young),
            {"rows": len(node.rows), "before": tree.impurity_text(scene, node.impurity)},
        )
        sentence = f"{say('growth.start', **facts)} {say('tree.ties')}"
        if at >= 0:
            parts = nodes[node.left : node.left + 2]
            mixed = sum(len(part.rows) * part.impurity for part in parts) / len(node.rows)
            test = tree.conditions(boxes, node.left)[-1]
            sentence = say(
                "growth.split",
                number=(node.left + 1) // 2,
                test=test,
                after=tree.impurity_text(scene, mixed),
                **facts,
            )
        shots.append(
            Shot(sentence, [picture(scene, young, stride=1), growing(scene, boxes, max(at, 0))])
        )
    return shots


def forest_replay(scene: TrainedScene) -> list[Shot]:
    data, say, whole, shots = scene.data, scene.say, scene.fit.model, []
    for count in thinned(range(1, len(whole.estimators_) + 1), first=6, most=14):
        forest, newest = first_members(whole, count), whole.estimators_[count - 1]
        drawn = np.unique(whole.samples_[count - 1])
        scores = (data.score(model.predict(data.Z), data.scored) for model in (newest, forest))
        alone, together = (percent(s) if data.classes else f"R² {decimal(s)}" for s in scores)
        facts = {"drawn": len(drawn), "rows": len(data.train), "alone": alone, "together": together}
        figures = [
            picture(
                scene,
                newest,
                data.train[drawn],
                title=say("growth.one_tree", number=count),
                stride=1,
            ),
            picture(scene, forest, title=say("growth.all_trees", count=count)),
        ]
        shots.append(Shot(say("growth.planted", number=count, **facts), figures))
    return shots


def boosting_replay(scene: TrainedScene) -> list[Shot]:
    data, say, whole = scene.data, scene.say, scene.fit.model
    rounds = thinned(range(len(whole.estimators_) + 1), first=8, most=24)
    models = [first_members(whole, count) for count in rounds]
    errors, shots = [losses(data, model)[0] for model in models], []
    axes = (
        say("boosting.round"),
        say("boosting.log_loss" if data.classes else "boosting.squared_error"),
    )
    for i, (count, model) in enumerate(zip(rounds, models, strict=True)):
        if data.classes:
            residuals = (
                1 - model.predict_proba(data.Z_train)[np.arange(len(data.train)), data.y_train]
            )
        else:
            residuals = np.abs(data.y_train - model.predict(data.Z_train))
        worst = (say("growth.worst"), data.train[np.argsort(-residuals)[:10]])
        facts = {"residual": significant(residuals.mean(), 3), "loss": significant(errors[i], 3)}
        sentence = (
            say("growth.round", number=count, rate=whole.learning_rate, **facts)
            if count
            else say("growth.guess", **facts)
        )
        shots.append(
            Shot(
                sentence, [picture(scene, model, ringed=worst), progress(rounds, errors, i, *axes)]
            )
        )
    return shots


def _mean_gap(scene: TrainedScene, library: Trained, rows: Array) -> float:
    """Between probabilities, or between numbers as a share of the target's spread."""
    data, ours = scene.data, scene.fit
    if data.classes:
        chances = [fit.model.predict_proba(data.Z[rows]) for fit in (ours, library)]
        return float(np.abs(chances[0] - chances[1]).max(axis=1).mean())
    return float(np.abs(ours.predicted - library.predicted)[rows].mean() / (data.y.std() or 1))


def _tree_checks(scene: TrainedScene, library: Trained) -> list[Check]:
    def left_after_root(nodes: Model) -> float:
        parts = [max(0, nodes.children_left[0]), max(0, nodes.children_right[0])]
        return float(np.average(nodes.impurity[parts], weights=nodes.n_node_samples[parts]))

    ours, theirs = scene.fit.model.tree_, library.model.tree_
    root = abs(left_after_root(ours) - left_after_root(theirs)) / (theirs.impurity[0] or 1)
    return [
        Check("root", root, 1e-6),
        Check("mean_prediction", _mean_gap(scene, library, scene.data.train), 0.03),
    ]


def _ensemble_checks(scene: TrainedScene, library: Trained) -> list[Check]:
    scores = [scene.data.score(fit.predicted, scene.data.scored) for fit in (scene.fit, library)]
    return [
        Check("score", abs(scores[0] - scores[1]), 0.07),
        Check("mean_prediction", _mean_gap(scene, library, scene.data.train), 0.08),
    ]


TREE_AGREEMENT = Agreement("up_to_ties", _tree_checks)
ENSEMBLE_AGREEMENT = Agreement("comparable", _ensemble_checks)
