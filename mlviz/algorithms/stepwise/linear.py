"""The two linear models, going downhill."""

from collections.abc import Callable
from copy import copy

import numpy as np

from mlviz.algorithms.families import polynomial
from mlviz.algorithms.families.supervised import TableJob, Trained, TrainedScene
from mlviz.algorithms.record import last_step, unconverged
from mlviz.algorithms.stepwise.pictures import (
    ending_in,
    picture,
    progress,
    relative_gap,
)
from mlviz.arrays import Model, without_noise
from mlviz.data.dataset import Dataset
from mlviz.params import Float, Int, Param, Seed, Values, two_figures
from mlviz.text import Message
from mlviz.textbook.linear import curvature, with_ones
from mlviz.views.numbers import significant
from mlviz.views.replay import Agreement, Check, Shot

_WORK = 200_000_000
"""Rows x terms x classes x iterations."""


def _curvature(data: Dataset, settings: Values) -> float:
    """Of the loss in its steepest direction; for the log loss, the most that it can be."""
    from sklearn.preprocessing import PolynomialFeatures

    degree = settings["degree"]
    if degree > 1 and polynomial.count_terms(data, degree) > polynomial.MOST_TERMS:
        return 1.0  # about to be refused

    def steepest() -> float:
        terms = PolynomialFeatures(degree, include_bias=False).fit_transform(data.Z_train)
        return curvature(with_ones(terms), 0) if np.isfinite(terms).all() else 1.0

    bend, rows = data.derive(f"curvature {degree}", steepest), len(data.train)
    if data.classes:
        return float(bend / (8 if len(data.classes) == 2 else 4) + 1 / (settings["C"] * rows))
    return float(bend + 2 * settings.get("alpha", 0) / rows)


def _safe_rate(data: Dataset, settings: Values) -> float:
    """A smaller batch is noisier, and needs smaller steps."""
    share = min(1.0, (settings.get("batch_size") or len(data.train)) / len(data.train))
    return two_figures((1 if data.classes else 0.5) * share**0.5 / _curvature(data, settings))


def descent_params(when: Callable[[Values], bool] = lambda settings: True) -> tuple[Param, ...]:
    def rate(data: Dataset, settings: Values) -> Values:
        safe = _safe_rate(data, settings)
        return {"named": {"auto": safe}, "window": (safe / 100, safe * 100)}

    return (
        Int("batch_size", None, 1, 2000, unlimited=True, window=(1, 100), main=True, when=when),
        Float(
            "learning_rate", "auto", 1e-15, 1e4, 0.05, log=True, main=True, when=when, adapt=rate
        ),
        Int("max_iter", 2000, 1, 10_000, when=when, window=(1, 5000)),
        Seed("model_seed", when=lambda settings: settings.get("batch_size") is not None),
    )


def schedule(job: TableJob) -> Values:
    data, settings = job.data, job.settings
    rate = settings.get("learning_rate", "auto")
    per_pass = (
        len(data.train)
        * polynomial.count_terms(data, settings["degree"])
        * max(1, len(data.classes))
    )
    return {
        "learning_rate": _safe_rate(data, settings) if rate == "auto" else rate,
        "max_iter": min(settings.get("max_iter", 2000), max(20, _WORK // per_pass)),
        **settings.pick("batch_size"),
        **settings.seeded(),
    }


def descent_notices(job: TableJob, model: Model) -> list[Message]:
    steps = getattr(last_step(model), "steps_", None)
    # On all rows at once, a loss can only end higher if every step overshoots.
    climbed = steps and job.settings["batch_size"] is None and steps[-1].loss > steps[0].loss
    if steps and (climbed or steps[-1].name == "diverged"):
        limit = significant(2 / _curvature(job.data, job.settings), 3)
        return [Message("descent.diverged_notice", number=steps[-1].number, limit=limit)]
    if steps and steps[-1].slope > 1e-3 * steps[0].slope:
        noisy = job.settings["batch_size"] is not None
        return [Message("descent.noisy")] if noisy else unconverged(steps[-1].number)
    return []


def _solved_at_once(scene: TrainedScene) -> list[Shot]:
    say, model, solved = scene.say, scene.fit.model, scene.fit.estimator
    y, penalty = scene.data.y_train, solved.alpha * np.sum(solved.coef_**2)
    blank = ending_in(model, copy(solved).adopt(np.zeros(len(solved.coef_) + 1)))
    squares = np.sum(without_noise(scene.fit.predicted[scene.data.train] - y, np.abs(y).max()) ** 2)
    loss = significant((squares + penalty) / len(y))
    return [
        Shot(say("descent.unsolved", loss=significant(np.mean(y**2))), [picture(scene, blank)]),
        Shot(
            say("descent.ridge" if solved.alpha else "descent.normal", loss=loss),
            [picture(scene, model)],
        ),
    ]


def replay(scene: TrainedScene) -> list[Shot]:
    say, model, walker = scene.say, scene.fit.model, scene.fit.estimator
    if not hasattr(walker, "steps_"):
        return _solved_at_once(scene)
    steps, shots = walker.steps_, []
    axes = say("descent.step_axis"), say("descent.loss")
    numbers, losses = [step.number for step in steps], [min(step.loss, 1e300) for step in steps]
    for i, step in enumerate(steps):
        then = ending_in(model, copy(walker).adopt(step.weights))
        values = {
            "number": step.number,
            "loss": significant(step.loss),
            "slope": significant(step.slope, 2),
        }
        sentence = say(f"descent.{step.name}", rate=significant(walker.learning_rate), **values)
        curve = progress(numbers, losses, i, *axes, log=max(losses) > 50 * min(losses))
        shots.append(Shot(sentence, [picture(scene, then), curve]))
    return shots


def _checks(scene: TrainedScene, library: Trained) -> list[Check]:
    ours, Z = scene.fit, scene.data.Z
    tolerance = 0.02 if hasattr(ours.estimator, "steps_") else 1e-6
    answers = [
        fit.model.predict_proba(Z) if scene.data.classes else fit.predicted
        for fit in (ours, library)
    ]
    return [
        Check("weights", relative_gap(ours.estimator.coef_, library.estimator.coef_), tolerance),
        Check("predictions", relative_gap(answers[0], answers[1]), tolerance),
    ]


AGREEMENT = Agreement("exact", _checks)
