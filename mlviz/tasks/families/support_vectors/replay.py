"""SMO, pair by pair."""

from copy import copy

import numpy as np

from mlviz.tasks.shared.pictures import as_fit, picture, progress
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.numbers import significant
from mlviz.views.plane import class_names
from mlviz.views.replay import Agreement, Check, Shot, relative_gap


def smo_replay(context: TrainedContext) -> list[Shot]:
    data, say, model = context.data, context.say, context.fit.model
    rows = data.train[data.y_train < 2] if data.classes else data.train
    steps, shots = model.steps_, []
    numbers, violations = [s.number for s in steps], [max(s.violation, 1e-6) for s in steps]
    for i, step in enumerate(steps):
        then = copy(model)
        if data.classes:
            then.classes_, then.pairs_ = np.arange(2), [(0, 1)]
            then.adopt(data.Z[rows], step.weights[:, None], np.array([step.intercept]))
        else:
            then.at(data.Z[rows], step)
        pair = rows[np.array([step.up, step.down] if step.number else [], int) % len(rows)]
        facts = {"violation": significant(max(step.violation, 0), 2)}
        sentence = say("smo.start", **facts)
        if step.number:
            first, second = data.rows[pair] + 1
            moved = {"amount": significant(step.amount, 3), "count": len(then.support_)}
            sentence = say(
                "smo.exchange", number=step.number, first=first, second=second, **moved, **facts
            )
        if len(data.classes) > 2:
            sentence = say("smo.one_pair", pair=" / ".join(class_names(context)[:2])) + sentence
        curve = progress(
            numbers, violations, i, say("replay.step_axis"), say("smo.violation"), log=True
        )
        figures = [picture(context, then, rows, (say("smo.pair"), pair)), curve]
        # One pair of many classes is not yet a model to score.
        shots.append(
            Shot(sentence, figures, None if len(data.classes) > 2 else as_fit(context, then))
        )
    if len(data.classes) > 2:
        sentence = say("smo.all_pairs", count=len(model.pairs_))
        shots.append(Shot(sentence, [picture(context, model), shots[-1].figures[1]]))
    return shots


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    ours, theirs, data = context.fit.model, library.model, context.data
    unshared = len(np.setxor1d(ours.support_, theirs.support_)) / max(1, len(theirs.support_))
    if len(data.classes) > 2:
        answers = Check(
            "verdicts", float(np.mean(context.fit.predicted != library.predicted)), 0.02
        )
    else:
        values = [
            m.decision_function(data.Z) if data.classes else m.predict(data.Z)
            for m in (ours, theirs)
        ]
        answers = Check("predictions", relative_gap(values[0], values[1]), 0.02)
    return [Check("support", unshared, 0.1), answers]


SMO_AGREEMENT = Agreement("exact", _checks)
