"""One prediction, neighbour by neighbour."""

from copy import deepcopy

import numpy as np

from mlviz.figures.marks import dots, segments
from mlviz.figures.palette import INK, PAPER
from mlviz.tasks.shared.pictures import picture, row_places
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.textbook.estimator import thinned
from mlviz.views.explanation import leaders, verdict
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import class_names
from mlviz.views.replay import Agreement, Check, Shot


def knn_replay(context: TrainedContext) -> list[Shot]:
    data, say, model = context.data, context.say, context.fit.model
    # The row that the model is least sure of, or most wrong about, makes the best example.
    doubt = np.abs(context.fit.predicted - data.y)
    if data.classes:
        doubt = -model.predict_proba(data.Z).max(axis=1)
    row = data.scored[doubt[data.scored].argmax()]
    distances, nearest = (found[0] for found in model.kneighbors(data.Z[[row]]))
    average = model.predict_proba(data.Z[[row]]) if data.classes else np.empty(0)
    places, base = row_places(context, model), picture(context, model)
    figures = [base]
    if data.classes and data.plane.exact:  # and one that closes in on the neighbourhood
        figures.append(close := {**base, "layout": deepcopy(base["layout"])})
        reach = 2 * np.abs(places[data.train[nearest]] - places[row]).max(axis=0)
        spans = np.array([np.ptp(base["layout"][name]["range"]) for name in ("xaxis", "yaxis")])
        share = float(np.clip((reach / spans).max(), 0.1, 0.5))
        for name, middle, span in zip(("xaxis", "yaxis"), places[row], spans, strict=True):
            close["layout"][name]["range"] = [middle - share * span, middle + share * span]
    star = {"symbol": "star", "size": 16, "color": INK, "line": {"color": PAPER, "width": 1}}

    def shot(sentence: str, count: int) -> Shot:
        ends = places[data.train[nearest[:count]]]
        marks = [
            segments(places[[row] * count], ends, width=1.4),
            dots(places[[row]], say("neighbours.asked"), star),
        ]
        drawn = [{**each, "data": [*each["data"], *marks]} for each in figures]
        return Shot(sentence, drawn, context.fit)

    def answer(value: float) -> str:
        return class_names(context)[int(value)] if data.classes else significant(value)

    shots = [shot(say("neighbours.measure", row=data.rows[row] + 1, count=len(data.train)), 0)]
    for i in thinned(range(len(nearest))):
        facts = {
            "distance": significant(distances[i], 3),
            "answer": answer(data.y_train[nearest[i]]),
        }
        shots.append(shot(say("neighbours.neighbour", number=i + 1, **facts), i + 1))
    outcome = answer(context.fit.predicted[row]) + (
        f" ({percent(average.max())})" if data.classes else ""
    )
    sentence = say("neighbours.verdict", answer=outcome, truth=answer(data.y[row]))
    if data.classes and len(leaders(average[0])) > 1:
        tie = verdict(say, class_names(context), average[0], context.fit.predicted[row])
        sentence = say("neighbours.tie", tie=tie, truth=answer(data.y[row]))
    return [*shots, shot(sentence, len(nearest))]


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    return [
        Check(
            "verdicts", float(np.mean(~np.isclose(context.fit.predicted, library.predicted))), 0.03
        )
    ]


KNN_AGREEMENT = Agreement("up_to_ties", _checks)
