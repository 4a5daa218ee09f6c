"""What the pages that predict a target share."""

from functools import partial

import numpy as np

from mlviz.algorithms.families.supervised import Learner, TableJob, Trained, TrainedScene
from mlviz.arrays import Array
from mlviz.calls import PIPELINE, Call, Name, Script, pipeline
from mlviz.data.dates import date_text
from mlviz.data.labels import lone_classes, split_keeping_lone_rows
from mlviz.data.selection import Selection, best_columns
from mlviz.data.sources import Source
from mlviz.errors import InputError
from mlviz.tasks import rows, scaling
from mlviz.tasks.tables import overflow_explained, write_arrays
from mlviz.text import Message
from mlviz.views.dates import value_text
from mlviz.views.numbers import percent
from mlviz.views.plane import class_names


def _fit(job: TableJob, algorithm: Learner) -> Trained:
    data, call, watched = job.data, algorithm.build(job), ()
    with overflow_explained():
        if fitter := algorithm.fitter(job):
            model = call.run()
            watched = Call(fitter.target, model, data.Z_train, data.y_train, **fitter.kwargs).run()
        elif algorithm.reuse:
            model = algorithm.reuse(job, call)
        else:
            model = call.run().fit(data.Z_train, data.y_train)
        predicted = model.predict(data.Z)
    if not (np.abs(predicted) < 1e100).all():
        raise InputError("fit.overflow")
    return Trained(model, predicted, watched)


def fit(job: TableJob, algorithm: Learner) -> Trained:
    try:
        return _fit(job, algorithm)
    except InputError:
        if scaling.scaled_score(job, partial(_fit, algorithm=algorithm)) is None:
            raise
        raise InputError("fit.needs_scaling", sizes=scaling.sizes(job.data)) from None


def notices(scene: TrainedScene, algorithm: Learner) -> list[Message]:
    unscaled = scaling.notices(scene, partial(_fit, algorithm=algorithm))
    return [*scene.data.notices, *unscaled, *algorithm.notices(scene, scene.fit.model)]


def write_split(script: Script, job: TableJob, source: Source) -> None:
    data, settings = job.data, job.settings
    write_arrays(script, job, source)
    if len(data.validation) and data.classes and len(lone_classes(data.y, "classes")):
        script.assign(
            "train, valid",
            Call(split_keeping_lone_rows, Name("y"), settings["holdout"], settings["seed"]),
        )
        script.add("X_train, X_valid, y_train, y_valid = X[train], X[valid], y[train], y[valid]")
    elif len(data.validation):
        split = Call(
            "sklearn.model_selection.train_test_split",
            Name("X"),
            Name("y"),
            test_size=settings["holdout"],
            **({"stratify": Name("y")} if data.classes else {}),
            random_state=settings["seed"],
        )
        script.assign("X_train, X_valid, y_train, y_valid", split)
    else:
        script.add("X_train, y_train = X, y")
    if data.selection:
        _write_selection(script, data.selection, bool(len(data.validation)))


def _write_selection(script: Script, selection: Selection, held_out: bool) -> None:
    if selection.peeks:
        script.add("# The mistake: the validation rows help to choose the columns.")
    seen = ("X", "y") if selection.peeks else ("X_train", "y_train")
    script.assign("best", Call(best_columns, *map(Name, seen), selection.k))
    script.add(*(f"{name} = {name}[:, best]" for name in ("X", "X_train", *["X_valid"] * held_out)))


def write_fit(script: Script, job: TableJob, algorithm: Learner) -> None:
    """Define the fitted `model`."""
    model = pipeline(*job.data.steps, algorithm.build(job))
    piped = model.target == PIPELINE
    script.add("")
    script.assign("model", model)
    if fitter := algorithm.fitter(job):
        inputs = (
            ("model[-1]", "model[:-1].fit_transform(X_train)") if piped else ("model", "X_train")
        )
        script.add(
            script.source(Call(fitter.target, *map(Name, (*inputs, "y_train")), **fitter.kwargs))
        )
    else:
        script.add("model.fit(X_train, y_train)")
    if algorithm.metrics:
        script.add(f"estimator = model{'[-1]' * piped}")


def score_expressions(job: TableJob, metric: str) -> dict[str, str]:
    held_out = "model.score(X_valid, y_valid)" if len(job.data.validation) else "None"
    return {f"train_{metric}": "model.score(X_train, y_train)", f"validation_{metric}": held_out}


def row_results(scene: TrainedScene, algorithm: Learner, count: int) -> dict[str, Array]:
    data, fit = scene.data, scene.fit
    found = rows.answers(data, count, fit.predicted, fit.model.predict)
    if data.classes:
        found = np.array(data.classes, object)[found.astype(int)]
    elif data.target in data.table.dates:
        found = np.array([date_text(days) for days in found], object)
    return {**rows.uses(scene, count), scene.say("rows.predicted"): found}


def verdict(scene: TrainedScene, row: Array) -> str:
    """The prediction for one row of raw features."""
    model, Z, target = scene.fit.model, scene.data.transform(row), scene.name(scene.data.target)
    answer = model.predict(Z)[0]
    if not scene.data.classes:
        return scene.say(
            "rows.verdict", target=target, answer=value_text(scene.data, scene.data.target, answer)
        )
    text = scene.say("rows.verdict", target=target, answer=class_names(scene)[answer])
    if hasattr(model, "predict_proba"):
        text += " " + scene.say("rows.chance", share=percent(model.predict_proba(Z)[0].max()))
    return text
