"""The two models that only look things up: nearest neighbours and naive Bayes."""

import numpy as np

from mlviz.algorithms.classification import class_points
from mlviz.algorithms.families.supervised import Trained, TrainedScene
from mlviz.algorithms.stepwise.pictures import picture, relative_gap, row_places, sized
from mlviz.figures.marks import dots, ellipse, line, segments
from mlviz.figures.palette import INK, PAPER, colour
from mlviz.textbook.estimator import thinned
from mlviz.views.explanation import leaders, verdict
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import class_names, column_names, plane_figure
from mlviz.views.replay import Agreement, Check, Shot


def knn_replay(scene: TrainedScene) -> list[Shot]:
    data, say, model = scene.data, scene.say, scene.fit.model
    # The row that the model is least sure of, or most wrong about, makes the best example.
    doubt = np.abs(scene.fit.predicted - data.y)
    if data.classes:
        doubt = -model.predict_proba(data.Z).max(axis=1)
    row = data.scored[doubt[data.scored].argmax()]
    distances, nearest = (found[0] for found in model.kneighbors(data.Z[[row]]))
    average = model.average(data.Z[[row]])
    places, base = row_places(scene, model), picture(scene, model)
    if data.classes and data.plane.exact:  # close in on the neighbourhood
        reach = 2 * np.abs(places[data.train[nearest]] - places[row]).max(axis=0)
        spans = np.array([np.ptp(base["layout"][name]["range"]) for name in ("xaxis", "yaxis")])
        share = float(np.clip((reach / spans).max(), 0.1, 0.5))
        for name, middle, span in zip(("xaxis", "yaxis"), places[row], spans, strict=True):
            base["layout"][name]["range"] = [middle - share * span, middle + share * span]
    star = {"symbol": "star", "size": 16, "color": INK, "line": {"color": PAPER, "width": 1}}

    def shot(sentence: str, count: int) -> Shot:
        ends = places[data.train[nearest[:count]]]
        marks = [
            segments(places[[row] * count], ends, width=1.4),
            dots(places[[row]], say("lookup.asked"), star),
        ]
        return Shot(sentence, [{**base, "data": [*base["data"], *marks]}])

    def answer(value: float) -> str:
        return class_names(scene)[int(value)] if data.classes else significant(value)

    shots = [shot(say("lookup.measure", row=data.rows[row] + 1, count=len(data.train)), 0)]
    for i in thinned(range(len(nearest))):
        facts = {
            "distance": significant(distances[i], 3),
            "answer": answer(data.y_train[nearest[i]]),
        }
        shots.append(shot(say("lookup.neighbour", number=i + 1, **facts), i + 1))
    outcome = answer(scene.fit.predicted[row]) + f" ({percent(average.max())})" * bool(data.classes)
    sentence = say("lookup.verdict", answer=outcome, truth=answer(data.y[row]))
    if data.classes and len(leaders(average[0])) > 1:
        tie = verdict(say, class_names(scene), average[0], scene.fit.predicted[row])
        sentence = say("lookup.tie", tie=tie, truth=answer(data.y[row]))
    return [*shots, shot(sentence, len(nearest))]


def bayes_replay(scene: TrainedScene) -> list[Shot]:
    data, say, shots, outlines = scene.data, scene.say, [], []
    for step in scene.fit.estimator.steps_:
        facts = {
            "name": class_names(scene)[step.label],
            "rows": step.rows,
            "prior": percent(step.prior),
        }
        if step.numbers.ndim == 2:
            mean, spread = (
                data.unscale(step.numbers[0])[0],
                np.sqrt(step.numbers[1, 0]) / data.scaling[0][0],
            )
            sentence = say(
                "lookup.bell",
                column=column_names(scene)[0],
                mean=significant(mean, 3),
                spread=significant(spread, 3),
                **facts,
            )
            if data.plane.exact:
                ring = data.unscale(
                    np.vstack(
                        [ellipse(step.numbers[0], np.diag(step.numbers[1]), k) for k in (1, 2)]
                    )
                )
                outlines.append(line(ring[:, 0], ring[:, 1], ink=colour(step.label), dash="dash"))
        else:
            top = int(step.numbers.argmax())
            sentence = say(
                "lookup.counts",
                column=column_names(scene)[top],
                share=percent(step.numbers[top]),
                **facts,
            )
        points = class_points(scene, data.train[data.y_train <= step.label])
        shots.append(Shot(sentence, [sized(plane_figure(scene, [*points, *outlines]))]))
    right = percent(float(np.mean((scene.fit.predicted == data.y)[data.train])))
    return [
        *shots,
        Shot(say("lookup.compare", score=right), [picture(scene, scene.fit.model, extra=outlines)]),
    ]


def _knn_checks(scene: TrainedScene, library: Trained) -> list[Check]:
    return [
        Check("verdicts", float(np.mean(~np.isclose(scene.fit.predicted, library.predicted))), 0.03)
    ]


def _bayes_checks(scene: TrainedScene, library: Trained) -> list[Check]:
    name = "var_" if scene.settings["variant"] == "gaussian" else "feature_log_prob_"
    fitted = [getattr(fit.estimator, name) for fit in (scene.fit, library)]
    chances = [fit.model.predict_proba(scene.data.Z) for fit in (scene.fit, library)]
    return [
        Check("distributions", relative_gap(fitted[0], fitted[1]), 1e-6),
        Check("predictions", relative_gap(chances[0], chances[1]), 1e-6),
    ]


KNN_AGREEMENT = Agreement("up_to_ties", _knn_checks)
BAYES_AGREEMENT = Agreement("exact", _bayes_checks)
